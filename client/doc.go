// Package client calls a Laurel server over HTTP. It has the methods, types and errors of the library, so a program
// moves from one to the other by changing the line that opens it:
//
//	db, err := laurel.Open(ctx, "./scores", nil)
//	db, err := client.New("http://127.0.0.1:7373", &client.Options{Key: key})
//
// It needs only the standard library and package laureltype. Package laurel has the same types under the same names,
// but importing it links the stores into the program.
//
// # Retries
//
// A call that gets no reply, or a 503, is made again with growing pauses: until its context's deadline or, without
// one, for [Options.RetryFor]. It then fails with [laureltype.ErrUnavailable], and a write may or may not have been
// applied. A submission or a pop without an ID is given one, so that it counts once however often it is sent. The
// server remembers such an ID for ten minutes, so that call is repeated for nine at most.
//
// After a lost reply the call's effect is the same, but what it says of the change is about the last attempt, which
// found the work done: a result is not Changed, a board was not created, and nothing was removed or voided.
package client
