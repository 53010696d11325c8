-- Steps through a table. A cursor is empty at the start and at the end.

-- Returns the next cursor, and a list of the names and values in a hash or a sorted set, in turn.
--
-- Redis's cursors mean nothing to another process, which hashes with another seed. So ours names the process, and a
-- scan starts over after a restart, a failover or a slot's move, where it would otherwise miss rows.
local function scan(command, key, from)
  if call('EXISTS', key) == 0 then
    return '', {}
  end
  local info = redis.pcall('INFO', 'server')
  local process = type(info) == 'string' and string.match(info, 'run_id:(%x+)') or ''
  local issuer, cursor = string.match(from, '^(%x*):(%d+)$')
  local page = call(command, key, issuer == process and cursor or '0', 'COUNT', '500')
  return page[1] == '0' and '' or process .. ':' .. page[1], page[2]
end
