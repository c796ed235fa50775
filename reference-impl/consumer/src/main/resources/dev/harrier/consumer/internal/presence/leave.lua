-- Removes a consumer that has stopped, so that it is not taken for one that has gone silent.
-- KEYS: pairs of a record and the roster that lists it.
for i = 1, #KEYS, 2 do
  redis.call('DEL', KEYS[i])
  redis.call('ZREM', KEYS[i + 1], KEYS[i])
end
return 1
