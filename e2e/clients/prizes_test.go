package clients_test

import (
	"time"

	"github.com/laurelrank/laurel"
)

func prizeSteps() []step {
	const season = "season:one"
	ending := func(end time.Time) laurel.Rules {
		return laurel.Rules{
			Operator: laurel.OperatorSum, Counter: true, Tournament: &laurel.Tournament{Attempts: 2, Join: true, Limit: 2},
			Periods: []laurel.PeriodKind{"season"}, Seasons: []laurel.Season{{Name: "one", StartsAt: noon.Add(-time.Hour), EndsAt: end}},
			CloseAfter: new(laurel.Duration(0)), Tiers: []laurel.Tier{{Name: "gold", Rank: 1}},
		}
	}
	reading := laurel.Submission{Member: odd, Score: laurel.Int(7), Source: "watch", Passed: 2}
	return []step{
		on("t", "Board.Put", ending(noon.Add(time.Hour))),
		on("t", "Board.Submit", reading).failing(laurel.ErrNotEntered),
		on("t", "Board.Join", odd, laurel.Joining{Period: season, ExtraAttempts: new(1)}),
		on("t", "Board.Join", "ana", laurel.Joining{}),
		on("t", "Board.Join", "bo", laurel.Joining{}).failing(laurel.ErrFull),
		on("t", "Board.Submit", reading),
		on("t", "Board.Submit", score("ana", 1)),
		on("t", "Board.Entrant", odd, ""),
		on("t", "Board.Entrants", season, oneByOne),
		on("t", "Board.Leave", "ana", season),
		on("t", "Board.AllEntrants", ""),
		on("t", "Board.MakeFinals", season).failing(laurel.ErrPeriodOpen),
		on("t", "Board.Put", ending(noon)),
		on("t", "Board.Finals", season, laurel.FinalsQuery{}).failing(laurel.ErrFinalsNotFound),
		on("t", "Board.MakeFinals", season),
		on("t", "Board.Claim", season, odd, ownID),
		on("t", "Board.Claim", season, odd, "other").failing(laurel.ErrAlreadyClaimed),
		on("t", "Board.Finals", season, laurel.FinalsQuery{Tier: "gold", Profiles: true}),
		on("t", "Board.AllFinals", season, laurel.FinalsQuery{Paging: oneByOne}),
		on(odd, "Member.Finals", laurel.MemberFinalsQuery{Prefix: "t"}),
		on("ana", "Member.AllFinals", laurel.MemberFinalsQuery{Unclaimed: true}),
	}
}
