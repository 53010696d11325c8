#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Laurel
{
    /// <summary>Reads JSON, and keeps every digit of its numbers.</summary>
    internal sealed class JsonReader
    {
        // Deeper than 2 KiB of a player's data can go, so that nobody can make a page unreadable.
        private const int MaxDepth = 1100;

        private readonly string text;
        private int at;

        private JsonReader(string text) => this.text = text;

        private char Next => at < text.Length ? text[at] : '\0';

        /// <exception cref="FormatException">The text is not exactly one JSON value.</exception>
        public static Json Parse(string text)
        {
            var reader = new JsonReader(text);
            var json = reader.ReadValue(depth: 0);
            return reader.at == text.Length ? json : throw reader.Malformed();
        }

        public static bool IsNumber(string text)
        {
            var reader = new JsonReader(text);
            return reader.SkipNumber() && reader.at == text.Length;
        }

        private Json ReadValue(int depth)
        {
            if (depth > MaxDepth) throw Malformed();
            SkipSpace();
            var start = at;
            object? value;
            if (Skip('{')) value = ReadFields(depth);
            else if (Skip('[')) value = ReadItems(depth);
            else if (Skip('"')) value = ReadString();
            else if (Skip("true")) value = true;
            else if (Skip("false")) value = false;
            else if (Skip("null")) value = null;
            else if (SkipNumber()) value = new Score(text[start..at]);
            else throw Malformed();
            var json = new Json(value, text.AsMemory(start, at - start));
            SkipSpace();
            return json;
        }

        private Dictionary<string, Json> ReadFields(int depth)
        {
            var fields = new Dictionary<string, Json>();
            SkipSpace();
            if (Skip('}')) return fields;
            do
            {
                var name = ReadValue(depth + 1).String;
                if (name == null || !Skip(':')) throw Malformed();
                fields[name] = ReadValue(depth + 1);
            } while (Skip(','));
            return Skip('}') ? fields : throw Malformed();
        }

        private List<Json> ReadItems(int depth)
        {
            var items = new List<Json>();
            SkipSpace();
            if (Skip(']')) return items;
            do
            {
                items.Add(ReadValue(depth + 1));
            } while (Skip(','));
            return Skip(']') ? items : throw Malformed();
        }

        private string ReadString()
        {
            var read = new StringBuilder();
            while (!Skip('"'))
            {
                if (Next < ' ') throw Malformed();
                read.Append(Skip('\\') ? ReadEscape() : text[at++]);
            }
            return read.ToString();
        }

        private char ReadEscape()
        {
            var simple = "\"\\/bfnrt".IndexOf(Next);
            if (simple >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            if (!Skip('u') || at + 4 > text.Length) throw Malformed();
            at += 4;
            return (char)ushort.Parse(text.AsSpan(at - 4, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
        }

        private bool SkipNumber()
        {
            Skip('-');
            if (!Skip('0') && !SkipDigits()) return false;
            if (Skip('.') && !SkipDigits()) return false;
            if (!Skip('e') && !Skip('E')) return true;
            if (!Skip('+')) Skip('-');
            return SkipDigits();
        }

        private bool SkipDigits()
        {
            var start = at;
            while (Next is >= '0' and <= '9') at++;
            return at > start;
        }

        private void SkipSpace()
        {
            while (Next is ' ' or '\t' or '\r' or '\n') at++;
        }

        private bool Skip(char wanted)
        {
            if (Next != wanted) return false;
            at++;
            return true;
        }

        private bool Skip(string word)
        {
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        private FormatException Malformed() => new FormatException($"the JSON is malformed after {at} characters");
    }
}
