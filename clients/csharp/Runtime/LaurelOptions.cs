#nullable enable
using System;

namespace Laurel
{
    /// <summary>How a client reaches its server. A client reads them once, when it is made.</summary>
    public sealed class LaurelOptions
    {
        /// <summary>What sends the requests. By default, UnityWebRequest in Unity, and HttpClient elsewhere.</summary>
        public ITransport Transport { get; set; } =
#if UNITY_2021_2_OR_NEWER
            new UnityTransport();
#else
            new HttpClientTransport();
#endif

        /// <summary>For how long after its first failure a call is made again: 30 seconds. With zero, it is made once.</summary>
        public TimeSpan RetryFor { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>The silence after which a reply is taken for lost: 10 seconds, doubled for each attempt.</summary>
        public TimeSpan AttemptTimeout { get; set; } = TimeSpan.FromSeconds(10);
    }
}
