-- Commits a batch of messages. Each one's record and writes happen together or not at all.
-- A script cannot roll back, so every write of a message is checked before the first is made.
--
-- The messages come in series, within which their writes differ only in their values.
-- KEYS: for each series, each message's record and then the key of each write.
-- ARGV: the retention in milliseconds; then, for each series, its numbers of messages and of writes,
--       for each write its command, the type that it needs and its number of values, and then the
--       values of every message.
-- Returns, for each message: 1 if applied, 0 if a duplicate, or the reason that it cannot apply.

-- Locals, since a global costs a look-up each time.
local KEYS, ARGV, send, may, unpack = KEYS, ARGV, redis.call, redis.acl_check_cmd, unpack

-- A run of appends to one list becomes one RPUSH. It is sent before anything that could see the list
-- or raise an error, which leaves only the SET of further records to overtake it.
local LONGEST_RUN = 1000
local list, values, held = nil, {}, 0

local function flush()
  if held > 0 then
    send('RPUSH', list, unpack(values, 1, held))
    held = 0
  end
end

local function append(key, value)
  if key ~= list or held == LONGEST_RUN then
    flush()
    list = key
  end
  held = held + 1
  values[held] = value
end

local function call(...)
  flush()
  return send(...)
end

-- By key: its type, and the last command that this user was found to be allowed on it.
local types, allowed = {}, {}

local counts = setmetatable({}, {__index = function(known, text)
  known[text] = tonumber(text)
  return known[text]
end})

local function counter_problem(value, amount)
  if not value then
    return nil
  end
  if value ~= '0' and not string.find(value, '^%-?[1-9]%d*$') then
    return 'does not hold an integer'
  end
  -- Lua's numbers are doubles, so stay clear of the 64-bit limit.
  if math.abs(tonumber(value)) > 9.2e18 or math.abs(tonumber(value) + tonumber(amount)) > 9.2e18 then
    return 'would overflow'
  end
end

-- The present series' writes.
local writes, key_of, command_of, type_of, size_of = 0, {}, {}, {}, {}

-- Checks a write whose values start at ARGV[at].
local function problem(w, at)
  local key, command, needed = key_of[w], command_of[w], type_of[w]
  if may and allowed[key] ~= command then
    flush()
    if not may(command, key, unpack(ARGV, at, at + size_of[w] - 1)) then
      return 'is not allowed for this Redis user'
    end
    allowed[key] = command
  end
  if needed == 'any' then
    return nil
  end
  local actual = types[key] or call('TYPE', key).ok
  if actual ~= 'none' and actual ~= needed then
    return 'meets a ' .. actual
  end
  types[key] = actual ~= 'none' and actual or nil
  if command == 'INCRBY' then
    return counter_problem(call('GET', key), ARGV[at])
  elseif command == 'HINCRBY' then
    return counter_problem(call('HGET', key, ARGV[at]), ARGV[at + 1])
  end
end

local retention = ARGV[1]

-- Commits a message whose values start at ARGV[first], and returns its result.
local function commit(record, first)
  local at = first
  for w = 1, writes do
    local found = problem(w, at)
    if found then
      return call('EXISTS', record) == 0 and command_of[w] .. ' ' .. key_of[w] .. ' ' .. found or 0
    end
    at = at + size_of[w]
  end
  if not send('SET', record, '1', 'NX', 'PX', retention) then
    return 0
  end
  at = first
  for w = 1, writes do
    local command, key = command_of[w], key_of[w]
    if command == 'RPUSH' then
      append(key, ARGV[at])
    else
      call(command, key, unpack(ARGV, at, at + size_of[w] - 1))
      if command == 'DEL' or command == 'SREM' then
        types[key] = nil
      end
    end
    at = at + size_of[w]
  end
  return 1
end

local results, done, keys, k, a = {}, 0, #KEYS, 1, 2
while k <= keys do
  local messages, values_each = counts[ARGV[a]], 0
  writes, a = counts[ARGV[a + 1]], a + 2
  for w = 1, writes do
    key_of[w], command_of[w], type_of[w] = KEYS[k + messages + w - 1], ARGV[a], ARGV[a + 1]
    size_of[w] = counts[ARGV[a + 2]]
    values_each, a = values_each + size_of[w], a + 3
  end
  for m = 0, messages - 1 do
    done = done + 1
    results[done] = commit(KEYS[k + m], a)
    a = a + values_each
  end
  k = k + messages + writes
end
flush()
return results
