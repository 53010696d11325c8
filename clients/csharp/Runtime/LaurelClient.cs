#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// A Laurel server, as one player sees it. A call that gets no reply, or a 503, is made again with growing pauses,
    /// and a score counts once. A call that fails throws a <see cref="LaurelException"/>. Calls go on in the caller's
    /// synchronization context, so await them, and never block on one.
    /// </summary>
    public sealed class LaurelClient
    {
        private readonly Connection connection;
        private readonly Member? me;

        /// <summary>A client without a credential, which can read public boards.</summary>
        public LaurelClient(string url, LaurelOptions? options = null) => connection = new Connection(url, options);

        /// <summary>A client for a member whose token comes from elsewhere. The function is asked before each request.</summary>
        public LaurelClient(string url, string member, Func<CancellationToken, Task<string>> token, LaurelOptions? options = null)
            : this(new Connection(url, options, new GivenToken(token)), member)
        {
        }

        private LaurelClient(Connection connection, string member)
        {
            this.connection = connection;
            me = Member(member);
        }

        /// <summary>
        /// A client for the guest whom the store has for this server. If it has none, or they have been erased, a guest is
        /// made, with the name if one is given. The client renews its own token.
        /// </summary>
        public static async Task<LaurelClient> GuestAsync(
            string url, IGuestStore store, string? name = null, LaurelOptions? options = null, CancellationToken cancel = default)
        {
            var guest = await Guest.SignInAsync(new Connection(url, options), store, name, cancel);
            return new LaurelClient(new Connection(url, options, guest), guest.Member);
        }

        /// <summary>The player.</summary>
        /// <exception cref="InvalidOperationException">The client has no credential.</exception>
        public Member Me => me ?? throw new InvalidOperationException("this needs a player; use GuestAsync, or give a member and a token");

        /// <summary>The board with an id.</summary>
        public Board Board(string id) => new Board(this, connection, id);

        /// <summary>The member with an id. Of anyone but <see cref="Me"/>, a player may read only the entries.</summary>
        public Member Member(string id) => new Member(connection, id);

        /// <summary>Applies up to 20 scores, each to its board, and gives their receipts in order. If one is invalid, none is applied.</summary>
        public async Task<IReadOnlyList<BoardReceipt>> SubmitManyAsync(
            IEnumerable<(string Board, Submission Submission)> scores, SubmitQuery? query = null, CancellationToken cancel = default)
        {
            var all = scores.ToList();
            var hasId = all.ConvertAll(one => one.Submission.HasId);
            var call = new Call("POST", "/v1/scores", query?.ToQuery())
            {
                Body = new JsonObject().Add("scores", all.Select(one => one.Submission.ToJson(Me.Id).Add("board", one.Board))),
                HasMadeId = hasId.Contains(false),
            };
            var reply = await connection.CallAsync(call, cancel);
            return reply["receipts"].Items.Select((receipt, i) => new BoardReceipt(receipt, hasId[i])).ToList();
        }
    }
}
