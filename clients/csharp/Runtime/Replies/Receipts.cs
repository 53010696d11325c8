#nullable enable
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>What a submission did.</summary>
    public class Receipt : Reply
    {
        internal Receipt(Json json, bool hasOwnId) : base(json)
        {
            Results = json["results"].List(item => new SubmitResult(item));
            // An id that a call made up can only have been used by that call.
            Duplicate = hasOwnId && json["duplicate"].IsTrue;
        }

        /// <summary>The player's id.</summary>
        public string Member => Json["member"].Text;
        /// <summary>One for each ranking that it counts in, from the whole board in its first period.</summary>
        public IReadOnlyList<SubmitResult> Results { get; }
        /// <summary>In a tournament that limits them.</summary>
        public int? AttemptsLeft => Json["attempts_left"].Int;
        /// <summary>On a board with <c>log</c>, what names the submission there.</summary>
        public string? Ref => Json["ref"].String;
        /// <summary>The submission's own id had been used, so nothing more was applied.</summary>
        public bool Duplicate { get; }
    }

    /// <summary>What one of many submissions did.</summary>
    public sealed class BoardReceipt : Receipt
    {
        internal BoardReceipt(Json json, bool hasOwnId) : base(json, hasOwnId) { }

        /// <summary>The board's id.</summary>
        public string Board => Json["board"].Text;
        /// <summary>Why this one alone was refused, if it was.</summary>
        public Refusal? Error => Json["error"].Object(value => new Refusal(value));
    }

    /// <summary>Why a submission was refused.</summary>
    public sealed class Refusal : Reply
    {
        internal Refusal(Json json) : base(json) { }

        /// <summary>The server's code, such as <c>rate_limited</c>.</summary>
        public string Code => Json["code"].Text;
        /// <summary>What was wrong, for people.</summary>
        public string Detail => Json["detail"].Text;
    }

    /// <summary>The player's entry in one ranking. After a lost reply, only its present score and rank can be told.</summary>
    public sealed class SubmitResult : Reply
    {
        internal SubmitResult(Json json) : base(json) => Passed = json["passed"].Strings();

        /// <summary>The ranking's period.</summary>
        public Period Period => new Period(Json["period"]);
        /// <summary>The ranking's segment.</summary>
        public string? Segment => Json["segment"].String;
        /// <summary>The entry is new, or has changed.</summary>
        public bool Changed => Json["changed"].IsTrue;
        /// <summary>The score that is stored.</summary>
        public Score? Score => Json["score"].Score;
        /// <summary>The score before.</summary>
        public Score? PreviousScore => Json["previous_score"].Score;
        /// <summary>The rank, if the player is listed.</summary>
        public int? Rank => Json["rank"].Int;
        /// <summary>The rank before.</summary>
        public int? PreviousRank => Json["previous_rank"].Int;
        /// <summary>The size of the ranking.</summary>
        public int? Total => Json["total"].Int;
        /// <summary>The tier that the entry is in.</summary>
        public string? Tier => Json["tier"].String;
        /// <summary>With the query's <c>Passed</c>: the ids of those who were ahead and are now behind, nearest first.</summary>
        public IReadOnlyList<string> Passed { get; }
    }
}
