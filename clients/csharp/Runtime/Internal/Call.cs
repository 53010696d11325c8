#nullable enable
using System;
using System.Globalization;
using System.Text;

namespace Laurel
{
    /// <summary>One call of a route, which may be sent many times.</summary>
    internal sealed class Call
    {
        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        public Call(string method, string path, Query? query = null) => (Method, Target) = (method, path + query);

        public string Method { get; }
        public string Target { get; }
        public JsonObject? Body { get; set; }

        /// <summary>It has an id that the server will soon forget, after which a repeat could count twice.</summary>
        public bool HasMadeId { get; set; }

        /// <summary>It may rightly take longer than an attempt's timeout.</summary>
        public bool IsSlow { get; set; }

        /// <summary>Writes an id as one part of a path.</summary>
        public static string Escape(string id)
        {
            // As part of a path, these would name another route.
            if (id is null or "" or "." or "..") throw new LaurelException(LaurelException.Invalid, $"\"{id}\" cannot be an id");
            return Uri.EscapeDataString(Whole(id));
        }

        /// <summary>Refuses text with half of a character, which UTF-8 would silently replace.</summary>
        public static string Whole(string text)
        {
            try
            {
                StrictUtf8.GetByteCount(text);
                return text;
            }
            catch (EncoderFallbackException e)
            {
                throw new LaurelException(LaurelException.Invalid, $"\"{text}\" has half of a character", e);
            }
        }
    }

    /// <summary>Writes a query string, without the parameters that are null or false.</summary>
    internal sealed class Query
    {
        private readonly StringBuilder text = new StringBuilder();

        public Query Add(string name, string? value)
        {
            if (value == null) return this;
            text.Append(text.Length == 0 ? '?' : '&').Append(name).Append('=').Append(Uri.EscapeDataString(Call.Whole(value)));
            return this;
        }

        public Query Add(string name, int? value) => Add(name, value?.ToString(CultureInfo.InvariantCulture));

        public Query Add(string name, Score? value) => Add(name, value?.ToString());

        public Query Add(string name, bool value) => Add(name, value ? "true" : null);

        public Query Add(Include include) => this
            .Add("include", (include & Include.Profile) != 0 ? "profile" : null)
            .Add("include", (include & Include.Likes) != 0 ? "likes" : null)
            .Add("include", (include & Include.Matches) != 0 ? "matches" : null);

        public override string ToString() => text.ToString();
    }
}
