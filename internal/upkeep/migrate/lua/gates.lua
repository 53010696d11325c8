-- Opens a partition's gates, if they are closed. It copies, since a user with the least permissions may not RENAME.
--
-- Keys:      the one that says that they are closed; then, for each gate, its own key and the one that it was moved to.
-- Arguments: for each gate, "hash" or "set".
-- Result:    0.

local copy = {}

function copy.hash(from, to)
  local cursor = '0'
  repeat
    local page = call('HSCAN', from, cursor, 'COUNT', '500')
    cursor = page[1]
    run('HSET', to, page[2], 1, #page[2])
  until cursor == '0'
end

function copy.set(from, to)
  for first = 0, call('ZCARD', from) - 1, 500 do
    local members = call('ZRANGE', from, first, first + 499)
    addAll(to, members, 1, #members)
  end
end

if call('EXISTS', KEYS[1]) == 1 then
  for i, kind in ipairs(args) do
    local gate, moved = KEYS[2 * i], KEYS[2 * i + 1]
    call('UNLINK', gate)
    copy[kind](moved, gate)
    call('UNLINK', moved)
  end
  call('UNLINK', KEYS[1])
end
return { 0 }
