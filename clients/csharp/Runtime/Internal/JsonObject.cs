#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Laurel
{
    /// <summary>Writes a JSON object, without the fields that are null, false or an empty object.</summary>
    internal sealed class JsonObject
    {
        private readonly List<string> fields = new List<string>();

        public JsonObject Add(string name, string? value) => value == null ? this : Write(name, Quote(value));

        public JsonObject Add(string name, Score value) => Write(name, value.ToString());

        public JsonObject Add(string name, bool value) => value ? Write(name, "true") : this;

        public JsonObject Add(string name, JsonObject value) => value.fields.Count == 0 ? this : Write(name, value.ToString());

        public JsonObject Add(string name, IEnumerable<string> values) => WriteList(name, values.Select(Quote));

        public JsonObject Add(string name, IEnumerable<JsonObject> values) => WriteList(name, values.Select(value => value.ToString()));

        /// <summary>Adds a caller's own JSON, once it is known to be one value, which can add no other field.</summary>
        public JsonObject AddJson(string name, string? json)
        {
            try
            {
                return json == null ? this : Write(name, JsonReader.Parse(Call.Whole(json)).ToString());
            }
            catch (FormatException e)
            {
                throw new LaurelException(LaurelException.Invalid, $"{name} must be a JSON object; {e.Message}", e) { Field = name };
            }
        }

        public override string ToString() => "{" + string.Join(",", fields) + "}";

        private JsonObject WriteList(string name, IEnumerable<string> items) => Write(name, "[" + string.Join(",", items) + "]");

        private JsonObject Write(string name, string json)
        {
            fields.Add(Quote(name) + ":" + json);
            return this;
        }

        private static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var c in Call.Whole(text))
            {
                if (c is '"' or '\\' or < ' ') quoted.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }
    }
}
