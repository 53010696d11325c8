package plan_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

// derivedRankings are rules under which some rankings are worked out from others. All have the segment name "s".
var derivedRankings = map[string]string{
	"rollup":            rolledUp,
	"rollup of floats":  rolledUp + `, "type": "float"`,
	"total":             `"periods": ["day"], "total_of": "s", "operator": "latest"`,
	"teams":             `"periods": ["day"], "teams": {"s": {"best": 2}}, "movement": "hour"`,
	"window of sums":    lastThreeDays + `, "operator": "sum", "teams": {"s": {}}`,
	"window of bests":   lastThreeDays + `, "segments_per_member": 2`,
	"window of totals":  lastThreeDays + `, "total_of": "s"`,
	"window of rollups": lastThreeDays + `, "rollup": true`,
}

var players = []string{"ana", "bo", "cy"}

func TestDerivedRankingsStayEqualToTheirPartsThroughAnyChanges(t *testing.T) {
	for name, given := range derivedRankings {
		t.Run(name, func(t *testing.T) {
			b, dice := newBoard(t, given+`, "segments": ["s"], `+logged), rand.New(rand.NewPCG(1, 2))
			b.turnWindows(true)
			for step := range 100 {
				changeAtRandom(b, dice, step)
				if step%10 == 9 && b.repair(players...) > 0 {
					t.Fatalf("by step %d an entry differs from its parts", step)
				}
			}
		})
	}
}

func changeAtRandom(b *board, dice *rand.Rand, step int) {
	member, segment := players[dice.IntN(len(players))], fmt.Sprint("s:", dice.IntN(2))
	score := fmt.Sprint(member, " ", dice.IntN(9)-2)
	switch dice.IntN(12) {
	case 0:
		b.advance(13 * time.Hour)
		b.turnWindows(dice.IntN(2) == 0, players...)
	case 1:
		b.setBan(member, dice.IntN(2) == 0)
	case 2:
		b.remove(member, plan.Removal{Segment: []string{"", segment}[dice.IntN(2)]})
	case 3, 4:
		b.void(member, fmt.Sprint(step-1), fmt.Sprint(step-2), fmt.Sprint(dice.IntN(step+1)))
	case 5:
		if err := b.tryCorrect("day "+segment, score); !errors.Is(err, laureltype.ErrEntryNotFound) {
			succeed(b.t, err)
		}
	default:
		data := []string{`"data": {}`, `"data": {"v":1}`, `"only_existing": false`}[dice.IntN(3)]
		b.submit(score, in(segment), data, b.ago(time.Duration(dice.IntN(60))*time.Hour), fmt.Sprintf(`"id": "%d"`, step))
	}
}

func TestVerifyingFindsAndMendsADerivedEntryThatWasLost(t *testing.T) {
	for name, lost := range map[string]string{"rollup": "week", "total": "day", "window of bests": "last:3d"} {
		b := newBoard(t, derivedRankings[name]+`, "segments": ["s"]`)
		b.turnWindows(true)
		b.submit("ana 5", in("s:1"))
		delete(b.stored, cell{b.ranking(lost).Table, b.Codec.Key("ana")})
		equal(t, b.repair("ana"), 1)
		b.shows(lost, "ana 5")
	}
}
