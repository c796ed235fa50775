-- Notes, by Redis's clock, when consumers took up an order.
-- KEYS: the order's acknowledgements. ARGV: the consumers' runs.
local now = redis.call('TIME')
local millis = string.format('%.0f', now[1] * 1000 + math.floor(now[2] / 1000))
for _, run in ipairs(ARGV) do
  redis.call('HSETNX', KEYS[1], run, millis)
end
redis.call('EXPIRE', KEYS[1], 3600)
return 1
