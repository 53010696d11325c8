#nullable enable
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>What a game needs of a board's rules. <c>ToString</c> gives them all.</summary>
    public sealed class BoardInfo : Reply
    {
        internal BoardInfo(Json json) : base(json) => Periods = json["periods"].Strings();

        /// <summary>The board's id.</summary>
        public string Id => Json["id"].Text;
        /// <summary>Its title.</summary>
        public string? Title => Json["title"].String;
        /// <summary><c>desc</c> if higher is better, or <c>asc</c>.</summary>
        public string Order => Json["order"].Text;
        /// <summary>How a score meets the one before, such as <c>best</c> or <c>sum</c>.</summary>
        public string Operator => Json["operator"].Text;
        /// <summary><c>integer</c>, <c>decimal</c> or <c>float</c>.</summary>
        public string Type => Json["type"].Text;
        /// <summary>The decimals that a score keeps.</summary>
        public int? Decimals => Json["decimals"].Int;
        /// <summary><c>time</c> if scores are seconds.</summary>
        public string? Format => Json["format"].String;
        /// <summary>Its kinds of period.</summary>
        public IReadOnlyList<string> Periods { get; }
    }

    /// <summary>Where a score would stand.</summary>
    public sealed class ScoreRank : Reply
    {
        internal ScoreRank(Json json) : base(json) { }

        /// <summary>The rank that it would have.</summary>
        public int Rank => Json["rank"].Int ?? 0;
        /// <summary>The size of the ranking.</summary>
        public int Total => Json["total"].Int ?? 0;
    }

    /// <summary>A summary of a ranking.</summary>
    public sealed class Stats : Reply
    {
        internal Stats(Json json) : base(json) => Histogram = json["histogram"].List(item => new Bucket(item));

        /// <summary>Its size.</summary>
        public int Total => Json["total"].Int ?? 0;
        /// <summary>The first score.</summary>
        public Score? Best => Json["best"].Score;
        /// <summary>The last score.</summary>
        public Score? Worst => Json["worst"].Score;
        /// <summary>The middle score.</summary>
        public Score? Median => Json["median"].Score;
        /// <summary>How the scores are spread, lowest first.</summary>
        public IReadOnlyList<Bucket> Histogram { get; }
    }

    /// <summary>A bar of a histogram.</summary>
    public sealed class Bucket : Reply
    {
        internal Bucket(Json json) : base(json) { }

        /// <summary>The least score in it.</summary>
        public Score From => Json["from"].Score.GetValueOrDefault();
        /// <summary>Where it ends. Only the last bucket includes this.</summary>
        public Score To => Json["to"].Score.GetValueOrDefault();
        /// <summary>The entries in it.</summary>
        public int Count => Json["count"].Int ?? 0;
    }

    /// <summary>The tiers of a ranking.</summary>
    public sealed class TierCounts : Reply
    {
        internal TierCounts(Json json) : base(json) => Tiers = json["tiers"].List(item => new TierCount(item));

        /// <summary>The size of the ranking.</summary>
        public int Total => Json["total"].Int ?? 0;
        /// <summary>In the order of the rules.</summary>
        public IReadOnlyList<TierCount> Tiers { get; }
    }

    /// <summary>One tier of a ranking.</summary>
    public sealed class TierCount : Reply
    {
        internal TierCount(Json json) : base(json) { }

        /// <summary>Its name.</summary>
        public string Name => Json["name"].Text;
        /// <summary>The entries in it.</summary>
        public int Count => Json["count"].Int ?? 0;
        /// <summary>The score of its last entry.</summary>
        public Score? Cutoff => Json["cutoff"].Score;
    }

    /// <summary>A segment that has entries.</summary>
    public sealed class SegmentTotal : Reply
    {
        internal SegmentTotal(Json json) : base(json) { }

        /// <summary>As <c>name:value</c>.</summary>
        public string Segment => Json["segment"].Text;
        /// <summary>How many it has.</summary>
        public int Total => Json["total"].Int ?? 0;
    }
}
