-- Returns some rows of a table.
--
-- Keys:      the table's rows.
-- Arguments: plan.cursor.
-- Result:    the next cursor, and a list of keys and values in turn.

return { scan('HSCAN', KEYS[plan.rows]) }
