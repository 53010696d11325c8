// This program uses the client that oapi-codegen makes, with its default settings, from a server's description.
// scripts/check-generated writes that client beside it, and gives it the server's address.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
)

const (
	board = "go"
	score = "9007199254740993" // 2^53 + 1, which no float holds
)

func main() {
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
	fmt.Println("The generated Go client made a board, patched it, and read back", score)
}

func run(ctx context.Context, address string) error {
	api, err := NewClientWithResponses(address)
	if err != nil {
		return err
	}

	made, err := api.PutBoardWithResponse(ctx, board, nil, Rules{Periods: &[]string{"day", "week"}, Rollup: new(true)})
	if err != nil {
		return err
	}
	if made.JSON201 == nil {
		return fmt.Errorf("making a board: %s", made.Body)
	}

	patched, err := api.PatchBoardWithApplicationMergePatchPlusJSONBodyWithResponse(ctx, board, nil, RulesPatch{Title: new("Go")})
	if err != nil {
		return err
	}
	if patched.JSON200 == nil || *patched.JSON200.Title != "Go" || !patched.JSON200.Rollup {
		return fmt.Errorf("changing only its title: %s", patched.Body)
	}

	submitted, err := api.SubmitScoreWithResponse(ctx, board, nil, Submission{Member: new("a/b"), Score: score})
	if err != nil {
		return err
	}
	if submitted.JSON200 == nil {
		return fmt.Errorf("submitting: %s", submitted.Body)
	}

	period := submitted.JSON200.Results[0].Period.Id // in case the day ends meanwhile
	read, err := api.GetEntryWithResponse(ctx, board, "a/b", &GetEntryParams{Period: &period})
	if err != nil {
		return err
	}
	if read.JSON200 == nil || read.JSON200.Score != score {
		return fmt.Errorf("reading %s back: %s", score, read.Body)
	}
	return nil
}
