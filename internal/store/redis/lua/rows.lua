-- Reads the rows of a table, which is as type tableKeys describes it.

-- Returns the stored values of keys[first..last]. That of an absent row is false or nil.
local function fetch(t, keys, first, last)
  local hash = KEYS[t.rows]
  if last - first >= 8 and call('EXISTS', hash) == 0 then
    return {}
  end
  local values = call('HMGET', hash, unpack(keys, first, min(first + CHUNK - 1, last)))
  for from = first + CHUNK, last, CHUNK do
    local more = call('HMGET', hash, unpack(keys, from, min(from + CHUNK - 1, last)))
    for i = 1, #more do
      values[from - first + i] = more[i]
    end
  end
  return values
end

local function hasRows(t)
  return call('EXISTS', KEYS[t.rows]) == 1
end
