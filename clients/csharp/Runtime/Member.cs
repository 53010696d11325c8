#nullable enable
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>A handle on what all boards share of a member. Changes need the server's <c>--guests</c> or <c>--player-edits</c>.</summary>
    public sealed class Member
    {
        private readonly Connection connection;
        private readonly string path;

        internal Member(Connection connection, string id)
        {
            this.connection = connection;
            path = "/v1/members/" + Call.Escape(id);
            Id = id;
        }

        /// <summary>The member's id.</summary>
        public string Id { get; }

        /// <summary>The profile. It throws <c>member_not_found</c> if there is none.</summary>
        public async Task<Profile> ProfileAsync(CancellationToken cancel = default) =>
            new Profile(await connection.CallAsync(new Call("GET", path), cancel));

        /// <summary>Sets the name: 1 to 32 characters. It throws <c>invalid</c> if that is not allowed, and <c>forbidden</c> if it is locked.</summary>
        public async Task<Profile> SetNameAsync(string name, CancellationToken cancel = default) =>
            new Profile(await connection.CallAsync(new Call("PATCH", path) { Body = new JsonObject().Add("name", name) }, cancel));

        /// <summary>The member's entry on each board. A page may be short, or empty, and still have a cursor.</summary>
        public async Task<Listing<Entry>> EntriesAsync(MemberEntriesQuery? query = null, CancellationToken cancel = default) =>
            Entry.Listing(await connection.CallAsync(new Call("GET", path + "/entries", query?.ToQuery()), cancel), "entries");

        /// <summary>How the member finished in each period whose finals have been made.</summary>
        public async Task<Listing<Final>> FinalsAsync(MemberFinalsQuery? query = null, CancellationToken cancel = default)
        {
            var reply = await connection.CallAsync(new Call("GET", path + "/finals", query?.ToQuery()), cancel);
            return new Listing<Final>(reply, "finals", item => new Final(item));
        }

        /// <summary>The member's friends, and those who have asked to be.</summary>
        public async Task<FriendList> FriendsAsync(CancellationToken cancel = default) =>
            new FriendList(await connection.CallAsync(new Call("GET", path + "/friends"), cancel));

        /// <summary>Whether someone is in the member's list.</summary>
        public async Task<bool> HasFriendAsync(string friend, CancellationToken cancel = default)
        {
            try
            {
                await connection.CallAsync(OnFriend("GET", friend), cancel);
                return true;
            }
            catch (LaurelException e) when (e.Code == "member_not_found")
            {
                return false;
            }
        }

        /// <summary>Asks someone to be a friend, or accepts their request.</summary>
        public async Task AddFriendAsync(string friend, CancellationToken cancel = default) =>
            await connection.CallAsync(OnFriend("PUT", friend), cancel);

        /// <summary>Refuses or withdraws a request, or ends a friendship both ways.</summary>
        public async Task RemoveFriendAsync(string friend, CancellationToken cancel = default) =>
            await connection.CallAsync(OnFriend("DELETE", friend), cancel);

        /// <summary>Removes the member from everywhere, for good. Only bans stay.</summary>
        public Task EraseAsync(CancellationToken cancel = default) =>
            connection.CallAsync(new Call("DELETE", path) { IsSlow = true }, cancel);

        private Call OnFriend(string method, string friend) => new Call(method, path + "/friends/" + Call.Escape(friend));
    }
}
