package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/laurelrank/laurel"
)

type boardCmd struct {
	Put    boardPutCmd    `cmd:"" help:"Create a board, or replace its rules."`
	Set    boardSetCmd    `cmd:"" help:"Change some of a board's rules, and leave the others."`
	Get    boardGetCmd    `cmd:"" help:"Print a board's rules as JSON."`
	List   boardListCmd   `cmd:"" help:"List the boards."`
	Delete boardDeleteCmd `cmd:"" help:"Delete a board with all of its scores."`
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
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	info, err := board.Info(ctx)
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
	board, err := c.board(c.Board)
	if err != nil {
		return err
	}
	return board.Delete(ctx)
}
