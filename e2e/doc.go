// Package e2e holds the tests of the whole system: real "laurel serve" processes on real stores, with faults injected
// under load. They need Linux.
//
// The quick set runs with the other tests. The soak repeats faults at random for as long as it is told:
//
//	go test ./e2e -run Soak -v -soak 3m
package e2e
