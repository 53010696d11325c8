-- Checks a page of one of a table's keys against the others.
--
-- Keys:      the directory, and those of the table.
-- Arguments: plan.part ("rows", "order" or "ties"), plan.cursor, and the table; see type scanPlan.
-- Result:    the next cursor, and a list of faults and the key or tie that each concerns, in turn.

local order, ties = KEYS[plan.order], plan.ties and KEYS[plan.ties]
local tailed = call('EXISTS', KEYS[plan.tails]) == 1
local checks = {}

function checks.rows(key, value)
  local header = byte(value) or 255
  local size = header % BELOW + #value - 1
  if header >= 2 * HIDDEN or header % BELOW > min(#ABOVE_ZERO, plan.sortSize) or size < plan.sortSize then
    return 'malformed', key
  end
  local position = positionOf(key, value, plan.sortSize)
  if position and not call('ZSCORE', order, position) then
    return 'unordered', key
  elseif position and ties and not call('ZSCORE', ties, sub(position, 1, plan.tieSize)) then
    return 'uncounted', key
  elseif position and size > plan.sortSize and not tailed then
    return 'tail', key
  end
end

function checks.order(position, score)
  local key = sub(position, plan.sortSize + 1)
  if positionOf(key, fetch(plan, { key }, 1, 1)[1], plan.sortSize) ~= position then
    return 'stray', key
  elseif tonumber(score) ~= 0 then
    return 'scored', key
  end
end

function checks.ties(tie, score)
  if #tie ~= plan.tieSize or tonumber(score) ~= 0 or not occupied(order, tie) then
    return 'tie', tie
  end
end

local cursor, items = scan(plan.part == 'rows' and 'HSCAN' or 'ZSCAN', KEYS[plan[plan.part]], plan.cursor)
local faults = {}
for i = 1, #items, 2 do
  local fault, subject = checks[plan.part](items[i], items[i + 1])
  if fault then
    faults[#faults + 1], faults[#faults + 2] = fault, subject
  end
end
if hasRows(plan) ~= (call('ZSCORE', KEYS[plan.directory], ARGV[plan.entry]) ~= false) then
  faults[#faults + 1], faults[#faults + 2] = 'directory', ARGV[plan.entry]:match('^%Z*')
end
return { cursor, faults }
