-- Takes, renews or releases a claim. Its key holds its holder's token, or "done".
-- ARGV: the action, the caller's token, and the lease in milliseconds.
-- Returns what the key holds afterwards, or held before a release.

local action, token = ARGV[1], ARGV[2]
local holder = redis.call('GET', KEYS[1])
if holder == token and action == 'release' then
  redis.call('DEL', KEYS[1])
elseif holder == token or (not holder and action == 'take') then
  redis.call('SET', KEYS[1], token, 'PX', ARGV[3])
  return token
end
return holder or ''
