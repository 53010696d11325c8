#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Laurel
{
    /// <summary>
    /// A JSON value that has been read. One that is absent, or of another kind than is asked for, gives null or nothing.
    /// .NET Standard 2.1 has no JSON of its own, and what reads it by reflection breaks when IL2CPP strips a build.
    /// </summary>
    internal sealed class Json
    {
        public static readonly Json Missing = new Json(null, ReadOnlyMemory<char>.Empty);

        private readonly object? value; // a string, Score, bool, List<Json> or Dictionary<string, Json>
        private readonly ReadOnlyMemory<char> source;

        public Json(object? value, ReadOnlyMemory<char> source) => (this.value, this.source) = (value, source);

        public Json this[string name] => value is Dictionary<string, Json> fields && fields.TryGetValue(name, out var field) ? field : Missing;

        public string? String => value as string;
        public string Text => String ?? "";
        public bool IsTrue => value is true;
        public bool IsFalse => value is false;
        public Score? Score => value as Score?;
        public int? Int => (int?)Score?.ToInt64();
        public double? Double => Score?.ToDouble();
        public DateTimeOffset? Time => value is string text ? DateTimeOffset.Parse(text, CultureInfo.InvariantCulture) : (DateTimeOffset?)null;
        public string? Source => value == null ? null : ToString();
        public IEnumerable<Json> Items => value as List<Json> ?? Enumerable.Empty<Json>();

        public T? Object<T>(Func<Json, T> read) where T : class => value == null ? null : read(this);

        public IReadOnlyList<T> List<T>(Func<Json, T> read) => Items.Select(read).ToList();

        public IReadOnlyList<string> Strings() => List(item => item.Text);

        public IReadOnlyDictionary<string, T> Map<T>(Func<Json, T> read) =>
            (value as Dictionary<string, Json>)?.ToDictionary(field => field.Key, field => read(field.Value)) ?? new Dictionary<string, T>();

        public override string ToString() => source.ToString();
    }
}
