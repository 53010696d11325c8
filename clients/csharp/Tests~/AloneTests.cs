using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Laurel;
using static Check;

// What no server can be made to do on demand, on a transport with scripted replies and a clock that only pauses move.
static class AloneTests
{
    public static async Task RetriesEndInTimeAndKeepTheirId()
    {
        var script = new Script();
        await Fails("unavailable", () => script.Board().SubmitAsync(1));
        Equal(true, script.Paused.TotalSeconds is > 25 and < 30 && script.Bodies.Count is > 8 and < 20);
        Equal(true, script.Bodies.Distinct().Single().Contains("\"retry_window\":\"10m\""));
        Equal("10 20 40", string.Join(" ", script.Patience.Take(3).Select(time => time.TotalSeconds)));
    }

    public static async Task AMadeIdIsNotSentOnceTheServerMayHaveForgottenIt()
    {
        var forever = new Script();
        await Fails("unavailable", () => forever.Board(TimeSpan.MaxValue).SubmitAsync(1));
        Equal(9, forever.Paused.Minutes);

        var asleep = new Script { Oversleep = TimeSpan.FromHours(1) };
        await Fails("unavailable", () => asleep.Board().SubmitAsync(1));
        Equal(1, asleep.Bodies.Count);

        var own = new Script { Oversleep = TimeSpan.FromHours(1) };
        await Fails("unavailable", () => own.Board().SubmitAsync(new Submission(1) { Id = "mine", OnlyExisting = true }));
        Equal((2, "{\"member\":\"ana\",\"score\":1,\"id\":\"mine\",\"only_existing\":true}"), (own.Bodies.Count, own.Bodies[1]));
    }

    public static async Task RepliesFromOthersAreToldApart()
    {
        var script = new Script((503, "text/html", "away"), (200, "application/json", "{\"total\": 1"), (200, "application/json", "{\"total\": 12}"));
        Equal(12, (await script.Board().EntriesAsync()).Total);
        Equal(true, script.Paused > TimeSpan.FromSeconds(3)); // as Retry-After asks
        await Fails("not_laurel", () => new Script((200, "text/html", "Sign in to the hotel's network")).Board().SubmitAsync(1));
        await Fails("not_laurel", () => new Script((200, "text/html", "Sign in")).Board().LiveAsync().GetAsyncEnumerator().MoveNextAsync().AsTask());
    }

    public static async Task AStreamWaitsAsLongAsItIsAsked()
    {
        var script = new Script((200, "text/event-stream", "retry: 7000\n: busy\n\n"), (200, "text/event-stream", "event: page\r\ndata: {\"board\": \"é\"}\r\n\r\n"));
        await using var pages = script.Board().LiveAsync().GetAsyncEnumerator();
        await pages.MoveNextAsync();
        Equal(("é", 7), (pages.Current.Board, script.Paused.Seconds));
    }

    public static async Task AGuestIsKeptUnlessTheServerSaysTheyAreGone()
    {
        const string url = "http://127.0.0.1:1";
        var store = Site.NewStore();
        Task<LaurelClient> SignIn(string at, params (int, string, string)[] replies) =>
            LaurelClient.GuestAsync(at, store, options: new LaurelOptions { Transport = new Script(replies) });
        static (int, string, string) Made(string id) => (201, "application/json", $"{{\"member\": \"{id}\", \"secret\": \"s\", \"token\": \"t\"}}");

        await SignIn(url, Made("first"));
        await Fails("unavailable", () => SignIn(url));
        await Fails("not_laurel", () => SignIn(url, (401, "text/html", "a proxy")));
        Equal("second", (await SignIn(url + "/other", Made("second"))).Me.Id);
        Equal("first", (await SignIn(url, (200, "application/json", "{\"token\": \"t\"}"))).Me.Id);
    }

    public static async Task BadInputIsNotSent()
    {
        var script = new Script();
        await Fails("invalid", () => script.Board().EntryAsync(".."));
        await Fails("invalid", () => script.Board().EntryAsync("half \ud83c"));
        await Fails("invalid", () => script.Board(token: "a\nb").InfoAsync());
        foreach (var data in new[] { "", "{}, \"score\": 9", "{\"a\": 01}", "{\"a\": \"\\u12\"}", "{a: 1}", "[1,]", new string('[', 100_000) })
        {
            await Fails("invalid", () => script.Board().SubmitAsync(new Submission(1) { Data = data }));
        }
        await Throws<FormatException>(() => script.Board().SubmitAsync(double.NaN));
        await Throws<ArgumentException>(() => new LaurelClient("localhost:7373").Board("b").InfoAsync());
        Equal(0, script.Bodies.Count);
    }

    public static async Task ScoresAreNumbers()
    {
        Equal("0 0.1 -1.50 83.457", string.Join(" ", default(Score), (Score)0.1f, (Score)(-1.50m), Score.Round(83.45678f, 3)));
        Equal((true, false, false), (Score.Parse("1.50") == 1.5, (Score)long.MaxValue == long.MaxValue - 1, (Score)1e-40 == 0));
        Equal(12, Score.Parse("12.00").ToInt64());
        await Throws<OverflowException>(() => Task.FromResult(Score.Parse("12.5").ToInt64()));
    }

    // Gives its replies in turn, a byte at a time, and then loses every one.
    sealed class Script : ITransport, IExchange
    {
        readonly Queue<(int, string, string)> replies;
        Queue<byte> unread;
        string type;

        public Script(params (int Status, string Type, string Body)[] replies) => this.replies = new(replies);

        public List<string> Bodies { get; } = new();
        public List<TimeSpan> Patience { get; } = new();
        public TimeSpan Paused { get; private set; }
        public TimeSpan Oversleep { get; set; }

        public bool CanStream => true;
        public DateTimeOffset Now => DateTimeOffset.UnixEpoch + Paused;
        public int Status { get; private set; }

        public Board Board(TimeSpan? retryFor = null, string token = "t")
        {
            var options = new LaurelOptions { Transport = this };
            options.RetryFor = retryFor ?? options.RetryFor;
            return new LaurelClient("http://127.0.0.1:1", "ana", _ => Task.FromResult(token), options).Board("b");
        }

        public Task DelayAsync(TimeSpan time, CancellationToken cancel) => Task.FromResult(Paused += time + Oversleep);

        public IExchange Send(TransportRequest request)
        {
            if (Bodies.Count > 1000) throw new Exception("the call never gives up");
            Bodies.Add(Encoding.UTF8.GetString(request.Body ?? Array.Empty<byte>()));
            string body = null;
            if (replies.Count > 0) (Status, type, body) = replies.Dequeue();
            unread = body == null ? null : new(Encoding.UTF8.GetBytes(body));
            return this;
        }

        public Task<byte[]> ReadAsync(TimeSpan patience, CancellationToken cancel)
        {
            Patience.Add(patience);
            if (unread == null) throw new IOException("lost");
            return Task.FromResult(unread.TryDequeue(out var next) ? new[] { next } : null);
        }

        public string Header(string name) => name == "Content-Type" ? type : Status == 503 ? "3" : null;

        public void Dispose() { }
    }
}
