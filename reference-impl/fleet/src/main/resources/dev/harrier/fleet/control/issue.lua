-- Stores a command's orders with its audit entry, and wakes the consumers. Returns the orders'
-- sequence, or 0 if another command has come since the caller looked.
-- KEYS: the orders, the stream of commands and, for a rollout, the group's canary key.
-- ARGV: the revision seen, the channel, the stream's length, the highest sequence that a consumer
-- has seen, then triples of a verb, name and value.
local revision = redis.call('HGET', KEYS[1], 'revision') or ''
if revision ~= ARGV[1] then
  return 0
end
-- The clock keeps sequences rising if Redis loses its data, and the consumers' highest if the
-- clock has gone back too.
local now = redis.call('TIME')
local last = math.max(tonumber(revision) or 0, tonumber(ARGV[4]))
local sequence = math.max(last + 1, now[1] * 1000 + math.floor(now[2] / 1000))
local text = string.format('%.0f', sequence)

local entry = {}
for i = 5, #ARGV, 3 do
  if ARGV[i] == 'audit' then
    table.insert(entry, ARGV[i + 1])
    table.insert(entry, ARGV[i + 2])
  end
end
redis.call('XADD', KEYS[2], 'MAXLEN', ARGV[3], '*', unpack(entry))
for i = 5, #ARGV, 3 do
  if ARGV[i] == 'delete' then
    redis.call('HDEL', KEYS[1], ARGV[i + 1])
  elseif ARGV[i] == 'order' then
    redis.call('HSET', KEYS[1], ARGV[i + 1], 'sequence=' .. text .. '&' .. ARGV[i + 2])
  elseif ARGV[i] == 'canary' then
    redis.call('HSET', KEYS[3], ARGV[i + 1], ARGV[i + 2])
  end
end
redis.call('HSET', KEYS[1], 'revision', text)
-- A user who may not publish still commands: the consumers poll.
redis.pcall('PUBLISH', ARGV[2], text)
return sequence
