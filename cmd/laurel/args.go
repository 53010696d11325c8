package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"
)

// usageError is a command line that could not be understood.
type usageError string

func (e usageError) Error() string { return string(e) }

// kong reads "-5" as a short flag. No flag is a digit, so such an argument travels through kong behind a byte that
// no real argument can hold.
const numberMask = "\x00"

var negativeNumber = regexp.MustCompile(`^-\.?\d`)

func parse(parser *kong.Kong, args []string) (*kong.Context, error) {
	// kong would put U+FFFD in place of the bad bytes, and so name another member.
	if i := slices.IndexFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }); i >= 0 {
		return nil, usageError(fmt.Sprintf("argument %d is not UTF-8; check the terminal's encoding", i+1))
	}
	takesValue := map[string]bool{}
	for _, flag := range allFlags(parser) {
		for _, name := range append([]string{flag.Name}, flag.Aliases...) {
			takesValue["--"+name] = !flag.IsBool()
		}
	}
	args = slices.Clone(args)
	for i := 0; i < len(args); i++ {
		if takesValue[args[i]] {
			i++
		} else if negativeNumber.MatchString(args[i]) {
			args[i] = numberMask + args[i]
		}
	}

	command, err := parser.Parse(args)
	if err != nil {
		return nil, explainUsage(err)
	}
	for _, step := range command.Path {
		if arg := step.Positional; arg != nil && arg.Target.Kind() == reflect.String {
			arg.Target.SetString(strings.TrimPrefix(arg.Target.String(), numberMask))
		}
	}
	return command, nil
}

// passwordInURL finds what must not be repeated when a URL is given where none belongs.
var passwordInURL = regexp.MustCompile(`://\S*@`)

func explainUsage(err error) error {
	command := "laurel"
	if failed, ok := errors.AsType[*kong.ParseError](err); ok && failed.Context != nil && failed.Context.Selected() != nil {
		command = failed.Context.Selected().FullPath()
	}
	problem := passwordInURL.ReplaceAllString(strings.ReplaceAll(err.Error(), numberMask, ""), "://…@")
	return usageError(fmt.Sprintf("%s\nSee `%s --help`.", problem, command))
}

// ignoreEmptyVariables treats NAME= as unset, which is what it means in a Compose file or a unit's environment.
func ignoreEmptyVariables(parser *kong.Kong) error {
	for _, flag := range allFlags(parser) {
		flag.Tag.Envs = slices.DeleteFunc(slices.Clone(flag.Tag.Envs), func(name string) bool {
			value, set := os.LookupEnv(name)
			return set && value == ""
		})
	}
	return nil
}

func allFlags(parser *kong.Kong) (flags []*kong.Flag) {
	for _, command := range parser.Model.Leaves(false) {
		flags = append(flags, command.Flags...)
	}
	return flags
}

// onCommandLine reports whether a flag was typed, as opposed to taken from its variable.
func onCommandLine(command *kong.Context, name string) bool {
	return slices.ContainsFunc(command.Path, func(step *kong.Path) bool {
		return step.Flag != nil && step.Flag.Name == name
	})
}
