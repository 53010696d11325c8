#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// All that a client needs from its platform: requests and time. The client itself starts no thread and no timer,
    /// since a WebGL build has neither.
    /// </summary>
    public interface ITransport
    {
        /// <summary>Whether a reply can be read before it ends. If not, live pages are polled.</summary>
        bool CanStream { get; }

        /// <summary>The time of day. Unlike a stopwatch, it goes on while a phone sleeps.</summary>
        DateTimeOffset Now { get; }

        /// <summary>Begins a request. It must not follow a redirect, which would turn a write into a read that seems to succeed.</summary>
        IExchange Send(TransportRequest request);

        /// <summary>Waits, in real time.</summary>
        Task DelayAsync(TimeSpan time, CancellationToken cancel);
    }

    /// <summary>A request under way. Disposing of it hangs up.</summary>
    public interface IExchange : IDisposable
    {
        /// <summary>Gives the next bytes of the reply's body, whatever its status, or null at its end.</summary>
        /// <param name="patience">How long to wait for them: a day at most.</param>
        /// <param name="cancel">Ends the wait with an <see cref="OperationCanceledException"/>.</param>
        /// <exception cref="System.IO.IOException">The connection failed, or nothing came in time.</exception>
        Task<byte[]?> ReadAsync(TimeSpan patience, CancellationToken cancel);

        /// <summary>The reply's status. It is asked for only after the end of the body.</summary>
        int Status { get; }

        /// <summary>One of the reply's headers, or null. It is asked for only after the end of the body.</summary>
        string? Header(string name);
    }

    /// <summary>An HTTP request.</summary>
    public sealed class TransportRequest
    {
        internal TransportRequest(string method, string url, IReadOnlyDictionary<string, string> headers, byte[]? body) =>
            (Method, Url, Headers, Body) = (method, url, headers, body);

        /// <summary>The method, such as <c>PATCH</c>.</summary>
        public string Method { get; }

        /// <summary>The whole address, already escaped.</summary>
        public string Url { get; }

        /// <summary>The headers, with <c>Content-Type</c> if there is a body.</summary>
        public IReadOnlyDictionary<string, string> Headers { get; }

        /// <summary>The body, if there is one.</summary>
        public byte[]? Body { get; }
    }
}
