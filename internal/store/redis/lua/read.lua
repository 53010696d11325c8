-- Answers queries from one snapshot. Keys, arguments and result: see query.lua.

return answer()
