#nullable enable
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>A page of a list.</summary>
    public abstract class ListQuery
    {
        /// <summary>The most items to give.</summary>
        public int? Limit { get; set; }
        /// <summary>The <c>NextCursor</c> of the page before.</summary>
        public string? Cursor { get; set; }

        internal virtual Query ToQuery() => new Query().Add("limit", Limit).Add("cursor", Cursor);
    }

    /// <summary>A page of a list that belongs to one period.</summary>
    public class InPeriodQuery : ListQuery
    {
        /// <inheritdoc cref="RankingQuery.Period"/>
        public string? Period { get; set; }
        /// <inheritdoc cref="RankingQuery.Timezone"/>
        public string? Timezone { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("period", Period).Add("timezone", Timezone);
    }

    /// <summary>A page of a member's entries in one period.</summary>
    public class RankingsQuery : InPeriodQuery
    {
        /// <inheritdoc cref="ViewQuery.Include"/>
        public Include Include { get; set; }
        /// <inheritdoc cref="ViewQuery.LikedBy"/>
        public string? LikedBy { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add(Include).Add("liked_by", LikedBy);
    }

    /// <summary>A page of a member's entries on many boards.</summary>
    public sealed class MemberEntriesQuery : RankingsQuery
    {
        /// <summary>Only these boards: up to 100.</summary>
        public IEnumerable<string>? Boards { get; set; }
        /// <summary>Only the boards whose id begins so.</summary>
        public string? Prefix { get; set; }

        internal override Query ToQuery() =>
            base.ToQuery().Add("boards", Boards == null ? null : string.Join(",", Boards)).Add("prefix", Prefix);
    }

    /// <summary>A page of the periods of one kind.</summary>
    public class PeriodsQuery : ListQuery
    {
        /// <summary>One of the board's kinds of period. By default, its first.</summary>
        public string? Kind { get; set; }
        /// <inheritdoc cref="RankingQuery.Segment"/>
        public string? Segment { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("kind", Kind).Add("segment", Segment);
    }

    /// <summary>A page of a member's past entries.</summary>
    public sealed class HistoryQuery : PeriodsQuery
    {
        /// <inheritdoc cref="RankingQuery.By"/>
        public string? By { get; set; }
        /// <inheritdoc cref="ViewQuery.Include"/>
        public Include Include { get; set; }
        /// <inheritdoc cref="ViewQuery.LikedBy"/>
        public string? LikedBy { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("by", By).Add(Include).Add("liked_by", LikedBy);
    }

    /// <summary>A page of a board's matches.</summary>
    public sealed class MatchesQuery : ListQuery
    {
        /// <summary>Only this member's.</summary>
        public string? Member { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("member", Member);
    }

    /// <summary>A page of a tournament's entrants.</summary>
    public sealed class EntrantsQuery : ListQuery
    {
        /// <summary>The period. By default, the running one.</summary>
        public string? Period { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("period", Period);
    }

    /// <summary>A page of a period's finals.</summary>
    public sealed class FinalsQuery : ListQuery
    {
        /// <summary>Only the entries in this tier.</summary>
        public string? Tier { get; set; }
        /// <summary>What to add to each entry: only profiles can be.</summary>
        public Include Include { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("tier", Tier).Add(Include);
    }

    /// <summary>A page of a member's finals on many boards.</summary>
    public sealed class MemberFinalsQuery : ListQuery
    {
        /// <summary>Only those whose prize has not been claimed.</summary>
        public bool Unclaimed { get; set; }
        /// <inheritdoc cref="MemberEntriesQuery.Prefix"/>
        public string? Prefix { get; set; }

        internal override Query ToQuery() => base.ToQuery().Add("unclaimed", Unclaimed).Add("prefix", Prefix);
    }
}
