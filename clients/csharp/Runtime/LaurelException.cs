#nullable enable
using System;

namespace Laurel
{
    /// <summary>A call that was refused, or that got no reply. Its message says what was wrong, for people.</summary>
    public sealed class LaurelException : Exception
    {
        internal const string Invalid = "invalid";
        internal const string Unauthorized = "unauthorized";
        internal const string Unavailable = "unavailable";

        internal LaurelException(string code, string detail, Exception? cause = null) : base(detail, cause) => Code = code;

        /// <summary>
        /// The server's code, such as <c>entry_not_found</c>, or <c>not_laurel</c> for a reply from something else.
        /// After <c>unavailable</c>, a write may or may not have been applied.
        /// </summary>
        public string Code { get; }

        /// <summary>The HTTP status, or 0 if there was no reply.</summary>
        public int Status { get; internal set; }

        /// <summary>The path of the one field at fault, such as <c>tiebreaks.time</c>.</summary>
        public string? Field { get; internal set; }

        /// <summary>How long the server asks a caller to wait.</summary>
        public TimeSpan? RetryAfter { get; internal set; }

        /// <summary>The call must not be made again, though its code is <c>unavailable</c>.</summary>
        internal bool IsFinal { get; set; }
    }
}
