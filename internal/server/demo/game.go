package demo

import (
	"context"
	"strings"

	"github.com/laurelrank/laurel"
)

// AddGame makes the board of the game in examples/game, with a few rivals to beat.
func AddGame(ctx context.Context, db *laurel.DB) error {
	board := db.Board("stack")
	_, _, err := board.Put(ctx, laurel.Rules{
		Title:    "Stack, the example game (simulated rivals)",
		MinScore: laurel.Int(1),
		MaxScore: laurel.Int(500),
		Access:   laurel.Access{Read: laurel.AudiencePublic, Write: laurel.AudiencePlayers},
	})
	if err != nil {
		return err
	}
	for name, score := range map[string]int64{"Crane": 41, "Mason": 29, "Beaver": 22, "Magpie": 15, "Mole": 9, "Snail": 4} {
		rival := "bot-" + strings.ToLower(name)
		if err := db.Member(rival).SetProfile(ctx, laurel.Profile{Name: name + " (bot)"}); err != nil {
			return err
		}
		if _, err := board.Submit(ctx, laurel.Submission{Member: rival, Score: laurel.Int(score)}); err != nil {
			return err
		}
	}
	return nil
}
