-- Does nothing. Redis refuses to start it whenever it would refuse a write.
--
-- Keys:      one, which only chooses the node.
-- Arguments: none.
-- Result:    1.

return 1
