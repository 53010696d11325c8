-- Applies a batch: checks every guard, then writes, then answers queries.
--
-- Keys:      the directory, the log and its lease, and those of each table in the plan.
-- Arguments: plan.tables, plan.drops and plan.steps; see type writePlan. Go lays out each command's arguments as if
--            every guard held. A column's owners, the change that each entry is for, are read only if one does not.
-- Result:    with plan.log.since, the list of updates that follow it; if that is empty, nothing was done. Then
--            the list of changes that failed, counted from 1, where 0 is the batch itself; then as in query.lua.
--            One more kind of step, place, is a get of rows by the positions that the batch is to give them. Unless
--            a change failed, it answers with their places alone.
--            If the partition has a log and plan.log lacks the batch, nothing is done, and the only failure is -1.

local directory = KEYS[plan.directory]
local failed, failures = {}, {}

local function check(t)
  local guarded = t.guarded
  local values, owners = fetch(t, ARGV, guarded.first, guarded.last), nil
  local expected = t.expected and t.expected.first - 1 -- left out if every row must be absent
  for i = 1, expected and guarded.last - guarded.first + 1 or #values do
    if (values[i] or '') ~= (expected and ARGV[expected + i] or '') then
      owners = owners or cjson.decode(ARGV[guarded.owners])
      if not failed[owners[i]] then
        failed[owners[i]] = true
        failures[#failures + 1] = owners[i]
      end
    end
  end
end

-- Returns list, first, last: the entries of a column that belong to changes whose guards held.
local function surviving(column)
  if not column then
    return ARGV, 1, 0
  elseif #failures == 0 then
    return ARGV, column.first, column.last
  end
  local list, owners = {}, cjson.decode(ARGV[column.owners])
  for i = 1, #owners do
    if not failed[owners[i]] then
      list[#list + 1] = ARGV[column.first + i - 1]
    end
  end
  return list, 1, #list
end

-- Returns list, first, last: the positions of the rows that are written without a guard to tell what they were.
local function lookUp(t)
  local keys, first, last = surviving(t.unknown)
  local positions = {}
  if first <= last then
    for i, value in ipairs(fetch(t, keys, first, last)) do
      positions[#positions + 1] = positionOf(keys[first + i - 1], value, t.sortSize)
    end
  end
  return positions, 1, #positions
end

local function distinctTies(t, positions, first, last)
  local ties, seen = {}, {}
  for i = first, last do
    local tie = sub(positions[i], 1, t.tieSize)
    if not seen[tie] then
      seen[tie], ties[#ties + 1] = true, tie
    end
  end
  return ties, 1, #ties
end

local function unlist(t, ...)
  run('ZREM', KEYS[t.order], ...)
  if t.ties then
    for _, tie in ipairs((distinctTies(t, ...))) do
      if not occupied(KEYS[t.order], tie) then
        call('ZREM', KEYS[t.ties], tie)
      end
    end
  end
end

local indexes = {} -- by order, then by position

-- Positions come in ascending order, after every removal, so each one's index is final as soon as it is added.
-- That is also when the path to it is in the processor's cache, and finding it costs a quarter as much.
local function enlist(t, positions, first, last)
  local order, found = KEYS[t.order], {}
  for from = first, last, CHUNK do
    local to = min(from + CHUNK - 1, last)
    addAll(order, positions, from, to)
    for i = from, t.wantIndexes and to or 0 do
      found[positions[i]] = call('ZRANK', order, positions[i])
    end
  end
  indexes[t.order] = found
  if t.ties then
    addAll(KEYS[t.ties], distinctTies(t, positions, first, last))
  end
end

local shrunk = false -- whether a table has left the directory

local function write(t)
  unlist(t, lookUp(t))
  unlist(t, surviving(t.unlisted))
  enlist(t, surviving(t.listed))
  local gained = run('HSET', KEYS[t.rows], surviving(t.set)) > 0
  local lost = run('HDEL', KEYS[t.rows], surviving(t.deleted)) > 0
  if lost and not hasRows(t) then
    call('DEL', KEYS[t.tails])
    call('ZREM', directory, ARGV[t.entry])
    shrunk = true
  elseif gained then
    call('ZADD', directory, '0', ARGV[t.entry])
  end
  if t.hasTails and hasRows(t) then
    call('SET', KEYS[t.tails], '', 'NX')
  end
end

local function drop(t)
  call('UNLINK', KEYS[t.rows], KEYS[t.order], KEYS[t.tails])
  if t.ties then
    call('UNLINK', KEYS[t.ties])
  end
  call('ZREM', directory, ARGV[t.entry])
  shrunk = true
end

function ops.place(step)
  if #failures > 0 then
    return emitRows(step, keysAt(step, ARGV, step.first, step.last), 1, step.last - step.first + 1)
  end
  local found = indexes[step.order] or {}
  for i = step.first, step.last do
    emitPlace(step, ARGV[i], found[ARGV[i]])
  end
end

local log, updates = plan.log, {}
local revision = log and newestRevision(log)
if revision and not log.batch then
  return { { -1 } }
end
if log and log.since then
  updates = updatesBetween(log, ARGV[log.since], revision)
  if not updates then
    return { {} }
  end
  emit(updates)
end

for _, t in ipairs(plan.tables or {}) do
  if t.guarded then
    check(t)
  end
end
if revision then
  beginUpdate(log)
end
if not failed[0] then
  for _, t in ipairs(plan.tables or {}) do
    if t.entry then
      write(t)
    end
  end
  for _, t in ipairs(plan.drops or {}) do
    drop(t)
  end
end
if revision then
  updates[#updates + 1] = endUpdate(log, revision, failures)
  if shrunk and call('EXISTS', directory) == 0 then -- a partition without rows has no key
    call('UNLINK', KEYS[log.key], KEYS[log.lease])
  end
end
if plan.touch then
  -- WAIT covers the replication stream up to the connection's last write, so even a batch that wrote nothing makes one.
  call('SET', KEYS[plan.touch], '')
  call('DEL', KEYS[plan.touch])
end
emit(failures)
return answer()
