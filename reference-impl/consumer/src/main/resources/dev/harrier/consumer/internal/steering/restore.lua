-- Puts back orders that Redis has lost, unless a command has come since the caller read them.
-- KEYS: the orders. ARGV: the revision that was read, then names and values.
if (redis.call('HGET', KEYS[1], 'revision') or '') ~= ARGV[1] then
  return 0
end
for i = 2, #ARGV, 2 do
  redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
end
return 1
