#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// Makes the requests of a client, and repeats them. No await here leaves its context: on WebGL, the rest of the
    /// method would wait for a thread that never comes.
    /// </summary>
    internal sealed class Connection
    {
        private static readonly TimeSpan LongestWait = TimeSpan.FromDays(1);

        private readonly ICredential? credential;
        private readonly TimeSpan retryFor;
        private readonly TimeSpan attemptTimeout;

        public Connection(string url, LaurelOptions? options, ICredential? credential = null)
        {
            var isHttp = Uri.TryCreate(url, UriKind.Absolute, out var parsed) && parsed.Scheme is "http" or "https";
            if (!isHttp || url.Any(c => c is '@' or '?' or '#' or <= ' '))
            {
                // The address is not repeated, because it may hold a password.
                throw new ArgumentException("it must look like \"http://127.0.0.1:7373\", without a password or a query", nameof(url));
            }
            options ??= new LaurelOptions();
            if (options.RetryFor < TimeSpan.Zero || options.AttemptTimeout <= TimeSpan.Zero)
            {
                throw new ArgumentException("RetryFor must be zero or more, and AttemptTimeout more than zero", nameof(options));
            }
            Url = url.TrimEnd('/');
            Transport = options.Transport;
            retryFor = options.RetryFor;
            attemptTimeout = options.AttemptTimeout;
            this.credential = credential;
        }

        public string Url { get; }
        public ITransport Transport { get; }

        /// <summary>Makes a call, as often as it takes, and gives its JSON.</summary>
        public Task<Json> CallAsync(Call call, CancellationToken cancel)
        {
            var safeUntil = call.HasMadeId ? Transport.Now + Submission.MadeIdLife : DateTimeOffset.MaxValue;
            return RetryAsync(failures => AttemptAsync(call, failures, cancel, safeUntil), retryFor, cancel);
        }

        /// <summary>Makes attempts until one gives anything but <c>unavailable</c>, or there is no time for another.</summary>
        public async Task<Json> RetryAsync(Func<int, Task<Json>> attempt, TimeSpan limit, CancellationToken cancel)
        {
            DateTimeOffset? firstFailure = null;
            var failures = 0;
            var renewed = false;
            while (true)
            {
                try
                {
                    return await attempt(failures);
                }
                catch (LaurelException e) when (e.Code == LaurelException.Unauthorized && !renewed && credential is Guest guest)
                {
                    // The server says when a token has expired, since a player's clock cannot be trusted to.
                    guest.ForgetToken();
                    renewed = true;
                }
                catch (LaurelException e) when (e.Code == LaurelException.Unavailable && !e.IsFinal)
                {
                    firstFailure ??= Transport.Now;
                    var pause = PauseAfter(failures++, e.RetryAfter);
                    if (Transport.Now - firstFailure + pause >= limit) throw;
                    await Transport.DelayAsync(pause, cancel);
                }
            }
        }

        /// <summary>Makes a call once, after some failures.</summary>
        public async Task<Json> AttemptAsync(Call call, int failures, CancellationToken cancel, DateTimeOffset? safeUntil = null)
        {
            var request = await PrepareAsync(call, cancel);
            if (Transport.Now > safeUntil) // a phone may have slept for hours
            {
                throw new LaurelException(LaurelException.Unavailable, "no reply came while it was safe to send this again") { IsFinal = true };
            }
            var patience = call.IsSlow ? LongestWait : Seconds(attemptTimeout.TotalSeconds * Math.Pow(2, failures));
            using var exchange = Transport.Send(request);
            var body = new MemoryStream();
            while (await ReadAsync(exchange, patience, cancel) is { } bytes) body.Write(bytes, 0, bytes.Length);

            if (exchange.Status == 204) return Json.Missing;
            var text = Encoding.UTF8.GetString(body.ToArray());
            return Succeeded(exchange, "application/json") ? Parse(text) : throw Refusal(exchange, text);
        }

        public async Task<TransportRequest> PrepareAsync(Call call, CancellationToken cancel)
        {
            cancel.ThrowIfCancellationRequested();
            var headers = new Dictionary<string, string>();
            if (credential != null) headers["Authorization"] = "Bearer " + await credential.TokenAsync(cancel);
            if (call.Body != null) headers["Content-Type"] = call.Method == "PATCH" ? "application/merge-patch+json" : "application/json";
            var body = call.Body == null ? null : Encoding.UTF8.GetBytes(call.Body.ToString());
            return new TransportRequest(call.Method, Url + call.Target, headers, body);
        }

        public async Task<byte[]?> ReadAsync(IExchange exchange, TimeSpan patience, CancellationToken cancel)
        {
            try
            {
                return await exchange.ReadAsync(patience, cancel);
            }
            catch (IOException e)
            {
                cancel.ThrowIfCancellationRequested();
                throw Lost(e);
            }
        }

        /// <summary>Where a proxy marks the end of a body only by hanging up, one that was cut off shows only here.</summary>
        public Json Parse(string text)
        {
            try
            {
                return JsonReader.Parse(text);
            }
            catch (FormatException e)
            {
                throw Lost(e);
            }
        }

        public static bool Succeeded(IExchange exchange, string type) => exchange.Status / 100 == 2 && HasType(exchange, type);

        public LaurelException Refusal(IExchange exchange, string body)
        {
            var status = exchange.Status;
            var problem = HasType(exchange, "application/problem+json") ? Parse(body) : Json.Missing;
            var refusal = problem["code"].String switch
            {
                string code => new LaurelException(code, problem["detail"].String ?? code) { Field = problem["field"].String },
                // A proxy speaks for a server that is away.
                null when status >= 500 => new LaurelException(LaurelException.Unavailable, $"{Url} answered {status}"),
                null => new LaurelException("not_laurel", $"the answer from {Url} (status {status}) is not Laurel's; check the url"),
            };
            refusal.Status = status;
            refusal.RetryAfter = ParseWait(exchange.Header("Retry-After"), unitsPerSecond: 1);
            return refusal;
        }

        public static TimeSpan? ParseWait(string? text, double unitsPerSecond) =>
            int.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out var units) ? Seconds(units / unitsPerSecond) : (TimeSpan?)null;

        private LaurelException Lost(Exception cause) =>
            new LaurelException(LaurelException.Unavailable, $"no complete reply from {Url}: {cause.Message}", cause);

        private static bool HasType(IExchange exchange, string type) =>
            exchange.Header("Content-Type")?.StartsWith(type, StringComparison.OrdinalIgnoreCase) ?? false;

        /// <summary>The pause doubles from 50 ms to 5 s. It is spread, so that a crowd does not come back all at once.</summary>
        private static TimeSpan PauseAfter(int failures, TimeSpan? asked)
        {
            var half = Math.Min(0.05 * Math.Pow(2, failures), 5) / 2;
            var spread = new Random(Guid.NewGuid().GetHashCode()).NextDouble();
            return Seconds(Math.Max(asked?.TotalSeconds ?? 0, half) + spread * half);
        }

        private static TimeSpan Seconds(double seconds) => TimeSpan.FromSeconds(Math.Min(seconds, LongestWait.TotalSeconds));
    }
}
