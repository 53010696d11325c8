#nullable enable
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    // Leagues, tournaments, finals and matches.
    public sealed partial class Board
    {
        /// <summary>The player's division, their group, and how they last finished.</summary>
        public async Task<League> LeagueAsync(Include include = Include.None, string? likedBy = null, CancellationToken cancel = default) =>
            new League(await GetAsync("/leagues/" + Call.Escape(client.Me.Id), new Query().Add(include).Add("liked_by", likedBy), cancel));

        /// <summary>Has the player join a tournament's running period, or a later one.</summary>
        public async Task<Entrant> JoinAsync(string? period = null, CancellationToken cancel = default) =>
            new Entrant(await OnEntrantAsync("PUT", client.Me.Id, period, cancel));

        /// <summary>A member's part in a tournament's period.</summary>
        public async Task<Entrant> EntrantAsync(string member, string? period = null, CancellationToken cancel = default) =>
            new Entrant(await OnEntrantAsync("GET", member, period, cancel));

        /// <summary>Has the player leave a tournament's period, which gives no attempts back.</summary>
        public async Task LeaveAsync(string? period = null, CancellationToken cancel = default) =>
            await OnEntrantAsync("DELETE", client.Me.Id, period, cancel);

        /// <summary>Those who take part in a tournament's period.</summary>
        public async Task<EntrantList> EntrantsAsync(EntrantsQuery? query = null, CancellationToken cancel = default) =>
            new EntrantList(await GetAsync("/entrants", query?.ToQuery(), cancel));

        /// <summary>A page of a closed period's finals. It throws <c>finals_not_found</c> until they are made.</summary>
        public async Task<FinalsPage> FinalsAsync(string period, FinalsQuery? query = null, CancellationToken cancel = default) =>
            new FinalsPage(await GetAsync("/finals/" + Call.Escape(period), query?.ToQuery(), cancel));

        /// <summary>A match, with what it did to each member. It throws <c>match_not_found</c> if there is none.</summary>
        public async Task<StoredMatch> MatchAsync(string id, CancellationToken cancel = default) =>
            new StoredMatch(await GetAsync("/matches/" + Call.Escape(id), null, cancel));

        /// <summary>The board's matches, newest first.</summary>
        public async Task<Listing<StoredMatch>> MatchesAsync(MatchesQuery? query = null, CancellationToken cancel = default) =>
            new Listing<StoredMatch>(await GetAsync("/matches", query?.ToQuery(), cancel), "matches", item => new StoredMatch(item));

        private Task<Json> OnEntrantAsync(string method, string member, string? period, CancellationToken cancel) =>
            connection.CallAsync(new Call(method, path + "/entrants/" + Call.Escape(member), new Query().Add("period", period)), cancel);
    }
}
