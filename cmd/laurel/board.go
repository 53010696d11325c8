package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const maxRulesFile = 4 << 20 // bytes; the server takes no larger body

type boardCmd struct {
	Put    boardPutCmd    `cmd:"" help:"Create a board, or replace its rules."`
	Get    boardGetCmd    `cmd:"" help:"Print a board's rules as JSON."`
	List   boardListCmd   `cmd:"" help:"List the boards."`
	Delete boardDeleteCmd `cmd:"" help:"Delete a board with all of its scores."`
}

type boardPutCmd struct {
	Board string `arg:"" help:"Id of the board."`
	File  string `arg:"" optional:"" help:"The rules as JSON; - is standard input. Flags override it."`
	remote
	Rules ruleFlags `embed:"" group:"Rules" envprefix:"LAUREL_BOARD_"`
}

func (*boardPutCmd) Help() string {
	return "A rule that is left out takes its default, also on a board that exists. To change one rule, edit what " +
		"`laurel board get` prints and put that."
}

func (c *boardPutCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	rules, err := json.Marshal(c.Rules, json.OmitZeroStructFields(true))
	if err != nil {
		return err
	}
	if c.File != "" {
		fromFile, err := readRulesFile(c.File, s)
		if err != nil {
			return err
		}
		if rules, err = jsonpatch.MergePatch(fromFile, rules); err != nil {
			return err
		}
	}
	// The server's own reader refuses what a person would not mean, such as an unknown rule or a capacity of 0.
	decoded, err := wire.DecodeRules(rules, c.Board)
	if err != nil {
		return err
	}
	info, _, err := api.Board(c.Board).Put(ctx, decoded)
	if err != nil {
		return err
	}
	return printJSON(s.out, info)
}

func readRulesFile(name string, s *streams) ([]byte, error) {
	file, err := openInput(name, s)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxRulesFile+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxRulesFile {
		return nil, fmt.Errorf("%s is too large for a board's rules; the limit is %d MiB", name, maxRulesFile>>20)
	}
	if err := json.Unmarshal(raw, new(map[string]jsontext.Value)); err != nil {
		return nil, fmt.Errorf("%s is not a JSON object: %w", name, err)
	}
	return raw, nil
}

// openInput opens a file, or standard input for "-".
func openInput(name string, s *streams) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(s.in), nil
	}
	return os.Open(name)
}

type boardGetCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote
	JSON bool `hidden:""` // the output is always JSON, but a script may ask for it
}

func (c *boardGetCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	info, err := api.Board(c.Board).Info(ctx)
	if err != nil {
		return err
	}
	return printJSON(s.out, info)
}

type boardListCmd struct {
	remote
	Prefix string `env:"LAUREL_LIST_PREFIX" placeholder:"TEXT" help:"Only the boards whose id begins so."`
	JSON   bool   `help:"Print all of their rules as JSON in place of a table."`
}

func (c *boardListCmd) Run(ctx context.Context, s *streams) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	var boards []laurel.BoardInfo
	for board, err := range api.AllBoards(ctx, c.Prefix) {
		if err != nil {
			return err
		}
		boards = append(boards, board)
	}
	switch {
	case c.JSON:
		return printJSON(s.out, map[string]any{"boards": boards})
	case len(boards) == 0 && c.Prefix == "":
		fmt.Fprintln(s.err, "There are no boards yet. Make one with `laurel board put BOARD`.")
	}
	return printTable(s.out, boards, []tableColumn[laurel.BoardInfo]{
		{"BOARD", false, func(b laurel.BoardInfo) string { return b.ID }},
		{"TITLE", false, func(b laurel.BoardInfo) string { return b.Title }},
		{"OPERATOR", false, func(b laurel.BoardInfo) string { return string(b.Operator) }},
		{"ORDER", false, func(b laurel.BoardInfo) string { return string(b.Order) }},
		{"TYPE", false, func(b laurel.BoardInfo) string { return string(b.Type) }},
		{"PERIODS", false, func(b laurel.BoardInfo) string { return commaList(b.Periods) }},
		{"SEGMENTS", false, func(b laurel.BoardInfo) string { return commaList(b.Segments) }},
	})
}

func commaList[T ~string](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ",")
}

type boardDeleteCmd struct {
	Board string `arg:"" help:"Id of the board."`
	remote
}

func (c *boardDeleteCmd) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	return api.Board(c.Board).Delete(ctx)
}
