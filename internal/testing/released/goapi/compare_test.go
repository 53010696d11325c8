package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	declarations = `
type Order string
type Rules struct { Title string; Order Order }
func (Rules) Check() error { return nil }
type List[T any] struct { Items []T }
`
	functions = `
const Desc Order = "desc"
func Boards(Rules) List[Rules] { return List[Rules]{} }
`
	aliases = `
import "example.test/m/internal/leaf"
type (
	Order = leaf.Order
	Rules = leaf.Rules
	List[T any] = leaf.List[T]
)
`
)

func compiled(t *testing.T, root, leaf, other string) snapshot {
	t.Helper()
	t.Setenv("GOWORK", "off")
	folder := t.TempDir()
	files := fstest.MapFS{
		"go.mod":                {Data: []byte("module example.test/m\ngo 1.26\n")},
		"m.go":                  {Data: []byte("package m\n" + root)},
		"internal/leaf/leaf.go": {Data: []byte("package leaf\n" + leaf)},
		other + "/other.go":     {Data: []byte("package other\nfunc Dial() {}")},
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	packages, err := compile(folder)
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func TestBreaksAreSeenThroughAliases(t *testing.T) {
	releases := map[string]snapshot{
		"declared": compiled(t, declarations+functions, "", "client"),
		"aliased":  compiled(t, aliases+functions, declarations, "client"),
	}
	for _, c := range []struct{ name, from, to, want string }{
		{"a move", "", "", ""},
		{"a new field", "Title string", "Title string; Shards int", ""},
		{"a lost field", "Title string;", "", "Rules.Title: removed"},
		{"a lost method", "Check()", "check()", "Check: removed"},
		{"a struct that == no longer takes", "Title string", "Title string; Tags []string", "comparable"},
		{"a generic type's field", "Items []T", "Items []*T", "Items: changed"},
		{"a constant", `"desc"`, `"down"`, "Desc: value changed"},
		{"a parameter", "Boards(Rules)", "Boards(*Rules)", "Boards: changed"},
		{"a lost package", "client", "internal/client", "example.test/m/client: removed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			edit := strings.NewReplacer(c.from, c.to).Replace
			today := compiled(t, edit(aliases+functions), edit(declarations), edit("client"))
			for name, released := range releases {
				broken, err := incompatibilities(released, today)
				if err != nil {
					t.Fatal(err)
				}
				got := strings.Join(broken, "\n")
				if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
					t.Errorf("against the %s types: got %q, want %q", name, got, c.want)
				}
			}
		})
	}
}
