-- Writes a presence record whole, so that one which expired comes back, and lists it in the roster.
-- KEYS: the record and the roster. ARGV: the TTL in milliseconds, then names and values.

local now = tonumber(redis.call('TIME')[1])
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
redis.call('PEXPIRE', KEYS[1], ARGV[1])
redis.call('ZADD', KEYS[2], now, KEYS[1])
-- A name outlasts its record by an hour, so that the fleet tool can show who has gone silent.
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - 3600)
return 1
