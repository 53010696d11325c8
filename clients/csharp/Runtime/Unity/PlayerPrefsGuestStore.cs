#if UNITY_2021_2_OR_NEWER
#nullable enable
using UnityEngine;

namespace Laurel
{
    /// <summary>Keeps a guest in PlayerPrefs. <c>PlayerPrefs.DeleteAll</c> loses them for good.</summary>
    public sealed class PlayerPrefsGuestStore : IGuestStore
    {
        /// <inheritdoc/>
        public string? Load(string key) => PlayerPrefs.HasKey(key) ? PlayerPrefs.GetString(key) : null;

        /// <inheritdoc/>
        public void Save(string key, string value)
        {
            PlayerPrefs.SetString(key, value);
            PlayerPrefs.Save();
        }
    }
}
#endif
