#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>Sends requests with HttpClient, for .NET and Godot.</summary>
    public sealed class HttpClientTransport : ITransport
    {
        private static readonly HttpClient Shared =
            new HttpClient(new HttpClientHandler { AllowAutoRedirect = false, UseCookies = false }) { Timeout = Timeout.InfiniteTimeSpan };

        private readonly HttpClient http;

        /// <summary>A transport on an HttpClient that does not follow redirects, or by default on one that all share.</summary>
        public HttpClientTransport(HttpClient? http = null) => this.http = http ?? Shared;

        /// <inheritdoc/>
        public bool CanStream => true;

        /// <inheritdoc/>
        public DateTimeOffset Now => DateTimeOffset.UtcNow;

        /// <inheritdoc/>
        public IExchange Send(TransportRequest request) => new Exchange(http, request);

        /// <inheritdoc/>
        public Task DelayAsync(TimeSpan time, CancellationToken cancel) => Task.Delay(time, cancel);

        private sealed class Exchange : IExchange
        {
            private readonly HttpClient http;
            private readonly HttpRequestMessage request;
            private readonly byte[] buffer = new byte[8192];
            private HttpResponseMessage? response;
            private Stream? body;

            public Exchange(HttpClient http, TransportRequest from)
            {
                this.http = http;
                request = new HttpRequestMessage(new HttpMethod(from.Method), from.Url);
                if (from.Body != null) request.Content = new ByteArrayContent(from.Body);
                foreach (var (name, value) in from.Headers)
                {
                    if (!request.Headers.TryAddWithoutValidation(name, value)) request.Content?.Headers.Add(name, value);
                }
            }

            public int Status => (int)response!.StatusCode;

            public string? Header(string name) =>
                response!.Headers.TryGetValues(name, out var values) || response.Content.Headers.TryGetValues(name, out values)
                    ? values.FirstOrDefault()
                    : null;

            public async Task<byte[]?> ReadAsync(TimeSpan patience, CancellationToken cancel)
            {
                using var alarm = CancellationTokenSource.CreateLinkedTokenSource(cancel);
                alarm.CancelAfter(patience);
                try
                {
                    response ??= await http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, alarm.Token).ConfigureAwait(false);
                    body ??= await response.Content.ReadAsStreamAsync().ConfigureAwait(false);
                    var count = await body.ReadAsync(buffer, alarm.Token).ConfigureAwait(false);
                    return count == 0 ? null : buffer.AsSpan(0, count).ToArray();
                }
                catch (Exception e) when (e is HttpRequestException || e is OperationCanceledException)
                {
                    cancel.ThrowIfCancellationRequested();
                    throw new IOException(e is HttpRequestException ? e.Message : "nothing came in time", e);
                }
            }

            public void Dispose()
            {
                response?.Dispose();
                request.Dispose();
            }
        }
    }
}
