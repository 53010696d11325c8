#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    internal interface ICredential
    {
        Task<string> TokenAsync(CancellationToken cancel);
    }

    /// <summary>A token from the game's own back end or identity service.</summary>
    internal sealed class GivenToken : ICredential
    {
        private readonly Func<CancellationToken, Task<string>> source;

        public GivenToken(Func<CancellationToken, Task<string>> source) => this.source = source;

        public async Task<string> TokenAsync(CancellationToken cancel)
        {
            var token = (await source(cancel))?.Trim() ?? "";
            // A transport would refuse it too, with an error that may show it and look like a lost reply.
            if (token == "" || token.Any(c => c is < ' ' or > '~'))
            {
                throw new LaurelException(LaurelException.Invalid, "the token is empty, or has a character that no header can");
            }
            return token;
        }
    }

    /// <summary>A guest, who trades their secret for tokens.</summary>
    internal sealed class Guest : ICredential
    {
        private readonly Connection server;
        private readonly string secret;
        private volatile string? token;

        private Guest(Connection server, string member, string secret) => (this.server, Member, this.secret) = (server, member, secret);

        public string Member { get; }

        /// <summary>Finds or makes a guest. The store has one for each server, so that none is sent another's secret.</summary>
        public static async Task<Guest> SignInAsync(Connection server, IGuestStore store, string? name, CancellationToken cancel)
        {
            var key = "laurel-guest " + server.Url;
            while (true)
            {
                var saved = store.Load(key);
                if (Read(server, saved) is { } known && await known.StillExistsAsync(cancel)) return known;

                var made = await server.CallAsync(new Call("POST", "/v1/guests") { Body = new JsonObject().Add("name", name) }, cancel);
                if (store.Load(key) != saved) continue; // another call was quicker
                var guest = new Guest(server, made["member"].Text, made["secret"].Text) { token = made["token"].Text };
                store.Save(key, new JsonObject().Add("member", guest.Member).Add("secret", guest.secret).ToString());
                return guest;
            }
        }

        /// <summary>A renewal is tried once, since the call that needs it is retried as a whole.</summary>
        public async Task<string> TokenAsync(CancellationToken cancel) =>
            token ??= (await server.AttemptAsync(Renewal(), failures: 0, cancel))["token"].Text;

        public void ForgetToken() => token = null;

        private async Task<bool> StillExistsAsync(CancellationToken cancel)
        {
            try
            {
                token = (await server.CallAsync(Renewal(), cancel))["token"].Text;
                return true;
            }
            catch (LaurelException e) when (e.Code == LaurelException.Unauthorized)
            {
                return false;
            }
        }

        private Call Renewal() =>
            new Call("POST", $"/v1/guests/{Call.Escape(Member)}/token") { Body = new JsonObject().Add("secret", secret) };

        private static Guest? Read(Connection server, string? saved)
        {
            try
            {
                var json = JsonReader.Parse(saved ?? "{}");
                var (member, secret) = (json["member"].Text, json["secret"].Text);
                return member == "" || secret == "" ? null : new Guest(server, member, secret);
            }
            catch (FormatException)
            {
                return null; // a save that was cut short
            }
        }
    }
}
