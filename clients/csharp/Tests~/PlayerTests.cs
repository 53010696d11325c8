using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Laurel;
using UnityEngine;
using static Check;
using static Site;

// What rests on the transport: guests, scores and live pages, against a real server.
static class PlayerTests
{
    public static async Task TheGuidesExampleRuns()
    {
        await PutBoard("arcade", "'operator': 'sum'");
        var store = NewStore();
        var thread = Thread.CurrentThread;
        foreach (var want in new[] { "1. Zoë 1500", "1. Zoë 3000" })
        {
            var closed = new CancellationTokenSource();
            await Throws<OperationCanceledException>(() => Arcade.ShowAsync(LossyUrl, store, "Zoë", 1500, table =>
            {
                Equal(thread, Thread.CurrentThread);
                if (table == want) closed.Cancel();
            }, closed.Token));
        }
    }

    public static async Task AGuestIsMadeOnceAndAgainOnlyAfterErasure()
    {
        var store = InUnity ? new PlayerPrefsGuestStore() : NewStore();
        Task<LaurelClient> SignIn(string name) => LaurelClient.GuestAsync(LossyUrl + "/", store, name, Options);
        var atOnce = await Task.WhenAll(SignIn("Ana"), SignIn("Ana"));
        var later = await SignIn("Bo");
        Equal((later.Me.Id, later.Me.Id, "Ana"), (atOnce[0].Me.Id, atOnce[1].Me.Id, (await later.Me.ProfileAsync()).Name));

        await later.Me.EraseAsync();
        await Fails("unauthorized", () => later.Me.SetNameAsync("Ana"));
        Equal("Bo", (await (await SignIn("Bo")).Me.ProfileAsync()).Name);
    }

    public static async Task AnExpiredTokenIsRenewed()
    {
        await PutBoard("renewed");
        var board = (await NewGuest("Ana")).Board("renewed");
        await Advance("2h");
        await board.SubmitAsync(1);
        await Advance("2h");
        await using var pages = board.LiveAsync().GetAsyncEnumerator();
        await pages.MoveNextAsync();
        Equal(1, pages.Current.Total);
    }

    public static async Task EachScoreCountsOnce()
    {
        await PutBoard("once", "'operator': 'sum'");
        var laurel = await NewGuest();
        var board = laurel.Board("once");
        var reused = new Submission((1L << 53) + 1);
        for (var i = 0; i < 4; i++) // one for each of the link's faults
        {
            Equal(false, (await board.SubmitAsync(reused)).Duplicate);
            Equal(false, (await laurel.SubmitManyAsync(new[] { ("once", reused), ("once", reused) })).Any(receipt => receipt.Duplicate));
        }
        var own = new Submission(5) { Id = "game-7", RetryWindow = TimeSpan.FromSeconds(90.5) };
        await board.SubmitAsync(own);
        var again = await board.SubmitAsync(own);
        Equal((true, 12 * ((1L << 53) + 1) + 5), (again.Duplicate, again.Results[0].Score.Value.ToInt64()));
    }

    public static async Task ScoresAreExact()
    {
        var laurel = await NewGuest();
        async Task<Score> Stored(string rules, Score score)
        {
            var id = Guid.NewGuid().ToString();
            await PutBoard(id, rules);
            await laurel.Board(id).SubmitAsync(score);
            return (await laurel.Board(id).EntriesAsync(new PageQuery { AtLeast = score, AtMost = score })).Entries.Single().Score;
        }
        Equal(long.MaxValue, (await Stored("'type': 'integer'", long.MaxValue)).ToInt64());
        Equal(long.MinValue, (await Stored("'type': 'integer'", long.MinValue)).ToInt64());
        Equal(-9223372036.854775807m, (await Stored("'type': 'decimal', 'decimals': 9", -9223372036.854775807m)).ToDecimal());
        Equal(0.1 + 0.2, (await Stored("'type': 'float'", 0.1 + 0.2)).ToDouble());
        Equal(-1.5e300, (await Stored("'type': 'float'", -1.5e300)).ToDouble());
        Equal(TimeSpan.FromTicks(834_570_000), (await Stored("'format': 'time'", Score.FromTime(TimeSpan.FromTicks(834_565_000)))).ToTime());
    }

    public static async Task TextAndDataComeBackAsTheyWere()
    {
        await PutBoard("text");
        const string name = "\"Zoë\" \\ <b>🏆</b>", member = "a/b c?d#%2F+é";
        var deep = "{\"a\":" + new string('[', 1000) + new string(']', 1000) + "}";
        var laurel = await NewGuest(name);
        await laurel.Board("text").SubmitAsync(new Submission(2) { Data = deep });
        await Submit("text", member, 1);
        var page = await new LaurelClient(LossyUrl, Options).Board("text").AroundAsync(member, new AroundQuery { Include = Include.Profile });
        Equal(($"1 {name} 2, 2 {member} 1", deep), (Rows(page.Entries), page.Entries[0].Data));
    }

    public static async Task RefusalsSayWhy()
    {
        await PutBoard("limited", "'rate_limit': {'count': 1, 'per': '1h'}");
        var board = (await NewGuest()).Board("limited");
        var invalid = await Fails("invalid", () => board.EntriesAsync(new PageQuery { Limit = -1 }));
        Equal((422, "limit"), (invalid.Status, invalid.Field));
        await board.SubmitAsync(1);
        Equal(true, (await Fails("rate_limited", () => board.SubmitAsync(2))).RetryAfter > TimeSpan.FromMinutes(1));
        await Fails("not_laurel", () => new LaurelClient(Url + "/moved", Options).Board("limited").EntriesAsync());
    }

    public static async Task ASilentServerIsGivenUpOn()
    {
        var impatient = new LaurelOptions { Transport = Options.Transport, RetryFor = TimeSpan.Zero, AttemptTimeout = TimeSpan.FromMilliseconds(20) };
        await Fails("unavailable", () => new LaurelClient(Url + "/silent", impatient).Board("b").EntriesAsync());
        var soon = new CancellationTokenSource(20);
        await Throws<OperationCanceledException>(() => new LaurelClient(Url + "/silent", Options).Board("b").EntriesAsync(cancel: soon.Token));
    }

    public static async Task ALivePageFollowsItsBoard()
    {
        var platforms = InUnity ? new[] { RuntimePlatform.WebGLPlayer, RuntimePlatform.LinuxPlayer } : new RuntimePlatform[1];
        foreach (var platform in platforms)
        {
            foreach (var url in new[] { Url, LossyUrl })
            {
                Application.platform = platform;
                var id = Guid.NewGuid().ToString();
                await PutBoard(id);
                var laurel = await LaurelClient.GuestAsync(url, NewStore(), options: Options);
                await using var pages = laurel.Board(id).LiveAsync().GetAsyncEnumerator();
                await pages.MoveNextAsync();
                Equal(0, pages.Current.Total);
                await Submit(id, "zoë", 7);
                await pages.MoveNextAsync();
                Equal("1 zoë 7", Rows(pages.Current.Entries));

                await AsAdmin("DELETE", "/v1/boards/" + id);
                await Fails("board_not_found", async () =>
                {
                    while (await pages.MoveNextAsync()) Equal(0, pages.Current.Total); // it may be seen half deleted
                });
            }
        }
    }
}
