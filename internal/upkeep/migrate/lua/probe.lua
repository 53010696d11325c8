-- Puts a job where a released server looks for jobs, or takes it away again.
--
-- Keys:      the one that says that the gates are closed; the jobs' rows and order if not, and if so; their tails.
-- Arguments: "offer" or "withdraw"; the job's key and its position; to offer it, its stored value.
-- Result:    1, or 0 if the job to withdraw has been taken.

local rows, order = KEYS[2], KEYS[3]
if call('EXISTS', KEYS[1]) == 1 then
  rows, order = KEYS[4], KEYS[5]
end
local action, key, position, value = unpack(args)

if action == 'offer' then
  call('HSET', rows, key, value)
  call('ZADD', order, '0', position)
  call('SET', KEYS[6], '')
  return { 1 }
end
if call('ZREM', order, position) == 0 then
  return { 0 }
end
call('HDEL', rows, key)
return { 1 }
