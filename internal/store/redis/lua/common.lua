-- Begins every script. It has no keys, arguments or result of its own.
--
-- The arguments come packed into one, with any keys that are too many to declare; see arguments.go. The first is the
-- script's plan, in JSON. Stored bytes never pass through JSON: a plan names a key by its index in KEYS, a string by
-- its index in ARGV, and a column of strings as {first, last}, a run of ARGV.
--
-- Strings are only ever compared for equality, since Lua's < follows the server's locale.

local call, min, max, floor = redis.call, math.min, math.max, math.floor
local sub, byte = string.sub, string.byte
local KEYS, unpack = KEYS, unpack

local ARGV, moreKeys = cmsgpack.unpack(ARGV[1])
if moreKeys then
  local declared = #KEYS - 1 -- the last is only there to hold the script back while the slot moves
  for i = 1, #moreKeys do
    KEYS[declared + i] = moreKeys[i]
  end
end

local plan = cjson.decode(ARGV[1])

local BELOW, HIDDEN = 16, 32 -- in the header of a stored value; see value.go
local ABOVE_ZERO, BELOW_ZERO = '\128\0\0\0\0\0\0\0', '\127\255\255\255\255\255\255\255'

-- Values for one command: far fewer than unpack's limit, as they then stay in the processor's cache. Even, for pairs.
local CHUNK = 64

-- Returns the position of a row, or nil if it is not listed.
local function positionOf(key, value, sortSize)
  local header = value and byte(value)
  if header and header < HIDDEN then
    local length = header % BELOW
    return sub(header < BELOW and ABOVE_ZERO or BELOW_ZERO, 1, length) .. sub(value, 2, sortSize - length + 1) .. key
  end
end

-- Tells whether any position begins with a tie.
local function occupied(order, tie)
  local position = call('ZRANGE', order, '[' .. tie, '+', 'BYLEX', 'LIMIT', '0', '1')[1]
  return position ~= nil and sub(position, 1, #tie) == tie
end
