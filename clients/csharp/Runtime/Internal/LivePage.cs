#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>Follows a page, over as many connections as it takes.</summary>
    internal sealed class LivePage : IDisposable
    {
        private static readonly TimeSpan LongestSilence = TimeSpan.FromSeconds(45); // three of the server's heartbeats
        private static readonly TimeSpan PollEvery = TimeSpan.FromSeconds(2);

        private readonly Connection connection;
        private readonly Call call;
        private readonly CancellationToken cancel;
        private IExchange? stream;
        private EventReader events = new EventReader();

        private LivePage(Connection connection, Call call, CancellationToken cancel) =>
            (this.connection, this.call, this.cancel) = (connection, call, cancel);

        public static async IAsyncEnumerable<Page> WatchAsync(
            Connection connection, string board, Query? query, [EnumeratorCancellation] CancellationToken cancel)
        {
            var streams = connection.Transport.CanStream;
            using var live = new LivePage(connection, new Call("GET", board + (streams ? "/live" : "/entries"), query), cancel);
            string? shown = null;
            while (true)
            {
                var page = await connection.RetryAsync(failures => streams ? live.ListenAsync() : live.PollAsync(failures), TimeSpan.MaxValue, cancel);
                var text = page.ToString();
                if (text != shown) yield return new Page(page); // a new connection begins with the page as it stands
                shown = text;
                if (!streams) await connection.Transport.DelayAsync(PollEvery, cancel);
            }
        }

        public void Dispose()
        {
            stream?.Dispose();
            stream = null;
            events = new EventReader();
        }

        private async Task<Json> ListenAsync()
        {
            try
            {
                stream ??= connection.Transport.Send(await connection.PrepareAsync(call, cancel));
                while (await connection.ReadAsync(stream, LongestSilence, cancel) is { } bytes)
                {
                    if (events.NewestPageIn(bytes) is { } page) return connection.Parse(page);
                }
                if (!Connection.Succeeded(stream, "text/event-stream")) throw connection.Refusal(stream, events.Beginning);
                throw new LaurelException(LaurelException.Unavailable, "the stream ended") { RetryAfter = events.Retry };
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        private async Task<Json> PollAsync(int failures)
        {
            try
            {
                return await connection.AttemptAsync(call, failures, cancel);
            }
            catch (LaurelException e) when (e.Code == "rate_limited") // a stream would be told to come back later
            {
                throw new LaurelException(LaurelException.Unavailable, e.Message, e) { RetryAfter = e.RetryAfter };
            }
        }
    }
}
