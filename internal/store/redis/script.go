package redis

import (
	"cmp"
	"context"
	"crypto/sha1" //nolint:gosec // Redis names a script by its SHA-1
	"embed"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

//go:embed lua
var luaFiles embed.FS

// lua joins files of the lua folder into one script.
func lua(names ...string) string {
	var source strings.Builder
	for _, name := range names {
		text, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err) // the names are constants
		}
		source.Write(text)
	}
	return source.String()
}

// A script that begins with flags is refused before it starts, never half-way, if Redis is out of memory or read-only.
const (
	needsMemory = "#!lua\n"
	evenIfFull  = "#!lua flags=allow-oom\n"
)

var (
	readScript   = readOnlyScript(lua("common", "rows", "query", "read"))
	scanScript   = readOnlyScript(lua("common", "cursor", "scan"))
	verifyScript = readOnlyScript(lua("common", "rows", "cursor", "verify"))

	writeLua     = lua("common", "commands", "rows", "log", "query", "write")
	writeScript  = writingScript(needsMemory + writeLua)
	deleteScript = writingScript(evenIfFull + writeLua)

	// A failover that loses a log loses no data.
	watchScript = script{Lua: rueidis.NewLuaScript(evenIfFull + lua("common", "commands", "log", "watch"))}

	permissionsScript = readOnlyScript(lua("permissions"))
)

type script struct {
	*rueidis.Lua
	readOnly    bool
	source, sha string // of a script that may wait for replicas
}

func writingScript(source string) script {
	sum := sha1.Sum([]byte(source)) //nolint:gosec // Redis names a script so
	return script{Lua: rueidis.NewLuaScript(source), source: source, sha: hex.EncodeToString(sum[:])}
}

func readOnlyScript(source string) script {
	return script{Lua: rueidis.NewLuaScriptReadOnly("#!lua flags=no-writes\n" + source), readOnly: true}
}

// request gathers the keys and arguments of one script call. Its methods return indexes as Lua counts them, from 1.
type request struct {
	keyspace
	arena

	keys     []string
	declared map[string]int
	args     []string
	recent   [16]column // candidates for sharing
	columns  int

	awaitsReplicas bool
}

// column is a run of arguments.
type column struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// tableKeys is a table as the scripts know it. It names only the keys that they need.
type tableKeys struct {
	Rows     int   `json:"rows,omitzero"`
	Order    int   `json:"order,omitzero"`
	Ties     int   `json:"ties,omitzero"`
	Tails    int   `json:"tails,omitzero"`
	Entry    int   `json:"entry,omitzero"` // the argument that is its directory entry
	SortSize uint8 `json:"sortSize"`
	TieSize  uint8 `json:"tieSize"`
}

func (s *Store) newRequest(p store.Partition, args int) *request {
	return &request{keyspace: keyspaceOf(s.options.Prefix, p), declared: map[string]int{}, args: make([]string, 1, 1+args)}
}

func (r *request) key(name string) int {
	if r.declared[name] == 0 {
		r.keys = append(r.keys, name)
		r.declared[name] = len(r.keys)
	}
	return r.declared[name]
}

func (r *request) arg(value string) int {
	r.args = append(r.args, value)
	return len(r.args)
}

// column adds a run of arguments, unless it has just been added: a batch asks about the same keys in several tables.
func (r *request) column(values []string) column {
	for _, c := range r.recent {
		if c.First > 0 && slices.Equal(r.args[c.First-1:c.Last], values) {
			return c
		}
	}
	c := column{First: len(r.args) + 1, Last: len(r.args) + len(values)}
	r.args = append(r.args, values...)
	r.recent[r.columns%len(r.recent)] = c
	r.columns++
	return c
}

// wholeTable declares every key of a table.
func (r *request) wholeTable(t store.Table) tableKeys {
	keys := tableKeys{
		Rows: r.key(r.rows(t)), Order: r.key(r.order(t)), Tails: r.key(r.tails(t)),
		Entry: r.arg(directoryEntry(t)), SortSize: t.SortSize, TieSize: t.TieSize,
	}
	if t.Dense {
		keys.Ties = r.key(r.ties(t))
	}
	return keys
}

// eval runs a script, and returns the list that it answers with.
func (s *Store) eval(ctx context.Context, script script, r *request, plan any) (*reply, error) {
	encoded, err := json.Marshal(plan)
	if err != nil {
		return nil, err
	}
	r.args[0] = string(encoded)
	keys, packed := r.finish()
	result, err := s.send(ctx, r.slot, script.readOnly, func(ctx context.Context) rueidis.RedisResult {
		if r.awaitsReplicas {
			return s.execReplicated(ctx, r.slot, script, keys, packed)
		}
		return script.Exec(ctx, s.client, keys, []string{packed})
	})
	if err != nil && deniedInScript(err) {
		return nil, cmp.Or(s.checkPermissions(ctx, r.slot, slices.Concat(s.neededCommands(), verifyCommands)), err)
	}
	if err != nil {
		return nil, err
	}
	items, err := result.ToArray()
	return &reply{items: items}, err
}
