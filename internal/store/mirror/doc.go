// Package mirror answers reads of a shared store from copies of its busy tables in this process's memory.
//
// No read is stale. Before it answers, the mirror asks the partition's log what has changed, and applies that. The
// question is asked after the read arrives, and one question serves all the reads that are waiting, so the store's
// share of a read is small and reads grow with the number of processes.
//
//	a read        replica.askLog, then replica.answer              read.go, line.go, gather.go
//	a write       goes to the store; its queries are answered here write.go
//	what to copy  tables that are read often, within the budget    demand.go, load.go
//	upkeep        keeps the log alive and short, frees memory      upkeep.go
//
// A read is answered here only if all of its tables are here, since it must see one snapshot. Whenever the mirror is in
// doubt, because a table is loading or too large, or the log has a gap or tells another history after a failover, the
// store answers. So a copy can be thrown away at any moment.
package mirror
