package jobs

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

const headerSize = 2 * sortkey.IntSize

// Job is a piece of work. Storing one replaces any other with the same kind and name.
type Job struct {
	Kind     string         `json:"kind"`
	Name     string         `json:"name"`
	Args     jsontext.Value `json:"args,omitzero"`
	Failures int            `json:"failures,omitzero"`
}

// Schedule is the edit of the catalog that stores a job.
func Schedule(job Job, due time.Time) store.Edit {
	return store.Set(layout.Jobs, job.key(), job.content(due, newOwner()))
}

// Cancel is the edit of the catalog that forgets a job.
func Cancel(job Job) store.Edit { return store.Delete(layout.Jobs, job.key()) }

// Decode reads a row of the table of jobs.
func Decode(row store.Row) (job Job, err error) {
	if err := json.Unmarshal([]byte(row.Value[min(len(row.Value), headerSize):]), &job); err != nil {
		return job, fmt.Errorf("job %q is damaged: %w", row.Key, err)
	}
	return job, nil
}

func (j Job) key() string { return j.Kind + "/" + j.Name }

func (j Job) content(due time.Time, owner string) store.Content {
	body, _ := json.Marshal(j) // Args came from Marshal or Unmarshal, and the rest cannot fail
	return store.Content{Value: sortkey.IntString(due.UnixMicro()) + owner + string(body), State: store.Listed}
}

func newOwner() string { return sortkey.IntString(rand.Int64()) }

func ownerOf(row store.Row) string {
	if len(row.Value) < headerSize {
		return ""
	}
	return row.Value[sortkey.IntSize:headerSize]
}
