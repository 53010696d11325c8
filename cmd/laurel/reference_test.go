package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/laurelrank/laurel/internal/testing/manual"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	parser, err := newParser()
	if err != nil {
		t.Fatal(err)
	}
	page := commandPage{describedUnder: map[string]string{}}
	for _, top := range parser.Model.Children {
		if top.Group.Title != page.group {
			page.group = top.Group.Title
			fmt.Fprintf(&page, "\n## %s\n", page.group)
		}
		if top.Leaf() {
			page.addCommand(top)
		}
		for _, command := range top.Children {
			page.addCommand(command)
		}
	}
	manual.CheckGenerated(t, "docs/reference/cli.md", "commands", page.String())
}

// commandPage describes each flag once, under the first command that has it.
type commandPage struct {
	strings.Builder
	group          string
	describedUnder map[string]string // a command, by the description of a flag
}

func (p *commandPage) addCommand(command *kong.Node) {
	usage := []string{command.FullPath()}
	for _, argument := range command.Positional {
		name := strings.ToUpper(argument.Name)
		if !argument.Required {
			name = "[" + name + "]"
		}
		usage = append(usage, name)
	}
	fmt.Fprintf(p, "\n**`%s`**: %s\n", strings.Join(usage, " "), command.Help)

	var items, headings []string
	named := map[string][]string{} // the flags that are described elsewhere, by where
	name := func(heading string, flag *kong.Flag) {
		if !slices.Contains(headings, heading) {
			headings = append(headings, heading)
		}
		named[heading] = append(named[heading], "`--"+flag.Name+"`")
	}
	for _, flag := range command.Flags {
		item := describeFlag(flag)
		switch earlier := p.describedUnder[item]; {
		case flag.Hidden:
		case flag.Group != nil && flag.Group.Key == "Connection": // the page's opening has them
		case earlier != "":
			name("As for `"+earlier+"`", flag)
		case setsPlainRule(flag):
			p.describedUnder[item] = command.Path()
			name("For the [rule](rules.md) of that name", flag)
		default:
			p.describedUnder[item] = command.Path()
			items = append(items, item)
		}
	}
	for _, heading := range headings {
		items = append(items, heading+": "+strings.Join(named[heading], ", ")+".")
	}
	if len(items) > 0 {
		fmt.Fprintf(p, "\n- %s\n", strings.Join(items, "\n- "))
	}
}

func describeFlag(flag *kong.Flag) string {
	text := "`--" + flag.Name
	if flag.PlaceHolder != "" && flag.PlaceHolder == strings.ToUpper(flag.PlaceHolder) {
		text += " " + flag.PlaceHolder
	}
	text += "`"
	var notes []string
	if flag.Default != "" && !strings.Contains(flag.Help, "by default") {
		notes = append(notes, "`"+flag.Default+"`")
	}
	usual := "LAUREL_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	if flag.Envs[0] != usual && !flag.Tag.Has("json") {
		notes = append(notes, "`"+flag.Envs[0]+"`")
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text + ": " + flag.Help
}

// setsPlainRule reports whether a flag has a rule's name and takes its value as it is, with no short form.
func setsPlainRule(flag *kong.Flag) bool {
	plain := []reflect.Kind{reflect.String, reflect.Pointer}
	return flag.Tag.Get("json") == strings.ReplaceAll(flag.Name, "-", "_") && slices.Contains(plain, flag.Target.Kind())
}
