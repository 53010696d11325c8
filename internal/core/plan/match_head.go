package plan

import (
	"cmp"
	"errors"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/compact"
)

// Head is the one row that every change to a board's matches guards. So those changes have one order, across servers
// too, and a plan may rely on any range of the matches that it has read.
type Head struct {
	Serial    int64 // of the match that arrived last
	Latest    int64 // no match has a later time
	Revisions int64 // rises whenever a stored match may change
	Task      Task  // under way, unless its Call is empty
}

// Task is a change that takes many writes. It is noted in the head, and all other changes to the matches wait for it.
//
// It says what to do, so anyone can finish it. The matches that it reads stand still meanwhile, so every run works out
// the same rows, and runs that overlap do no harm.
type Task struct {
	Call string // names the job that finishes it
	Kind TaskKind
	Of   string // the id of the match, or the member
}

// TaskKind says what a task does.
type TaskKind uint8

// The kinds of task. They are stored.
const (
	Amending  TaskKind = iota + 1 // one match has been changed, deleted or put before others
	Unnaming                      // an alias is taking a member's place
	Repairing                     // all the matches are being played again
)

// String makes a task the [rules.Work] that other changes wait for.
func (Task) String() string { return "the board's matches are being played again" }

// ErrTaskEnded means that another run has finished the task.
var ErrTaskEnded = errors.New("the task has ended")

// HeadQuery reads the head.
var HeadQuery = store.Query{Op: store.Get, Table: layout.MatchHead, Key: layout.HeadKey}

// DecodeHead reads the head, which is zero until the board has had a match.
func DecodeHead(row store.Content) (Head, error) {
	if !row.Exists() {
		return Head{}, nil
	}
	r := compact.Read(row.Value)
	head := Head{r.Int(), r.Int(), r.Int(), Task{r.Text(), TaskKind(r.Count()), r.Text()}}
	if !r.IsDone() {
		return Head{}, match.ErrDamaged
	}
	return head, nil
}

func (w *Writer) setHead(h Head) {
	value := make(compact.Writer, 0, 32)
	value.Int(h.Serial)
	value.Int(h.Latest)
	value.Int(h.Revisions)
	value.Text(h.Task.Call)
	value.Count(int(h.Task.Kind))
	value.Text(h.Task.Of)
	w.Rows.Set(layout.MatchHead, layout.HeadKey, store.Content{Value: string(value), State: store.Hidden})
}

func (w *Writer) head() (Head, error) {
	return DecodeHead(w.Rows.Get(layout.MatchHead, layout.HeadKey))
}

// idleHead returns the head once no task is under way.
func (w *Writer) idleHead() (Head, error) {
	head, err := w.head()
	if head.Task.Call != "" {
		return head, rules.WaitFor(head.Task)
	}
	return head, err
}

// BeginTask notes a task in the head.
func (w *Writer) BeginTask(task Task) error {
	head, err := w.idleHead()
	if err := cmp.Or(err, w.AwaitFinals()); err != nil {
		return err
	}
	head.Task, head.Serial = task, max(head.Serial, w.Now.UnixMicro()) // which mends a head that has been lost
	w.revise(head)
	return nil
}

// revise stores the head with a new revision. That tells a check, which takes no turn, that what it read may not agree.
func (w *Writer) revise(head Head) {
	head.Revisions++
	w.setHead(head)
}

// CheckTask begins each write of a task, so that a run which is late writes nothing.
func (w *Writer) CheckTask(task Task) error {
	w.cause = byTask
	head, err := w.head()
	if err == nil && head.Task != task && !w.Rows.Missing() {
		return ErrTaskEnded
	}
	return err
}

// EndTask lets other changes through again. The caller has checked the task.
func (w *Writer) EndTask() error {
	head, err := w.head()
	head.Task = Task{}
	w.setHead(head)
	w.Rows.Set(layout.MatchHead, layout.ReplacedKey, store.Content{})
	return err
}
