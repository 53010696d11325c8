// Package redis is the store on Redis 7.0 or later and on Valkey: one server, a Cluster, or a master under Sentinel.
//
// # URLs
//
//	redis://[[user]:password@]host[:port][/db]                  one server, or any node of a Cluster
//	redis://host:port?addr=host:port&addr=host:port             a Cluster, by several of its nodes
//	redis://host:port?master_set=name&addr=host:port            sentinels, and the name of their master
//	rediss://…                                                  any of these over TLS
//
// The user and password are those of the data nodes; sentinels that want their own take sentinel_username and
// sentinel_password. With TLS, ca_file names the authorities to trust in place of the system's, cert_file and
// key_file a client certificate, and skip_verify=true accepts any server.
//
// # Keys
//
// This is version 3 of the layout. P stands for PREFIX:{TAG}:NAME{SHARD}, which names a partition. TAG is a few
// characters that hash to the partition's slot; as the first thing in braces, it alone decides the slot.
//
//	PREFIX:layout   string      the version
//	P:tables        sorted set  the directory: a table's name, a zero byte, and its SortSize, TieSize and Dense
//	P:rows:TABLE    hash        key → a byte of header, then the value; see value.go
//	P:order:TABLE   sorted set  the position of each listed row
//	P:ties:TABLE    sorted set  the distinct ties, if the table is Dense
//	P:tails:TABLE   string      exists once a listed value is longer than SortSize; until then, pages skip the hash
//	P:log           hash        the last few seconds of writes, while a mirror watches them; see update.go
//	P:lease         string      expires when nobody does
//
// Every score is 0, so the sets are in byte order. Redis deletes what is empty, so a partition without rows has no key.
//
// # Failures
//
// A call that is known not to have been applied is sent again for a while. A write whose reply was lost never is.
// Replication is asynchronous: a failover can lose the last writes that were acknowledged, unless
// [Options.MinReplicas] or [Options.AwaitConnected] is set. A full Redis takes writes that only delete, and those marked
// by [store.Freeing].
package redis
