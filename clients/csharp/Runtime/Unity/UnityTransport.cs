#if UNITY_2021_2_OR_NEWER
#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Networking;

namespace Laurel
{
    /// <summary>Sends requests with UnityWebRequest. Use it on the main thread, where it waits from frame to frame.</summary>
    public sealed class UnityTransport : ITransport
    {
        /// <summary>False on WebGL, where not every version of Unity hands over a reply before its end.</summary>
        public bool CanStream => Application.platform != RuntimePlatform.WebGLPlayer;

        /// <inheritdoc/>
        public DateTimeOffset Now => DateTimeOffset.UtcNow;

        /// <inheritdoc/>
        public IExchange Send(TransportRequest request) => new Exchange(request);

        /// <inheritdoc/>
        public Task DelayAsync(TimeSpan time, CancellationToken cancel) => WaitAsync(() => false, time, cancel);

        private static async Task WaitAsync(Func<bool> isOver, TimeSpan atMost, CancellationToken cancel)
        {
            var waited = Stopwatch.StartNew();
            while (true)
            {
                cancel.ThrowIfCancellationRequested();
                if (isOver() || waited.Elapsed >= atMost) return;
                await Task.Yield();
            }
        }

        private sealed class Exchange : IExchange
        {
            private readonly UnityWebRequest request;
            private readonly MemoryStream unread = new MemoryStream();

            public Exchange(TransportRequest from)
            {
                request = new UnityWebRequest(from.Url, from.Method) { downloadHandler = new Receiver(unread), redirectLimit = 0 };
                try
                {
                    if (from.Body != null) request.uploadHandler = new UploadHandlerRaw(from.Body);
                    foreach (var (name, value) in from.Headers) request.SetRequestHeader(name, value);
                    request.SendWebRequest();
                }
                catch
                {
                    request.Dispose();
                    throw;
                }
            }

            public int Status => (int)request.responseCode;

            public string? Header(string name) => request.GetResponseHeader(name);

            public async Task<byte[]?> ReadAsync(TimeSpan patience, CancellationToken cancel)
            {
                await WaitAsync(() => unread.Length > 0 || request.isDone, patience, cancel);
                if (unread.Length > 0)
                {
                    var bytes = unread.ToArray();
                    unread.SetLength(0);
                    return bytes;
                }
                if (!request.isDone) throw new IOException("nothing came in time");
                var isRedirect = Status / 100 == 3; // which Unity counts as a failed connection
                if (request.result == UnityWebRequest.Result.ConnectionError && !isRedirect) throw new IOException(request.error);
                return null;
            }

            public void Dispose()
            {
                request.Abort();
                request.Dispose();
            }
        }

        private sealed class Receiver : DownloadHandlerScript
        {
            private readonly Stream unread;

            public Receiver(Stream unread) => this.unread = unread;

            protected override bool ReceiveData(byte[] data, int dataLength)
            {
                if (dataLength > 0) unread.Write(data, 0, dataLength);
                return true;
            }
        }
    }
}
#endif
