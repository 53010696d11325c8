package httpapi

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/testing/manual"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	manual.CheckGenerated(t, "docs/reference/routes.md", "routes", routeTables())
	manual.CheckGenerated(t, "docs/reference/routes.md", "parameters", parameterList())
	manual.CheckGenerated(t, "docs/reference/rules.md", "rules", fieldList(reflect.TypeFor[laurel.Rules](), ""))
	manual.CheckGenerated(t, "docs/reference/api.md", "submission", fieldList(reflect.TypeFor[laurel.Submission](), ""))
}

func TestTheManualNamesEveryCodeAndMetric(t *testing.T) {
	mentions := func(page, name string) {
		if !strings.Contains(manual.Read(t, page), "`"+name+"`") {
			t.Errorf("%s does not mention %s", page, name)
		}
	}
	for code := range statusOfCode {
		mentions("docs/reference/errors.md", code)
	}
	metrics := newService(t, keyed).admin("GET /metrics").Body.String()
	for _, match := range regexp.MustCompile(`# TYPE (laurel_\w+)`).FindAllStringSubmatch(metrics, -1) {
		mentions("docs/operate/monitoring.md", match[1])
	}
}

// paramSets are the parameters that many routes share, the largest set first.
var paramSets = []struct {
	name   string
	params []*param
}{{"page", pageParams}, {"view", viewParams}}

func routeTables() string {
	var page strings.Builder
	for _, set := range slices.Backward(paramSets) {
		fmt.Fprintf(&page, "*%s* stands for %s.\n", set.name, queryCell(set.params, set.name))
	}
	for _, tag := range tags() {
		fmt.Fprintf(&page, "\n## %s\n\n| Route | Does | Who | Query |\n|---|---|---|---|\n", tag.Name)
		for _, r := range routes {
			if r.tag == tag.Name && r.id != "" {
				fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", shortName(&r), r.summary, leastCaller(r.who), queryCell(r.query, ""))
			}
		}
	}
	return page.String()
}

func shortName(r *route) string {
	return "`" + r.method + " " + strings.Replace(r.path, boardPath+"/", "…/", 1) + "`"
}

func leastCaller(who *policy) string {
	key := who.role.String()
	if who.reach == reachShared {
		key += "†"
	}
	switch {
	case who.role == auth.Anonymous:
		return "anyone"
	case who.ifPublic:
		return "visitor"
	case who.player != nil:
		return "player, " + key
	}
	return key
}

// queryCell names parameters with their defaults. A whole set, other than the one being defined, goes by its name.
func queryCell(params []*param, defining string) string {
	var names []string
	for _, set := range paramSets {
		rest := slices.DeleteFunc(slices.Clone(params), func(p *param) bool { return slices.Contains(set.params, p) })
		if set.name != defining && len(params)-len(rest) == len(set.params) {
			names, params = append(names, "*"+set.name+"*"), rest
		}
	}
	for _, p := range params {
		name := "`" + p.name + "`"
		if p.fallback != "" && p.fallback != "false" {
			name += " (" + p.fallback + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

// parameterList describes each parameter once, and again for a route on which it means something else.
func parameterList() string {
	meanings := map[string][]string{}
	var items []string
	add := func(p *param, where string) {
		if slices.Contains(meanings[p.name], p.about) {
			return
		}
		if meanings[p.name] == nil {
			where = ""
		}
		meanings[p.name] = append(meanings[p.name], p.about)
		items = append(items, "- `"+p.name+"`"+where+": "+withChoices(p.about, p.choices))
	}
	for _, p := range pageParams {
		add(p, "")
	}
	for _, r := range routes {
		if r.upload || r.media == mediaFile {
			continue // the command line's page describes theirs
		}
		for _, p := range r.query {
			add(p, " on "+shortName(&r))
		}
	}
	return strings.Join(items, "\n")
}

// fieldList describes the fields of a type, and under each the fields of its own.
func fieldList(of reflect.Type, indent string) string {
	for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, of.Kind()) {
		of = of.Elem()
	}
	if of.Kind() != reflect.Struct {
		return ""
	}
	var list strings.Builder
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		n, particular := glossary[of.Name()+"."+name]
		if !particular && indent == "" {
			n = glossary[name]
		}
		if n.about != "" {
			fmt.Fprintf(&list, "%s- `%s`: %s\n%s", indent, name, withChoices(n.about, n.choices), fieldList(field.Type, indent+"  "))
		}
	}
	return list.String()
}

// withChoices adds the choices to a text that does not name them all.
func withChoices(text string, choices []string) string {
	if !slices.ContainsFunc(choices, func(choice string) bool { return !strings.Contains(text, "`"+choice+"`") }) {
		return text
	}
	return text + " Values: `" + strings.Join(choices, "`, `") + "`."
}
