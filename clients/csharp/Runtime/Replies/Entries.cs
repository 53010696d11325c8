#nullable enable
using System;
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>A member's row in a ranking. What a route does not give is null.</summary>
    public class Entry : Reply
    {
        internal Entry(Json json) : base(json) => Matches = json["matches"].List(item => new EntryMatch(item));

        /// <summary>From 1. A member who is provisional has none.</summary>
        public int? Rank => Json["rank"].Int;
        /// <summary>The member's id or, on a page of teams, the team.</summary>
        public string Member => Json["member"].Text;
        /// <summary>The score.</summary>
        public Score Score => Json["score"].Score.GetValueOrDefault();
        /// <summary>When the score was reached.</summary>
        public DateTimeOffset At => Json["at"].Time.GetValueOrDefault();
        /// <summary>The value of each of the board's tiebreaks.</summary>
        public IReadOnlyDictionary<string, Score> Tiebreaks => Json["tiebreaks"].Map(value => value.Score.GetValueOrDefault());
        /// <summary>The tier that the entry is in.</summary>
        public string? Tier => Json["tier"].String;
        /// <summary>The JSON that was sent with the score.</summary>
        public string? Data => Json["data"].Source;
        /// <summary>With <see cref="Include.Profile"/>, if the member has one.</summary>
        public Profile? Profile => Json["profile"].Object(value => new Profile(value));
        /// <summary>With <see cref="Include.Likes"/>, the number of likes.</summary>
        public int? Likes => Json["likes"].Int;
        /// <summary>Whether the query's <c>LikedBy</c> likes the entry.</summary>
        public bool Liked => Json["liked"].IsTrue;
        /// <summary>With the query's <c>Compare</c>, the place that the entry had.</summary>
        public Previous? Previous => Json["previous"].Object(value => new Previous(value));
        /// <summary>The rank in the whole ranking, where <see cref="Rank"/> counts among some members.</summary>
        public int? OverallRank => Json["overall_rank"].Int;
        /// <summary>Of a team: how many listed members it has.</summary>
        public int? Members => Json["members"].Int;
        /// <summary>Of a total: how many boards it is made of.</summary>
        public int? Parts => Json["parts"].Int;
        /// <summary>In a league's group: <c>promote</c> or <c>demote</c>.</summary>
        public string? Zone => Json["zone"].String;
        /// <summary>On a board of matches: those played, won, drawn and lost.</summary>
        public MatchRecord? Record => Json["record"].Object(value => new MatchRecord(value));
        /// <summary>Under <c>glicko2</c> and <c>openskill</c>: the member's skill.</summary>
        public Rating? Rating => Json["rating"].Object(value => new Rating(value));
        /// <summary>With <see cref="Include.Matches"/>, the matches that the entry is made of, newest first.</summary>
        public IReadOnlyList<EntryMatch> Matches { get; }
        /// <summary>The member has played too few matches to be ranked.</summary>
        public bool Provisional => Json["provisional"].IsTrue;
        /// <summary>Where one entry is read from a ranking: that ranking's size.</summary>
        public int? Total => Json["total"].Int;
        /// <summary>Where one entry is read from a ranking: 100 × rank / total.</summary>
        public double? TopPercent => Json["top_percent"].Double;
        /// <summary>In a list that spans boards: the entry's board.</summary>
        public string? Board => Json["board"].String;
        /// <summary>In a list that spans boards or periods: the entry's period.</summary>
        public Period? Period => Json["period"].Object(value => new Period(value));
        /// <summary>In a list that spans segments: the entry's segment.</summary>
        public string? Segment => Json["segment"].String;

        internal static Listing<Entry> Listing(Json json, string name) => new Listing<Entry>(json, name, item => new Entry(item));
    }

    /// <summary>An entry's place in another period.</summary>
    public sealed class Previous : Reply
    {
        internal Previous(Json json) : base(json) { }

        /// <summary>The rank then.</summary>
        public int Rank => Json["rank"].Int ?? 0;
        /// <summary>The score then.</summary>
        public Score Score => Json["score"].Score.GetValueOrDefault();
    }

    /// <summary>A run of entries from one ranking.</summary>
    public sealed class Page : Reply
    {
        internal Page(Json json) : base(json)
        {
            Entries = json["entries"].List(item => new Entry(item));
            Missing = json["missing"].Strings();
        }

        /// <summary>The board's id.</summary>
        public string Board => Json["board"].Text;
        /// <summary>The ranking's period.</summary>
        public Period Period => new Period(Json["period"]);
        /// <summary>The ranking's segment.</summary>
        public string? Segment => Json["segment"].String;
        /// <summary>On a page of teams, the segment name.</summary>
        public string? By => Json["by"].String;
        /// <summary>The size of the whole ranking.</summary>
        public int Total => Json["total"].Int ?? 0;
        /// <summary>How many entries are within the query's bounds and tier, if it has any.</summary>
        public int? Matched => Json["matched"].Int;
        /// <summary>The entries, in order.</summary>
        public IReadOnlyList<Entry> Entries { get; }
        /// <summary>Among friends: the player's own entry.</summary>
        public Entry? Me => Json["me"].Object(value => new Entry(value));
        /// <summary>Among friends, or in a lookup: those who have no entry.</summary>
        public IReadOnlyList<string> Missing { get; }
        /// <summary>The cursor of the next page, while more follow.</summary>
        public string? NextCursor => Json["next_cursor"].String;
    }

    /// <summary>The span of time that a ranking covers.</summary>
    public sealed class Period : Reply
    {
        internal Period(Json json) : base(json) { }

        /// <summary>Such as <c>all</c>, <c>2026-03-27</c> or <c>season:winter</c>.</summary>
        public string Id => Json["id"].Text;
        /// <summary>When it starts.</summary>
        public DateTimeOffset? StartsAt => Json["starts_at"].Time;
        /// <summary>When it ends.</summary>
        public DateTimeOffset? EndsAt => Json["ends_at"].Time;
        /// <summary>It takes no more scores, for good.</summary>
        public bool Closed => Json["closed"].IsTrue;
    }
}
