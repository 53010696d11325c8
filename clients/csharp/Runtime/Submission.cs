#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Laurel
{
    /// <summary>One score of the player's, with all that goes with it.</summary>
    public sealed class Submission
    {
        // The server remembers an id that the client made for a minute longer than the client sends it.
        private const string MadeIdWindow = "10m";
        internal static readonly TimeSpan MadeIdLife = TimeSpan.FromMinutes(9);

        /// <summary>A submission of a score.</summary>
        public Submission(Score score) => Score = score;

        /// <summary>The score.</summary>
        public Score Score { get; }

        /// <summary>A value for each of the board's tiebreaks.</summary>
        public Dictionary<string, Score> Tiebreaks { get; } = new Dictionary<string, Score>();

        /// <summary>For each segment name, the values under which the score also counts.</summary>
        public Dictionary<string, string[]> Segments { get; } = new Dictionary<string, string[]>();

        /// <summary>Makes it count once however often it is sent. Give one to resend it later; otherwise each call makes its own.</summary>
        public string? Id { get; set; }

        /// <summary>Has the id remembered for less time than the board's <c>retry_window</c>. Keep it longer than a call can last.</summary>
        public TimeSpan? RetryWindow { get; set; }

        /// <summary>Changes only the rankings in which the player already has an entry.</summary>
        public bool OnlyExisting { get; set; }

        /// <summary>On a board with <c>counter</c>, the device or account whose counter this is a reading of.</summary>
        public string? Source { get; set; }

        /// <summary>The text of a JSON object of your own, up to 2 KiB.</summary>
        public string? Data { get; set; }

        internal bool HasId => !string.IsNullOrEmpty(Id);

        internal JsonObject ToJson(string member)
        {
            var window = RetryWindow?.TotalSeconds.ToString("0.###'s'", CultureInfo.InvariantCulture);
            var tiebreaks = Tiebreaks.Aggregate(new JsonObject(), (all, one) => all.Add(one.Key, one.Value));
            var segments = Segments.Aggregate(new JsonObject(), (all, one) => all.Add(one.Key, one.Value));
            return new JsonObject()
                .Add("member", member)
                .Add("score", Score)
                .Add("tiebreaks", tiebreaks)
                .Add("segments", segments)
                .Add("id", HasId ? Id : Guid.NewGuid().ToString("N"))
                .Add("retry_window", window ?? (HasId ? null : MadeIdWindow))
                .Add("only_existing", OnlyExisting)
                .Add("source", Source)
                .AddJson("data", Data);
        }
    }
}
