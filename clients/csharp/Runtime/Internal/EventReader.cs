#nullable enable
using System;
using System.IO;
using System.Text;

namespace Laurel
{
    /// <summary>Reads the server-sent events of one connection, from pieces that may end anywhere.</summary>
    internal sealed class EventReader
    {
        private const int LongestRefusal = 16 * 1024;

        private readonly MemoryStream beginning = new MemoryStream();
        private readonly MemoryStream line = new MemoryStream();
        private string? name;
        private string? data;

        /// <summary>The start of the body, in case the status turns out to be a refusal.</summary>
        public string Beginning => Encoding.UTF8.GetString(beginning.ToArray());

        /// <summary>How long the server has asked a caller to wait before it reconnects.</summary>
        public TimeSpan? Retry { get; private set; }

        /// <summary>Gives the last page that these bytes complete, if any.</summary>
        public string? NewestPageIn(byte[] bytes)
        {
            if (beginning.Length < LongestRefusal) beginning.Write(bytes, 0, bytes.Length);
            string? newest = null;
            var start = 0;
            for (int end; (end = Array.IndexOf(bytes, (byte)'\n', start)) >= 0; start = end + 1)
            {
                line.Write(bytes, start, end - start);
                newest = TakeLine(Encoding.UTF8.GetString(line.ToArray()).TrimEnd('\r')) ?? newest;
                line.SetLength(0);
            }
            line.Write(bytes, start, bytes.Length - start);
            return newest;
        }

        private string? TakeLine(string text)
        {
            if (text == "")
            {
                var page = name == "page" ? data : null;
                name = data = null;
                return page;
            }
            var parts = text.Split(':', 2);
            var value = parts.Length == 2 ? parts[1].TrimStart(' ') : "";
            if (parts[0] == "event") name = value;
            if (parts[0] == "data") data = value;
            if (parts[0] == "retry") Retry = Connection.ParseWait(value, unitsPerSecond: 1000);
            return null;
        }
    }
}
