package budget

import (
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
)

// Caller is whoever a share belongs to.
type Caller struct {
	Kind Kind
	Name string // the key, the member or the address; never shown or logged
}

// Kind is a class of callers. The better a caller is known, the more it is trusted with.
type Kind int

// The kinds.
const (
	Player Kind = iota
	Address
	Key
)

// terms are what each kind of caller gets. An address gets more than a player because many people may be behind it.
var terms = [...]struct {
	name       string
	eighths    int // of what the others have left
	patience   time.Duration
	maxWaiting int
}{
	Player:  {"player", 1, 2 * time.Second, 64},
	Address: {"address", 4, 2 * time.Second, 256},
	Key:     {"key", 6, 10 * time.Second, 2048},
}

// Share returns how much a caller may hold of something that others have left so much of. It is always a fraction,
// so a caller who takes all it may leaves room for the next.
func (c Caller) Share(leftByOthers int) int { return leftByOthers / 8 * terms[c.Kind].eighths }

// OverShare is the refusal of a caller who already holds its share of what is named.
func (c Caller) OverShare(what string) error {
	code := "rate_limited"
	if c.Kind == Key {
		code = "unavailable" // to a backend, 429 means that one member has reached a board's rate_limit
	}
	detail := fmt.Sprintf("this %s already holds its share of the server's %s; try again, with less at a time", terms[c.Kind].name, what)
	return &laurel.Error{Code: code, Detail: detail, RetryAfter: time.Second}
}

// Full is the refusal of any caller when the server has no more of what is named.
func Full(what string) error {
	detail := fmt.Sprintf("the server is overloaded, and has used up its %s; try again", what)
	return &laurel.Error{Code: "unavailable", Detail: detail, RetryAfter: time.Second}
}
