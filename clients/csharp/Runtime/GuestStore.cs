#nullable enable
using System;
using System.IO;
using System.Text;

namespace Laurel
{
    /// <summary>Where a guest's secret is kept between runs. Whoever reads it can play as the guest.</summary>
    public interface IGuestStore
    {
        /// <summary>Gives what was saved under a key, or null. It throws if it cannot tell, since null makes a new guest.</summary>
        string? Load(string key);

        /// <summary>Saves a value under a key, durably.</summary>
        void Save(string key, string value);
    }

    /// <summary>Keeps a file for each server, in a folder that should be the user's own.</summary>
    public sealed class FileGuestStore : IGuestStore
    {
        private readonly string folder;

        /// <summary>A store in a folder, which is made when it is first needed.</summary>
        public FileGuestStore(string folder) => this.folder = folder;

        /// <inheritdoc/>
        public string? Load(string key)
        {
            try
            {
                return File.ReadAllText(PathOf(key));
            }
            catch (IOException e) when (e is FileNotFoundException || e is DirectoryNotFoundException)
            {
                return null;
            }
        }

        /// <inheritdoc/>
        public void Save(string key, string value)
        {
            Directory.CreateDirectory(folder);
            using var file = File.Create(PathOf(key));
            file.Write(Encoding.UTF8.GetBytes(value));
            file.Flush(flushToDisk: true);
        }

        private string PathOf(string key) => Path.Combine(folder, Uri.EscapeDataString(key));
    }
}
