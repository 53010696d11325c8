package clients_test

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	ownID = "match-81"
	odd   = "a/b?c #%é\ufffd" // a member who needs escaping
)

var (
	whole    = laurel.View{}
	oneByOne = laurel.Paging{Limit: 1}
	errMine  = errors.New("the caller's own")
)

func score(member string, points int64) laurel.Submission {
	return laurel.Submission{Member: member, Score: laurel.Int(points)}
}

func inClan(clan string, s laurel.Submission) laurel.Submission {
	s.Segments = laurel.Segments{"clan": {clan}}
	return s
}

// suite is what the library and the Go client must answer alike.
func suite(defaults laurel.Rules) []step {
	return slices.Concat(ruleSteps(defaults), writeSteps(), memberSteps(), readSteps(), listSteps(), undoSteps(), leagueSteps(), matchSteps(), prizeSteps(), []step{
		on("b", "Board.ID"),
		on("", "DB.Ping"),
		on("", "DB.Backup", io.Discard),
		on("", "DB.Close"),
	})
}

func ruleSteps(defaults laurel.Rules) []step {
	isNew := func(current *laurel.BoardInfo) bool { return current == nil }
	return []step{
		on("r", "Board.Info").failing(laurel.ErrBoardNotFound),
		on("r", "Board.Update", func(*laurel.Rules) error { return nil }).failing(laurel.ErrBoardNotFound),
		on("r", "Board.PutIf", defaults, isNew),
		on("r", "Board.PutIf", defaults, isNew).failing(laurel.ErrPreconditionFailed),
		on("r", "Board.Put", laurel.Rules{Title: "<&>", Capacity: 5, MinScore: laurel.Int(-1<<53 - 1), Periods: []laurel.PeriodKind{}}),
		on("r", "Board.Update", func(rules *laurel.Rules) error {
			rules.Title, rules.Capacity, rules.Access.Read = rules.Title+"!", 0, laurel.AudiencePublic
			return nil
		}),
		on("r", "Board.Update", func(*laurel.Rules) error { return errMine }).failing(errMine),
		on("r", "Board.Put", laurel.Rules{Order: laurel.OrderAsc}).failing(laurel.ErrRuleLocked),
		on("r", "Board.Rebuild", func(rules *laurel.Rules) error {
			rules.Order = laurel.OrderAsc
			return nil
		}),
		on("r", "Board.Put", laurel.Rules{RateLimit: &laurel.RateLimit{Count: -1}}).failing(laurel.ErrInvalid),
		on("r", "Board.Info"),
		on("r", "Board.Delete"),
		on("no id", "Board.Put", laurel.Rules{}).failing(laurel.ErrInvalid),
	}
}

// writeSteps fill the boards b and capped.
func writeSteps() []step {
	full := inClan("owls", score(odd, 1<<53+1))
	full.At, full.Data, full.ID = noon.AddDate(0, 0, -1).In(time.FixedZone("", 3601)), []byte(`{"html":"<b>","n":1.50}`), ownID
	quiet := score("cy", 10)
	quiet.SkipRanks = true
	imported := laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Digest: "f", Rows: 2, State: laurel.ImportComplete}, Scores: []laurel.Submission{
		{Member: "di", Score: laurel.Int(1), ID: "1"},
	}}
	return []step{
		on("b", "Board.Put", laurel.Rules{
			Operator: laurel.OperatorSum, Periods: []laurel.PeriodKind{"day", "all"}, Segments: []string{"clan"}, Log: laurel.Duration(time.Hour),
			Teams: map[string]laurel.Team{"clan": {}}, Tiers: []laurel.Tier{{Name: "gold", Rank: 1}, {Name: "rest"}},
		}),
		on("capped", "Board.Put", laurel.Rules{MaxScore: laurel.Int(100), RateLimit: &laurel.RateLimit{Count: 1, Per: laurel.Duration(time.Hour)}}),
		on("b", "Board.Submit", full),
		on("b", "Board.Submit", full),
		on("b", "Board.Submit", inClan("owls", score(odd, 5))),
		on("b", "Board.Submit", quiet),
		on("b", "Board.SubmitBatch", []laurel.Submission{
			inClan("owls", score("ana", 30)), score("\xff", 1), {Member: "bo", Score: laurel.Int(1), Data: []byte("{")}, {}, inClan("foxes", score("bo", 20)),
		}),
		on("b", "Board.SubmitBatch", []laurel.Submission(nil)),
		on("capped", "Board.SubmitImport", laurel.ImportBatch{ImportInfo: imported.ImportInfo, Scores: imported.Scores, DryRun: true}),
		on("capped", "Board.SubmitImport", laurel.ImportBatch{ImportInfo: imported.ImportInfo}),
		on("capped", "Board.SubmitImport", imported),
		on("capped", "Board.Imports", oneByOne),
		on("", "DB.SubmitMany", []laurel.BoardSubmission{
			{Board: "b", Submission: quiet}, {Board: "capped", Submission: score("ana", 1)}, {Board: "capped", Submission: score("ana", 2)},
		}),
		on("", "DB.SubmitMany", []laurel.BoardSubmission{{Board: "none", Submission: quiet}}).failing(laurel.ErrBoardNotFound),
		on("b", "Board.Submit", laurel.Submission{Member: "ana"}).failing(laurel.ErrInvalid),
		on("b", "Board.Submit", laurel.Submission{Member: "ana", Score: laurel.Text("1.5")}).failing(laurel.ErrInvalid),
		on("b", "Board.Submit", score("\xff", 1)).failing(laurel.ErrInvalid),
		on("capped", "Board.Submit", score("bo", 101)).failing(laurel.ErrOutOfRange),
		on("capped", "Board.Submit", score("ana", 3)).failing(laurel.ErrRateLimited),
	}
}

func memberSteps() []step {
	return []step{
		on("ana", "Member.Profile").failing(laurel.ErrMemberNotFound),
		on("ana", "Member.SetProfile", laurel.Profile{Name: "Ana", URL: "https://example.com", Data: []byte(`{"a":{"b":1,"c":2},"n":9007199254740993}`)}),
		on("ana", "Member.UpdateProfile", func(p *laurel.Profile) error {
			p.Name, p.URL, p.Data = p.Name+" Kim", "", []byte(`{"a":{"b":1},"n":9007199254740995}`)
			return nil
		}),
		on("bo", "Member.UpdateProfile", func(p *laurel.Profile) error {
			p.Name = "Bo Kimura"
			return nil
		}),
		on("ana", "Member.Profile"),
		on("", "DB.SearchMembers", "kim", oneByOne),
		on("", "DB.AllMembers", "kim"),
		on("bo", "Member.SetFriends", []string(nil)),
		on("bo", "Member.AddFriend", odd),
		on("ana", "Member.SetFriends", []string{"di", odd, "bo", "cy", "bo"}),
		on("ana", "Member.RemoveFriend", "cy"),
		on("ana", "Member.Friends"),
		on("ana", "Member.HasFriend", odd),
		on("ana", "Member.HasFriend", "cy"),
		on("ana", "Member.MutualFriends", "bo"),
		on("ana", "Member.MutualFriends", "").failing(laurel.ErrInvalid),
		on("b", "Board.Like", "ana", odd, ""),
		on("b", "Board.Like", "ana", "bo", ""),
		on("b", "Board.Like", "ana", "cy", "all"),
		on("b", "Board.Unlike", "ana", "cy", "all"),
	}
}

func readSteps() []step {
	rich := laurel.View{Compare: "day-1", Profiles: true, Likes: true, LikedBy: "bo", Timezone: "Europe/Oslo"}
	return []step{
		on("b", "Board.Entries", laurel.PageQuery{View: rich}),
		on("b", "Board.Entries", laurel.PageQuery{Limit: 1, Offset: 1, FromBottom: true, GT: laurel.Int(0), LTE: laurel.Text("1e+3")}),
		on("b", "Board.Entries", laurel.PageQuery{View: laurel.View{By: "clan"}, Tier: "rest"}),
		on("b", "Board.Entries", laurel.PageQuery{Limit: 1001}).failing(laurel.ErrInvalid),
		on("b", "Board.All", laurel.View{Period: "all"}),
		on("b", "Board.All", laurel.View{Segment: "clan:owls", Profiles: true}),
		on("b", "Board.All", laurel.View{By: "clan"}),
		on("none", "Board.All", whole).failing(laurel.ErrBoardNotFound),
		on("b", "Board.Entry", odd, laurel.View{Period: "all", Segment: "clan:owls"}),
		on("b", "Board.Entry", "nobody", whole).failing(laurel.ErrEntryNotFound),
		on("b", "Board.Around", "bo", laurel.AroundQuery{}),
		on("b", "Board.Around", "ana", laurel.AroundQuery{View: rich, Radius: 1, Fill: true}),
		on("b", "Board.Friends", "ana", laurel.FriendsQuery{View: rich, Limit: 2}),
		on("b", "Board.Lookup", []string{"cy", "nobody", odd}, rich),
		on("b", "Board.Lookup", []string(nil), whole),
		on("b", "Board.RankOf", laurel.Int(25), rich),
		on("b", "Board.Stats", 0, rich),
		on("b", "Board.Tiers", laurel.View{By: "clan"}),
	}
}

func listSteps() []step {
	return []step{
		on("", "DB.Boards", oneByOne),
		on("", "DB.BoardsWithPrefix", "c", laurel.Paging{}),
		on("", "DB.AllBoards", ""),
		on("b", "Board.AllEntries", laurel.PageQuery{Limit: 1, Offset: 1}),
		on("none", "Board.AllEntries", laurel.PageQuery{}).failing(laurel.ErrBoardNotFound),
		on("b", "Board.History", odd, laurel.HistoryQuery{Paging: oneByOne, Segment: "clan:owls", Likes: true}),
		on("b", "Board.AllHistory", odd, laurel.HistoryQuery{Paging: oneByOne}),
		on("b", "Board.Rankings", "ana", laurel.RankingsQuery{Profiles: true}),
		on("b", "Board.AllRankings", "ana", laurel.RankingsQuery{Paging: oneByOne}),
		on("ana", "Member.Entries", laurel.MemberEntriesQuery{Boards: []string{"capped", "b"}, Period: "all"}),
		on("ana", "Member.AllEntries", laurel.MemberEntriesQuery{Paging: oneByOne}),
		on("b", "Board.Periods", "day", "clan:owls", oneByOne),
		on("b", "Board.AllPeriods", "", ""),
		on("b", "Board.Segments", "all", oneByOne),
		on("b", "Board.AllSegments", ""),
		on("b", "Board.Likes", "ana", "", oneByOne),
		on("b", "Board.AllLikes", "ana", ""),
		on("b", "Board.Log", odd, oneByOne),
		on("b", "Board.AllLog", odd),
	}
}

func undoSteps() []step {
	everything := on("b", "Board.Entries", laurel.PageQuery{View: laurel.View{Period: "all"}})
	return []step{
		on("b", "Board.Ban", odd),
		on("bo", "Member.Ban"),
		on("b", "Board.BanWith", odd, laurel.BanTerms{Reason: "<spam>", Until: noon.Add(time.Hour)}),
		on("bo", "Member.BanWith", laurel.BanTerms{Reason: "spam"}),
		on("bo", "Member.BanWith", laurel.BanTerms{Until: noon}).failing(laurel.ErrInvalid),
		on("b", "Board.BanDetails", oneByOne), on("", "DB.BanDetails", oneByOne), on("bo", "Member.FriendRequests"),
		on("b", "Board.Bans", laurel.Paging{}), on("b", "Board.AllBans"),
		on("", "DB.Bans", laurel.Paging{}), on("", "DB.AllBans"),
		on("b", "Board.Rankings", odd, laurel.RankingsQuery{}),
		on("b", "Board.Rankings", odd, laurel.RankingsQuery{HideBanned: true}),
		on("b", "Board.Unban", odd),
		on("bo", "Member.Unban"),
		on("b", "Board.Void", odd, laurel.VoidQuery{IDs: []string{ownID}}),
		on("b", "Board.Void", odd, laurel.VoidQuery{}).failing(laurel.ErrInvalid),
		on("b", "Board.Correct", "cy", laurel.Correction{Score: laurel.Int(99)}, laurel.View{Period: "all"}),
		on("b", "Board.Remove", "ana", laurel.Scope{Segment: "clan:owls"}),
		on("bo", "Member.Erase"),
		on("b", "Board.Clear", laurel.Scope{Period: "day"}),
		everything,
		on("b", "Board.Pop", laurel.PopQuery{View: laurel.View{Period: "all", Profiles: true}, Offset: 1, FromBottom: true}),
		everything,
	}
}

func leagueSteps() []step {
	leagues := &laurel.Leagues{Divisions: []laurel.Division{{Name: "bronze", Promote: 1}, {Name: "gold"}}}
	return []step{
		on("l", "Board.Put", laurel.Rules{Periods: []laurel.PeriodKind{"week"}, Leagues: leagues}),
		on("l", "Board.SetDivision", "ana", "gold"),
		on("l", "Board.Submit", score("ana", 1)),
		on("l", "Board.League", "ana", laurel.LeagueQuery{Profiles: true}),
	}
}
