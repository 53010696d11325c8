#nullable enable
using System;
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>A member's place in a board's leagues.</summary>
    public sealed class League : Reply
    {
        internal League(Json json) : base(json) => Group = json["group"].Object(value => new Page(value));

        /// <summary>The member's id.</summary>
        public string Member => Json["member"].Text;
        /// <summary>The division that they play in now, or would.</summary>
        public string Division => Json["division"].Text;
        /// <summary>Their whole group, if they have a seat.</summary>
        public Page? Group { get; }
        /// <summary>How they last finished.</summary>
        public LeagueResult? Last => Json["last"].Object(value => new LeagueResult(value));
        /// <summary>The division that has been set for their next seat.</summary>
        public string? NextDivision => Json["next_division"].String;
    }

    /// <summary>How a member finished in a group.</summary>
    public sealed class LeagueResult : Reply
    {
        internal LeagueResult(Json json) : base(json) { }

        /// <summary>The period. In finals it is left to the entry.</summary>
        public Period? Period => Json["period"].Object(value => new Period(value));
        /// <summary>The division that they played in.</summary>
        public string Division => Json["division"].Text;
        /// <summary>The group.</summary>
        public string Segment => Json["segment"].Text;
        /// <summary>Their rank in it.</summary>
        public int? Rank => Json["rank"].Int;
        /// <summary><c>promoted</c>, <c>demoted</c> or <c>stayed</c>.</summary>
        public string Outcome => Json["outcome"].Text;
    }

    /// <summary>A member's part in one period of a tournament.</summary>
    public sealed class Entrant : Reply
    {
        internal Entrant(Json json) : base(json) { }

        /// <summary>The member's id.</summary>
        public string Member => Json["member"].Text;
        /// <summary>The period.</summary>
        public Period Period => new Period(Json["period"]);
        /// <summary>If attempts are limited.</summary>
        public int? AttemptsLeft => Json["attempts_left"].Int;
        /// <summary>Those that they were given beyond the board's.</summary>
        public int ExtraAttempts => Json["extra_attempts"].Int ?? 0;
    }

    /// <summary>A page of a tournament's entrants.</summary>
    public sealed class EntrantList : Reply
    {
        internal EntrantList(Json json) : base(json) => Entrants = json["entrants"].List(item => new Entrant(item));

        /// <summary>The period.</summary>
        public Period Period => new Period(Json["period"]);
        /// <summary>How many there are in all.</summary>
        public int Total => Json["total"].Int ?? 0;
        /// <summary>The entrants.</summary>
        public IReadOnlyList<Entrant> Entrants { get; }
        /// <summary>The cursor of the next page, while more follow.</summary>
        public string? NextCursor => Json["next_cursor"].String;
    }

    /// <summary>An entry as it was when its period's finals were made.</summary>
    public sealed class Final : Entry
    {
        internal Final(Json json) : base(json) { }

        /// <summary>If the member had a seat in a group.</summary>
        public LeagueResult? League => Json["league"].Object(value => new LeagueResult(value));
        /// <summary>When its prize was claimed.</summary>
        public DateTimeOffset? ClaimedAt => Json["claimed_at"].Time;
    }

    /// <summary>A run of entries from a period's finals.</summary>
    public sealed class FinalsPage : Reply
    {
        internal FinalsPage(Json json) : base(json)
        {
            Tiers = json["tiers"].List(item => new TierCount(item));
            Entries = json["entries"].List(item => new Final(item));
        }

        /// <summary>The board's id.</summary>
        public string Board => Json["board"].Text;
        /// <summary>The period.</summary>
        public Period Period => new Period(Json["period"]);
        /// <summary>When they were made.</summary>
        public DateTimeOffset MadeAt => Json["made_at"].Time.GetValueOrDefault();
        /// <summary>How many entries they had then.</summary>
        public int Total => Json["total"].Int ?? 0;
        /// <summary>The tiers then.</summary>
        public IReadOnlyList<TierCount> Tiers { get; }
        /// <summary>How many entries are in the query's tier, if it has one.</summary>
        public int? Matched => Json["matched"].Int;
        /// <summary>The entries, in order.</summary>
        public IReadOnlyList<Final> Entries { get; }
        /// <summary>The cursor of the next page, while more follow.</summary>
        public string? NextCursor => Json["next_cursor"].String;
    }
}
