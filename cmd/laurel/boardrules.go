package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const maxJSONFile = 4 << 20 // bytes; the server takes no larger body

// givenRules are the arguments of a command that takes rules.
type givenRules struct {
	Board string `arg:"" help:"Id of the board."`
	File  string `arg:"" optional:"" help:"The rules as JSON; - is standard input. Flags override it."`
	remote
	Rules ruleFlags `embed:"" group:"Rules" envprefix:"LAUREL_BOARD_"`
}

// asJSON returns the file's rules with the flags' on top. It keeps the file's nulls.
func (g *givenRules) asJSON(s *streams) ([]byte, error) {
	fromFlags, err := json.Marshal(g.Rules, json.OmitZeroStructFields(true))
	if err != nil || g.File == "" {
		return fromFlags, err
	}
	fromFile, err := readJSONObject(g.File, s)
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergeMergePatches(fromFile, fromFlags)
}

func readJSONObject(name string, s *streams) ([]byte, error) {
	file, err := openInput(name, s)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxJSONFile+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxJSONFile {
		return nil, fmt.Errorf("%s is too large to send; the limit is %d MiB", name, maxJSONFile>>20)
	}
	if err := json.Unmarshal(raw, new(map[string]jsontext.Value)); err != nil {
		return nil, fmt.Errorf("%s is not a JSON object: %w", name, err)
	}
	return raw, nil
}

type boardPutCmd struct {
	givenRules
	Replace bool `env:"LAUREL_BOARD_REPLACE" help:"Return each rule that is left out to its default, also on a board that exists."`
}

func (*boardPutCmd) Help() string {
	return "A rule that is left out takes its default. If that would change a board that exists, nothing is done without " +
		"--replace. To change one rule, use `laurel board set`."
}

func (c *boardPutCmd) Run(ctx context.Context, s *streams) error {
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	given, err := c.asJSON(s)
	if err != nil {
		return err
	}
	// The server's own reader refuses what a person would not mean, such as an unknown rule or a capacity of 0.
	next, err := wire.DecodeRules(given, c.Board)
	if err != nil {
		return err
	}
	var reset []string
	info, _, err := board.PutIf(ctx, next, func(current *laurel.BoardInfo) bool {
		if current != nil && !c.Replace {
			reset = resetRules(fieldsOf(current.Rules), fieldsOf(rules.WithDefaults(next)), fieldsOf(jsontext.Value(given)))
		}
		return len(reset) == 0
	})
	if len(reset) > 0 {
		return fmt.Errorf("board %q exists, and this would reset its %s; change only the rules that you name with `laurel board set`, "+
			"or add --replace", c.Board, strings.Join(reset, ", "))
	}
	if err != nil {
		return err
	}
	return printJSON(s.out, info)
}

// resetRules names the rules, and the parts of rules, that would change without having been given.
func resetRules(current, next, given map[string]jsontext.Value) (names []string) {
	for name, was := range current {
		value, isGiven := given[name]
		becomes, remains := next[name]
		switch {
		case !isGiven && (!remains || !jsonpatch.Equal(was, becomes)):
			names = append(names, name)
		case value.Kind() == '{':
			for _, part := range resetRules(fieldsOf(was), fieldsOf(next[name]), fieldsOf(value)) {
				names = append(names, name+"."+part)
			}
		}
	}
	slices.Sort(names)
	return names
}

// fieldsOf returns the fields that a value has in JSON, and none unless it is an object there.
func fieldsOf(value any) (fields map[string]jsontext.Value) {
	if text, err := wire.Marshal(value); err == nil {
		_ = json.Unmarshal(text, &fields)
	}
	return fields
}

type boardSetCmd struct {
	givenRules
	Unset   []string `env:"LAUREL_BOARD_UNSET" placeholder:"RULE" help:"Return these rules to their defaults, such as log or max-score."`
	Rebuild bool     `env:"LAUREL_BOARD_REBUILD" help:"Also change locked rules, such as order, and rank the entries anew. Writes wait meanwhile."`
}

func (c *boardSetCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	patch, err := c.patch(s)
	if err != nil {
		return err
	}
	change, err := wire.DecodeRulesPatch(patch, c.Board)
	if err != nil {
		return err
	}
	update := api.Board(c.Board).Update
	if c.Rebuild {
		update = api.Board(c.Board).Rebuild
	}
	info, err := update(ctx, change)
	if err != nil {
		return err
	}
	return printJSON(s.out, info)
}

// patch returns the change as a JSON merge patch.
func (c *boardSetCmd) patch(s *streams) ([]byte, error) {
	given, err := c.asJSON(s)
	if err != nil {
		return nil, err
	}
	fields := fieldsOf(jsontext.Value(given))
	for _, flag := range trimmed(c.Unset) {
		rule := strings.ReplaceAll(flag, "-", "_")
		if value, isGiven := fields[rule]; isGiven && value.Kind() != 'n' {
			return nil, usageError(fmt.Sprintf("%s is both given and in --unset; choose one", rule))
		}
		fields[rule] = jsontext.Value("null")
	}
	if len(fields) == 0 {
		return nil, usageError("name a rule to change, such as --title, or one to --unset\nSee `laurel board set --help`.")
	}
	return json.Marshal(fields)
}
