#nullable enable
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>What all boards show of a member.</summary>
    public sealed class Profile : Reply
    {
        internal Profile(Json json) : base(json) { }

        /// <summary>Their name. It is a stranger's text, so show it with rich text turned off.</summary>
        public string? Name => Json["name"].String;
        /// <summary>The player may not change their name.</summary>
        public bool NameLocked => Json["name_locked"].IsTrue;
        /// <summary>The address of their picture.</summary>
        public string? AvatarUrl => Json["avatar_url"].String;
        /// <summary>The address of their page.</summary>
        public string? Url => Json["url"].String;
        /// <summary>The game's own JSON.</summary>
        public string? Data => Json["data"].Source;
    }

    /// <summary>A member's friends.</summary>
    public sealed class FriendList : Reply
    {
        internal FriendList(Json json) : base(json)
        {
            Friends = json["friends"].Strings();
            Requests = json["requests"].Strings();
        }

        /// <summary>Those who are their friends.</summary>
        public IReadOnlyList<string> Friends { get; }
        /// <summary>Those who have asked to be.</summary>
        public IReadOnlyList<string> Requests { get; }
    }

    /// <summary>A page of those who like an entry.</summary>
    public sealed class LikeList : Reply
    {
        internal LikeList(Json json) : base(json) => Members = json["members"].Strings();

        /// <summary>How many do in all.</summary>
        public int Likes => Json["likes"].Int ?? 0;
        /// <summary>Their ids.</summary>
        public IReadOnlyList<string> Members { get; }
        /// <summary>The cursor of the next page, while more follow.</summary>
        public string? NextCursor => Json["next_cursor"].String;
    }
}
