using System;
using System.Linq;
using System.Threading.Tasks;
using Laurel;
using static Check;
using static Site;

// Every route and parameter that a player may use, against a real server. e2e/clients fails if one is left out.
static class RouteTests
{
    const Include Both = Include.Profile | Include.Likes;

    public static async Task Rankings()
    {
        await PutBoard("r", @"'periods': ['day', 'all'], 'segments': ['city'], 'teams': {'city': {}}, 'tiebreaks': [{'name': 'lives'}],
            'tiers': [{'name': 'gold', 'rank': 2}]");
        var laurel = await NewGuest("Ana");
        var (board, me) = (laurel.Board("r"), laurel.Me.Id);
        await Submit("r", "bo", 20, ", 'tiebreaks': {'lives': 0}, 'segments': {'city': 'oslo'}");
        await Submit("r", "cy", 10, ", 'tiebreaks': {'lives': 0}, 'segments': {'city': 'lima'}");
        var submission = new Submission(30) { Tiebreaks = { ["lives"] = 3 }, Segments = { ["city"] = new[] { "lima" } } };
        Equal(null, (await board.SubmitAsync(submission, new SubmitQuery { SkipRanks = true })).Results[0].Rank);
        Equal("r", (await laurel.SubmitManyAsync(new[] { ("r", submission) }, new SubmitQuery { SkipRanks = true }))[0].Board);
        Equal("day,all", string.Join(",", (await board.InfoAsync()).Periods));

        Equal(1, await board.LikeAsync("cy", "all"));
        Equal(me, (await board.LikesAsync("cy", new InPeriodQuery { Period = "all", Timezone = "UTC", Limit = 5, Cursor = "" })).Members.Single());

        T Lima<T>() where T : RankingQuery, new() => new() { Period = "all", Segment = "city:lima", Timezone = "UTC" };
        T Shown<T>() where T : ViewQuery, new() => new() { Period = "all", Segment = "city:lima", Timezone = "UTC", Include = Both, LikedBy = me, Compare = "day" };
        T Teams<T>() where T : RankingQuery, new() => new() { By = "city" };

        foreach (var (query, want) in new[]
        {
            (Shown<PageQuery>(), "1 Ana 30, 2 cy 10"),
            (Teams<PageQuery>(), "1 lima 40, 2 oslo 20"),
            (new PageQuery { FromBottom = true, Offset = 1, Limit = 1 }, "2 bo 20"),
            (new PageQuery { Above = 10, Below = 30, Cursor = "" }, "2 bo 20"),
            (new PageQuery { AtLeast = 10, AtMost = 20 }, "2 bo 20, 3 cy 10"),
            (new PageQuery { Tier = "gold", Include = Both }, "1 Ana 30, 2 bo 20"),
        })
        {
            Equal(want, Rows((await board.EntriesAsync(query)).Entries));
            await using var pages = board.LiveAsync(query).GetAsyncEnumerator();
            await pages.MoveNextAsync();
            Equal(want, Rows(pages.Current.Entries));
        }
        var top = await board.EntriesAsync(new PageQuery { Limit = 2, MaxAge = 1 });
        Equal(((Score)3, "gold", TimeSpan.FromDays(1)), (top.Entries[0].Tiebreaks["lives"], top.Entries[0].Tier, top.Period.EndsAt - top.Period.StartsAt));
        Equal("3 cy 10", Rows((await board.EntriesAsync(new PageQuery { Cursor = top.NextCursor })).Entries));

        var cy = await board.EntryAsync("cy", Shown<ViewQuery>());
        Equal((2, 2, 100.0, 1, true, 2), (cy.Rank, cy.Total, cy.TopPercent, cy.Likes, cy.Liked, cy.Previous.Rank));
        Equal(2, (await board.EntryAsync("lima", Teams<ViewQuery>())).Members);
        await Fails("entry_not_found", () => board.EntryAsync("nobody"));
        Equal("1 Ana 30, 2 cy 10", Rows((await board.AroundAsync("cy", Shown<AroundQuery>())).Entries));
        Equal(2, (await board.AroundAsync("oslo", Teams<AroundQuery>())).Entries.Count);
        Equal(3, (await board.AroundAsync("cy", new AroundQuery { Radius = 1, Fill = true })).Entries.Count);
        var found = await board.LookupAsync(new[] { "cy", "bo" }, Shown<ViewQuery>());
        Equal(("1 cy 10", 2, "bo"), (Rows(found.Entries), found.Entries[0].OverallRank, found.Missing.Single()));
        Equal("1 oslo 20", Rows((await board.LookupAsync(new[] { "oslo" }, Teams<ViewQuery>())).Entries));
        Equal("Ana", (await board.FriendsAsync(Shown<FriendsQuery>())).Me.Profile.Name);

        Equal(2, (await board.RankOfAsync(15, Lima<RankingQuery>())).Rank);
        Equal(1, (await board.RankOfAsync(41, Teams<RankingQuery>())).Rank);
        Equal(10, (await board.StatsAsync(Lima<StatsQuery>())).Worst);
        Equal(2, (await board.StatsAsync(new StatsQuery { By = "city", Buckets = 1 })).Histogram.Single().Count);
        Equal(10, (await board.TiersAsync(Lima<RankingQuery>())).Tiers.Single().Cutoff);
        Equal(2, (await board.TiersAsync(Teams<RankingQuery>())).Total);

        var days = await board.PeriodsAsync(new PeriodsQuery { Kind = "day", Segment = "city:lima", Limit = 1, Cursor = "" });
        Equal(top.Period.Id, days.Items.Single().Id);
        var past = await board.HistoryAsync(me, new HistoryQuery { Kind = "day", Segment = "city:lima", Include = Both, LikedBy = me, Limit = 1, Cursor = "" });
        Equal(("1 Ana 30", top.Period.Id), (Rows(past.Items), past.Items[0].Period.Id));
        Equal("1 lima 40", Rows((await board.HistoryAsync("lima", new HistoryQuery { By = "city" })).Items));
        var segments = await board.SegmentsAsync(new InPeriodQuery { Period = "all", Timezone = "UTC", Limit = 1, Cursor = "" });
        Equal(("city:lima", 2, true), (segments.Items.Single().Segment, segments.Items[0].Total, segments.NextCursor != null));
        var rankings = await board.RankingsAsync("cy", new RankingsQuery { Period = "all", Timezone = "UTC", Include = Both, LikedBy = me, Limit = 9, Cursor = "" });
        Equal(("3 cy 10, 2 cy 10", "city:lima"), (Rows(rankings.Items), rankings.Items[1].Segment));
        var everywhere = await laurel.Member("cy").EntriesAsync(
            new MemberEntriesQuery { Boards = new[] { "r", "none" }, Period = "all", Timezone = "UTC", Include = Both, LikedBy = me, Limit = 9, Cursor = "" });
        Equal(("r", true), (everywhere.Items.Single().Board, everywhere.Items[0].Liked));
        Equal(0, (await laurel.Me.EntriesAsync(new MemberEntriesQuery { Prefix = "none" })).Items.Count);
        Equal(0, await board.UnlikeAsync("cy", "all"));
    }

    public static async Task FriendsAreByConsent()
    {
        await PutBoard("f");
        var (ana, bo) = (await NewGuest(), await NewGuest());
        await ana.Board("f").SubmitAsync(1);
        await bo.Board("f").SubmitAsync(2);
        await ana.Me.AddFriendAsync(bo.Me.Id);
        Equal((false, ana.Me.Id), (await ana.Me.HasFriendAsync(bo.Me.Id), (await bo.Me.FriendsAsync()).Requests.Single()));
        await bo.Me.AddFriendAsync(ana.Me.Id);
        Equal((true, ana.Me.Id), (await ana.Me.HasFriendAsync(bo.Me.Id), (await bo.Me.FriendsAsync()).Friends.Single()));
        Equal(2, (await ana.Board("f").FriendsAsync(new FriendsQuery { Limit = 1 })).Me.Rank);
        await bo.Me.RemoveFriendAsync(ana.Me.Id);
        Equal(false, await ana.Me.HasFriendAsync(bo.Me.Id));
    }

    public static async Task Leagues()
    {
        await PutBoard("l", "'periods': ['day'], 'leagues': {'size': 2, 'divisions': [{'name': 'low', 'promote': 1}, {'name': 'high', 'demote': 1}]}");
        var laurel = await NewGuest("Ana");
        await laurel.Board("l").SubmitAsync(5);
        var league = await laurel.Board("l").LeagueAsync(Both, laurel.Me.Id);
        Equal(("low", "1 Ana 5", "promote"), (league.Division, Rows(league.Group.Entries), league.Group.Entries[0].Zone));
    }

    public static async Task Tournaments()
    {
        await PutBoard("t", "'periods': ['day'], 'tournament': {'attempts': 2, 'join': true}");
        var laurel = await NewGuest();
        var board = laurel.Board("t");
        await Fails("not_entered", () => board.SubmitAsync(1));
        Equal(2, (await board.JoinAsync("day")).AttemptsLeft);
        Equal(1, (await board.SubmitAsync(1)).AttemptsLeft);
        Equal(1, (await board.EntrantAsync(laurel.Me.Id, "day")).AttemptsLeft);
        Equal(laurel.Me.Id, (await board.EntrantsAsync(new EntrantsQuery { Period = "day", Limit = 1, Cursor = "" })).Entrants.Single().Member);
        await board.LeaveAsync("day");
        Equal(0, (await board.EntrantsAsync()).Total);
    }

    public static async Task Finals()
    {
        await PutBoard("cup", "'periods': ['day'], 'close_after': '1m', 'tiers': [{'name': 'gold', 'rank': 1}]");
        var laurel = await NewGuest("Ana");
        var day = (await laurel.Board("cup").SubmitAsync(5)).Results[0].Period.Id;
        await Advance("48h");
        await AsAdmin("PUT", "/v1/boards/cup/finals/" + day);
        var finals = await laurel.Board("cup").FinalsAsync(day, new FinalsQuery { Tier = "gold", Include = Include.Profile, Limit = 1, Cursor = "" });
        Equal("1 Ana 5", Rows(finals.Entries));
        var own = (await laurel.Me.FinalsAsync(new MemberFinalsQuery { Unclaimed = true, Prefix = "cup", Limit = 1, Cursor = "" })).Items.Single();
        Equal(("cup", day, "gold", (DateTimeOffset?)null), (own.Board, own.Period.Id, own.Tier, own.ClaimedAt));
    }

    public static async Task ThosePassed()
    {
        await PutBoard("p");
        await Submit("p", "bo", 20);
        await Submit("p", "cy", 10);
        var laurel = await LaurelClient.GuestAsync(Url + "/counted", NewStore(), options: Options); // a lost reply could not tell
        var one = new SubmitQuery { Passed = 1 };
        await laurel.Board("p").SubmitAsync(1);
        Equal("cy", (await laurel.Board("p").SubmitAsync(new Submission(15), one)).Results[0].Passed.Single());
        Equal("bo", (await laurel.SubmitManyAsync(new[] { ("p", new Submission(25)) }, one))[0].Results[0].Passed.Single());
    }

    public static async Task Matches()
    {
        await AsAdmin("PUT", "/v1/boards/m", "{'access': {'read': 'players'}, 'matches': {'system': 'elo'}}");
        await AsAdmin("PUT", "/v1/boards/m/matches/1", "{'sides': [{'member': 'ana', 'score': 2}, {'members': ['bo', 'cy'], 'score': 1}]}");
        var board = (await NewGuest()).Board("m");
        var match = await board.MatchAsync("1");
        Equal(("ana bo+cy", (Score)16), (string.Join(" ", match.Sides.Select(side => string.Join("+", side.Members))), match.Results[0].Change));
        Equal("1", (await board.MatchesAsync(new MatchesQuery { Member = "bo", Limit = 1, Cursor = "" })).Items.Single().Id);
        var ana = await board.EntryAsync("ana", new ViewQuery { Include = Include.Matches });
        Equal((1, (Score)1516, match.At), (ana.Record.Won, ana.Matches.Single().Score, ana.Matches[0].At));
    }
}
