package httpapi

// compareNotes has no routes of its own: it adds a parameter to those that show entries.
var compareNotes = feature{tag: "Rankings", notes: map[string]note{
	"Rules.movement": about("Remember how each ranking stood when the running one of these began, for `compare=start`. "+
		"Not with `capacity`, `dense` or `decay`.", "hour", "day", "week", "month"),
	"previous":       about("With `compare`: where the entry stood, if it had a place."),
	"Previous.rank":  about("The rank in the whole ranking that is compared with."),
	"Previous.score": about("The score there."),
}}

var compareParam = &param{name: "compare", tidy: periodParam.tidy, example: "week-1",
	about: "Adds `previous` to each entry: its place in the same ranking of another period, or with `start`, on a board with " +
		"`movement`, its place when the running hour, day, week or month began."}
