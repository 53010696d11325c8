#nullable enable
using System;
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>A result between sides, or an adjustment.</summary>
    public sealed class StoredMatch : Reply
    {
        internal StoredMatch(Json json) : base(json)
        {
            Sides = json["sides"].List(item => new MatchSide(item));
            Adjust = json["adjust"].List(item => new Adjustment(item));
            Results = json["results"].List(item => new MatchResult(item));
        }

        /// <summary>The match's id.</summary>
        public string Id => Json["id"].Text;
        /// <summary>When it was played.</summary>
        public DateTimeOffset At => Json["at"].Time.GetValueOrDefault();
        /// <summary>The period that its results are for.</summary>
        public Period? Period => Json["period"].Object(value => new Period(value));
        /// <summary>Those who played.</summary>
        public IReadOnlyList<MatchSide> Sides { get; }
        /// <summary>In place of sides: points that were added, or ratings that were set.</summary>
        public IReadOnlyList<Adjustment> Adjust { get; }
        /// <summary>What its points or changes were multiplied by.</summary>
        public Score? Weight => Json["weight"].Score;
        /// <summary>The segments of every side.</summary>
        public IReadOnlyDictionary<string, IReadOnlyList<string>> Segments => Json["segments"].Map(values => values.Strings());
        /// <summary>The game's own JSON.</summary>
        public string? Data => Json["data"].Source;
        /// <summary>What it did to each member.</summary>
        public IReadOnlyList<MatchResult> Results { get; }
    }

    /// <summary>One side of a match.</summary>
    public sealed class MatchSide : Reply
    {
        internal MatchSide(Json json) : base(json) { }

        /// <summary>Its members, whether one or several.</summary>
        public IReadOnlyList<string> Members => Json["member"].String is { } member ? new[] { member } : Json["members"].Strings();
        /// <summary>How many more members it has, who are erased or banned.</summary>
        public int Unnamed => Json["unnamed"].Int ?? 0;
        /// <summary>Its score, where higher wins.</summary>
        public Score? Score => Json["score"].Score;
        /// <summary>Its place, from 1.</summary>
        public int? Place => Json["place"].Int;
        /// <summary>Whether it finished.</summary>
        public bool Finished => !Json["finished"].IsFalse;
        /// <summary>What was added to its Elo rating for the expectation.</summary>
        public Score? Advantage => Json["advantage"].Score;
        /// <summary>Its own segments.</summary>
        public IReadOnlyDictionary<string, IReadOnlyList<string>> Segments => Json["segments"].Map(values => values.Strings());
    }

    /// <summary>Points that were added to a member, or a rating that was set.</summary>
    public sealed class Adjustment : Reply
    {
        internal Adjustment(Json json) : base(json) { }

        /// <summary>The member, unless they are erased or banned.</summary>
        public string? Member => Json["member"].String;
        /// <summary>The points or the rating.</summary>
        public Score Score => Json["score"].Score.GetValueOrDefault();
        /// <summary>The rating's deviation.</summary>
        public Score? Deviation => Json["deviation"].Score;
        /// <summary>The member's segments.</summary>
        public IReadOnlyDictionary<string, IReadOnlyList<string>> Segments => Json["segments"].Map(values => values.Strings());
    }

    /// <summary>How a member did in one match, and what came of it.</summary>
    public abstract class MatchOutcome : Reply
    {
        private protected MatchOutcome(Json json) : base(json) { }

        /// <summary>Their place, if they finished.</summary>
        public int? Place => Json["place"].Int;
        /// <summary>The points that it gave, or the change in their rating.</summary>
        public Score Change => Json["change"].Score.GetValueOrDefault();
        /// <summary>Their rating just after it.</summary>
        public Score? Score => Json["score"].Score;
        /// <summary>Their rating just before it.</summary>
        public Score? PreviousScore => Json["previous_score"].Score;
    }

    /// <summary>What a match did to one of its members.</summary>
    public sealed class MatchResult : MatchOutcome
    {
        internal MatchResult(Json json) : base(json) { }

        /// <summary>The member's id.</summary>
        public string Member => Json["member"].Text;
    }

    /// <summary>One of the matches that an entry is made of.</summary>
    public sealed class EntryMatch : MatchOutcome
    {
        internal EntryMatch(Json json) : base(json) { }

        /// <summary>The match's id.</summary>
        public string Id => Json["id"].Text;
        /// <summary>When it was played.</summary>
        public DateTimeOffset At => Json["at"].Time.GetValueOrDefault();
        /// <summary>It is an adjustment, not a match played.</summary>
        public bool Adjustment => Json["adjustment"].IsTrue;
        /// <summary>It is not among the member's best, and so does not count.</summary>
        public bool Dropped => Json["dropped"].IsTrue;
    }

    /// <summary>A count of a member's matches.</summary>
    public sealed class MatchRecord : Reply
    {
        internal MatchRecord(Json json) : base(json) { }

        /// <summary>All of them.</summary>
        public int Played => Json["played"].Int ?? 0;
        /// <summary>Those in which their side was first alone.</summary>
        public int Won => Json["won"].Int ?? 0;
        /// <summary>Those in which their side shared first place.</summary>
        public int Drawn => Json["drawn"].Int ?? 0;
        /// <summary>The others.</summary>
        public int Lost => Json["lost"].Int ?? 0;
        /// <summary>The sum of their sides' scores.</summary>
        public Score? For => Json["for"].Score;
        /// <summary>The sum of the other sides' scores.</summary>
        public Score? Against => Json["against"].Score;
    }

    /// <summary>A member's skill, and how unsure it is.</summary>
    public sealed class Rating : Reply
    {
        internal Rating(Json json) : base(json) { }

        /// <summary>The best guess.</summary>
        public double Mean => Json["mean"].Double ?? 0;
        /// <summary>How far off that may be.</summary>
        public double Deviation => Json["deviation"].Double ?? 0;
    }
}
