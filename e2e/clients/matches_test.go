package clients_test

import "github.com/laurelrank/laurel"

func matchSteps() []step {
	race := laurel.Match{At: noon, Segments: laurel.Segments{"map": {"ice"}}, Sides: []laurel.Side{
		{Members: []string{"ana", odd}, Place: 1}, {Member: "bo", Finished: new(false)},
	}}
	seed := laurel.Match{At: noon.AddDate(0, 0, -1), Adjust: []laurel.Adjustment{{Member: "cy", Score: laurel.Int(30)}}}
	return []step{
		on("m", "Board.Put", laurel.Rules{Segments: []string{"map"}, Matches: &laurel.MatchRules{System: laurel.SystemOpenSkill}}),
		on("m", "Board.PutMatch", odd, race),
		on("m", "Board.PutMatch", "seed", seed),
		on("m", "Board.PutMatch", "none", laurel.Match{}).failing(laurel.ErrInvalid),
		on("m", "Board.Match", odd, laurel.MatchView{}),
		on("m", "Board.Matches", laurel.MatchQuery{Member: odd}),
		on("m", "Board.AllMatches", laurel.MatchQuery{Paging: oneByOne}),
		on("m", "Board.Entries", laurel.PageQuery{View: laurel.View{Matches: true}}),
		on("m", "Board.Entry", "cy", whole),
		on("m", "Board.DeleteMatch", odd),
		on("m", "Board.Match", odd, laurel.MatchView{}).failing(laurel.ErrMatchNotFound),
	}
}
