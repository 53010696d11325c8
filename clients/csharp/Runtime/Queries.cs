#nullable enable
using System;

namespace Laurel
{
    /// <summary>What to add to each entry.</summary>
    [Flags]
    public enum Include
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>The member's profile, which has their name.</summary>
        Profile = 1,
        /// <summary>The number of likes.</summary>
        Likes = 2,
        /// <summary>On a board of matches, the member's latest 100.</summary>
        Matches = 4,
    }

    /// <summary>What the reply to a submission tells.</summary>
    public sealed class SubmitQuery
    {
        /// <summary>Leaves out ranks and totals, which costs the server less.</summary>
        public bool SkipRanks { get; set; }
        /// <summary>Lists up to this many of those whom the player has just overtaken: 10 at most.</summary>
        public int? Passed { get; set; }

        internal Query ToQuery() => new Query().Add("ranks", SkipRanks ? "false" : null).Add("passed", Passed);
    }

    /// <summary>One ranking of a board. By default, the whole board in the current period of its first kind.</summary>
    public class RankingQuery
    {
        /// <summary>An id (<c>2026-W13</c>), a kind (<c>day</c>), a kind and a step back (<c>day-1</c>) or a window (<c>last:7d</c>).</summary>
        public string? Period { get; set; }
        /// <summary>One slice of the board, as <c>name:value</c>.</summary>
        public string? Segment { get; set; }
        /// <summary>A segment name in the board's <c>teams</c>, to read the teams.</summary>
        public string? By { get; set; }
        /// <summary>The reader's IANA zone, which picks the period that a kind means.</summary>
        public string? Timezone { get; set; }

        internal virtual Query ToQuery() =>
            new Query().Add("period", Period).Add("segment", Segment).Add("by", By).Add("timezone", Timezone);
    }

    /// <summary>A ranking, and what to show of its entries.</summary>
    public class ViewQuery : RankingQuery
    {
        /// <summary>What to add to each entry.</summary>
        public Include Include { get; set; }
        /// <summary>The player's id, to mark the entries that they like.</summary>
        public string? LikedBy { get; set; }
        /// <summary>Another period, or <c>start</c>, to give each entry its place then.</summary>
        public string? Compare { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add(Include).Add("liked_by", LikedBy).Add("compare", Compare);
    }

    /// <summary>A page of a ranking. By default, the top ten.</summary>
    public sealed class PageQuery : ViewQuery
    {
        /// <summary>The most entries to give.</summary>
        public int? Limit { get; set; }
        /// <summary>Entries to skip. Not with a cursor.</summary>
        public int? Offset { get; set; }
        /// <summary>The <c>NextCursor</c> of the page before.</summary>
        public string? Cursor { get; set; }
        /// <summary>Starts from the last entry.</summary>
        public bool FromBottom { get; set; }
        /// <summary>Only the entries in this tier.</summary>
        public string? Tier { get; set; }
        /// <summary>Only scores at or above this.</summary>
        public Score? AtLeast { get; set; }
        /// <summary>Only scores above this.</summary>
        public Score? Above { get; set; }
        /// <summary>Only scores at or below this.</summary>
        public Score? AtMost { get; set; }
        /// <summary>Only scores below this.</summary>
        public Score? Below { get; set; }
        /// <summary>Accepts a cached page up to this many seconds old. Not for a live page.</summary>
        public int? MaxAge { get; set; }

        internal override Query ToQuery() => base.ToQuery()
            .Add("limit", Limit).Add("offset", Offset).Add("cursor", Cursor).Add("from", FromBottom ? "bottom" : null)
            .Add("tier", Tier).Add("gte", AtLeast).Add("gt", Above).Add("lte", AtMost).Add("lt", Below).Add("max_age", MaxAge);
    }

    /// <summary>The neighbours of an entry.</summary>
    public sealed class AroundQuery : ViewQuery
    {
        /// <summary>Entries on each side: 5 by default.</summary>
        public int? Radius { get; set; }
        /// <summary>Near an end of the ranking, takes more from the other side.</summary>
        public bool Fill { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("radius", Radius).Add("fill", Fill);
    }

    /// <summary>A ranking among friends. It does not take <c>By</c>.</summary>
    public sealed class FriendsQuery : ViewQuery
    {
        /// <summary>The most entries to give: 200 by default.</summary>
        public int? Limit { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("limit", Limit);
    }

    /// <summary>A summary of a ranking.</summary>
    public sealed class StatsQuery : RankingQuery
    {
        /// <summary>The most buckets that the histogram may have: 20 by default.</summary>
        public int? Buckets { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("buckets", Buckets);
    }
}
