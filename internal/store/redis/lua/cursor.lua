-- Steps through a hash or a sorted set, for scan.lua and verify.lua.
--
-- Keys:      the one to scan.
-- Arguments: plan.cursor, which is empty at first.
-- Result:    the next cursor, empty at the end, and a list of names and values in turn.
--
-- Redis's cursors mean nothing to another process, which hashes with another seed. So ours names the process, and a
-- scan starts over after a restart, a failover or a slot's move, where it would otherwise miss rows.

local function scan(command, key)
  local info = redis.pcall('INFO', 'server')
  local process = type(info) == 'string' and string.match(info, 'run_id:(%x+)') or ''
  local issuer, cursor = string.match(plan.cursor, '^(%x*):(%d+)$')
  local page = call(command, key, issuer == process and cursor or '0', 'COUNT', '500')
  return page[1] == '0' and '' or process .. ':' .. page[1], page[2]
end
