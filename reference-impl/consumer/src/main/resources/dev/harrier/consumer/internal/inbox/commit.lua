-- Commits a batch of messages. Each one's record and writes happen together or not at all.
-- A script cannot roll back, so every write of a message is checked before the first is made.
--
-- KEYS: for each message, its record and then the key of each write.
-- ARGV: the retention in milliseconds; then, for each message, its number of writes, and for each
--       write its command, the type that it needs, its number of arguments, and those.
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

local function problem(key, a)
  local command, needed = ARGV[a], ARGV[a + 1]
  if may and allowed[key] ~= command then
    flush()
    if not may(command, key, unpack(ARGV, a + 3, a + 2 + counts[ARGV[a + 2]])) then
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
    return counter_problem(call('GET', key), ARGV[a + 3])
  elseif command == 'HINCRBY' then
    return counter_problem(call('HGET', key, ARGV[a + 3]), ARGV[a + 4])
  end
end

local results, done, keys, k, a = {}, 0, #KEYS, 1, 2
while k <= keys do
  local record, writes, first, refusal = KEYS[k], counts[ARGV[a]], a + 1, nil
  a = first
  for w = 1, writes do
    local found = not refusal and problem(KEYS[k + w], a)
    if found then
      refusal = ARGV[a] .. ' ' .. KEYS[k + w] .. ' ' .. found
    end
    a = a + 3 + counts[ARGV[a + 2]]
  end

  local result = 0
  if refusal then
    if call('EXISTS', record) == 0 then
      result = refusal
    end
  elseif send('SET', record, '1', 'NX', 'PX', ARGV[1]) then
    local at = first
    for w = 1, writes do
      local command, key, last = ARGV[at], KEYS[k + w], at + 2 + counts[ARGV[at + 2]]
      if command == 'RPUSH' then
        append(key, ARGV[last])
      else
        call(command, key, unpack(ARGV, at + 3, last))
      end
      if command == 'DEL' or command == 'SREM' then
        types[key] = nil
      end
      at = last + 1
    end
    result = 1
  end
  done = done + 1
  results[done] = result
  k = k + 1 + writes
end
flush()
return results
