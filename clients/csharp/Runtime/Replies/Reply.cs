#nullable enable
using System;
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>A reply, or a part of one. Its properties are named as the API's fields are.</summary>
    public abstract class Reply
    {
        private protected Reply(Json json) => Json = json;

        private protected Json Json { get; }

        /// <summary>The JSON as the server sent it.</summary>
        public override string ToString() => Json.ToString();
    }

    /// <summary>A page of a list.</summary>
    public sealed class Listing<T> : Reply
    {
        internal Listing(Json json, string name, Func<Json, T> read) : base(json) => Items = json[name].List(read);

        /// <summary>The items, in order.</summary>
        public IReadOnlyList<T> Items { get; }
        /// <summary>The cursor of the next page, while more follow.</summary>
        public string? NextCursor => Json["next_cursor"].String;
    }
}
