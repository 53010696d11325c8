-- Returns some rows of a table.
--
-- Keys:      the table's rows, and perhaps the partition's log.
-- Arguments: plan.cursor, and the table; see type scanPlan.
-- Result:    the next cursor, a list of keys and values in turn, and the newest revision of the log.

local cursor, rows = scan('HSCAN', KEYS[plan.rows], plan.cursor)
return { cursor, rows, plan.log and call('HMGET', KEYS[plan.log], 'newest')[1] or '' }
