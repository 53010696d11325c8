#nullable enable
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>A handle on a board. Its <c>access</c> rule says what a player may do.</summary>
    public sealed partial class Board
    {
        private readonly LaurelClient client;
        private readonly Connection connection;
        private readonly string path;

        internal Board(LaurelClient client, Connection connection, string id)
        {
            this.client = client;
            this.connection = connection;
            path = "/v1/boards/" + Call.Escape(id);
            Id = id;
        }

        /// <summary>The board's id.</summary>
        public string Id { get; }

        /// <summary>The board's rules.</summary>
        public async Task<BoardInfo> InfoAsync(CancellationToken cancel = default) => new BoardInfo(await GetAsync("", null, cancel));

        /// <summary>Applies a score of the player's once, however often it has to be sent.</summary>
        public Task<Receipt> SubmitAsync(Score score, CancellationToken cancel = default) => SubmitAsync(new Submission(score), null, cancel);

        /// <inheritdoc cref="SubmitAsync(Score, CancellationToken)"/>
        public async Task<Receipt> SubmitAsync(Submission submission, SubmitQuery? query = null, CancellationToken cancel = default)
        {
            var hasId = submission.HasId;
            var call = new Call("POST", path + "/scores", query?.ToQuery()) { Body = submission.ToJson(client.Me.Id), HasMadeId = !hasId };
            return new Receipt(await connection.CallAsync(call, cancel), hasId);
        }

        /// <summary>A page of a ranking: by default, the top ten.</summary>
        public async Task<Page> EntriesAsync(PageQuery? query = null, CancellationToken cancel = default) =>
            new Page(await GetAsync("/entries", query?.ToQuery(), cancel));

        /// <summary>
        /// Yields a page at once and whenever it changes. It reconnects for as long as it takes, and ends with the loop.
        /// It throws if it is refused, as when the board is deleted.
        /// </summary>
        public IAsyncEnumerable<Page> LiveAsync(PageQuery? query = null, CancellationToken cancel = default) =>
            LivePage.WatchAsync(connection, path, query?.ToQuery(), cancel);

        /// <summary>A member's entry. It throws <c>entry_not_found</c> if they are not listed.</summary>
        public async Task<Entry> EntryAsync(string member, ViewQuery? query = null, CancellationToken cancel = default) =>
            new Entry(await GetAsync(EntryOf(member), query?.ToQuery(), cancel));

        /// <summary>A member's entry with its neighbours.</summary>
        public async Task<Page> AroundAsync(string member, AroundQuery? query = null, CancellationToken cancel = default) =>
            new Page(await GetAsync(EntryOf(member) + "/around", query?.ToQuery(), cancel));

        /// <summary>Ranks the player and their friends among themselves.</summary>
        public async Task<Page> FriendsAsync(FriendsQuery? query = null, CancellationToken cancel = default) =>
            new Page(await GetAsync(EntryOf(client.Me.Id) + "/friends", query?.ToQuery(), cancel));

        /// <summary>Ranks up to 1,000 members among themselves.</summary>
        public async Task<Page> LookupAsync(IEnumerable<string> members, ViewQuery? query = null, CancellationToken cancel = default)
        {
            var call = new Call("POST", path + "/lookup", query?.ToQuery()) { Body = new JsonObject().Add("members", members) };
            return new Page(await connection.CallAsync(call, cancel));
        }

        /// <summary>A member's entries in the periods of one kind, newest first.</summary>
        public async Task<Listing<Entry>> HistoryAsync(string member, HistoryQuery? query = null, CancellationToken cancel = default) =>
            Entry.Listing(await GetAsync(EntryOf(member) + "/history", query?.ToQuery(), cancel), "history");

        /// <summary>A member's entries in one period: the whole board, then each segment.</summary>
        public async Task<Listing<Entry>> RankingsAsync(string member, RankingsQuery? query = null, CancellationToken cancel = default) =>
            Entry.Listing(await GetAsync(EntryOf(member) + "/rankings", query?.ToQuery(), cancel), "rankings");

        /// <summary>The rank that a score would have.</summary>
        public async Task<ScoreRank> RankOfAsync(Score score, RankingQuery? query = null, CancellationToken cancel = default) =>
            new ScoreRank(await GetAsync("/rank", (query?.ToQuery() ?? new Query()).Add("score", score), cancel));

        /// <summary>A ranking's size, best, worst, median and histogram.</summary>
        public async Task<Stats> StatsAsync(StatsQuery? query = null, CancellationToken cancel = default) =>
            new Stats(await GetAsync("/stats", query?.ToQuery(), cancel));

        /// <summary>The size and the cutoff of each tier.</summary>
        public async Task<TierCounts> TiersAsync(RankingQuery? query = null, CancellationToken cancel = default) =>
            new TierCounts(await GetAsync("/tiers", query?.ToQuery(), cancel));

        /// <summary>The periods of one kind that have entries, newest first.</summary>
        public async Task<Listing<Period>> PeriodsAsync(PeriodsQuery? query = null, CancellationToken cancel = default) =>
            new Listing<Period>(await GetAsync("/periods", query?.ToQuery(), cancel), "periods", item => new Period(item));

        /// <summary>The segments that have entries in a period.</summary>
        public async Task<Listing<SegmentTotal>> SegmentsAsync(InPeriodQuery? query = null, CancellationToken cancel = default) =>
            new Listing<SegmentTotal>(await GetAsync("/segments", query?.ToQuery(), cancel), "segments", item => new SegmentTotal(item));

        /// <summary>Has the player like a member's entry, once, and gives its number of likes.</summary>
        public Task<int> LikeAsync(string member, string? period = null, CancellationToken cancel = default) =>
            SetLikeAsync("PUT", member, period, cancel);

        /// <summary>Takes the player's like back, and gives the number that is left.</summary>
        public Task<int> UnlikeAsync(string member, string? period = null, CancellationToken cancel = default) =>
            SetLikeAsync("DELETE", member, period, cancel);

        /// <summary>Who likes a member's entry.</summary>
        public async Task<LikeList> LikesAsync(string member, InPeriodQuery? query = null, CancellationToken cancel = default) =>
            new LikeList(await GetAsync(EntryOf(member) + "/likes", query?.ToQuery(), cancel));

        private async Task<int> SetLikeAsync(string method, string member, string? period, CancellationToken cancel)
        {
            var like = path + EntryOf(member) + "/likes/" + Call.Escape(client.Me.Id);
            var reply = await connection.CallAsync(new Call(method, like, new Query().Add("period", period)), cancel);
            return reply["likes"].Int ?? 0;
        }

        private Task<Json> GetAsync(string route, Query? query, CancellationToken cancel) =>
            connection.CallAsync(new Call("GET", path + route, query), cancel);

        private static string EntryOf(string member) => "/entries/" + Call.Escape(member);
    }
}
