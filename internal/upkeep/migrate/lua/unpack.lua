-- Moves a few hundred packed rows of a table back into its hash of rows.
--
-- Keys:      the packed hash, and the hash of rows.
-- Arguments: the number of buckets that are done.
-- Result:    that number afterwards, or 0 once the packed hash is gone.
--
-- The packed hash has these fields:
--
--   size     the number of buckets, which are numbered from size to 2 * size - 1
--   NUMBER   a bucket: for each row, two bytes of header, the key and the stored value. The header's low six bits are
--            the size of the value, and the others are the size of the key, less one
--   :KEY     a stored value of 64 bytes or more, whose size in its bucket is then 0

local BUCKETS_PER_CALL = 64
local packed, rows, done = KEYS[1], KEYS[2], tonumber(args[1])

local function move(number)
  local bucket, at = call('HMGET', packed, number)[1] or '', 1
  while at < #bucket do
    local high, low = byte(bucket, at, at + 1)
    local valueAt = at + 3 + floor((high * 256 + low) / 64)
    local nextAt = valueAt + low % 64
    local key, value = sub(bucket, at + 2, valueAt - 1), sub(bucket, valueAt, nextAt - 1)
    if value == '' then
      value = call('HMGET', packed, ':' .. key)[1]
      call('HDEL', packed, ':' .. key)
    end
    if value then -- otherwise the table is damaged, which `laurel doctor` will say
      call('HSET', rows, key, value)
    end
    at = nextAt
  end
  call('HDEL', packed, number) -- at once, so that Redis never holds a table twice
end

local size = tonumber(call('HMGET', packed, 'size')[1] or '0')
local last = min(done + BUCKETS_PER_CALL, size)
for i = done, last - 1 do
  move(size + i)
end
if last < size then
  return { last }
end
call('UNLINK', packed)
return { 0 }
