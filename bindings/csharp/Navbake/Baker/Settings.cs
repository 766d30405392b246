#if !NAVQUERY_ONLY
#nullable enable
using System;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Everything that decides a bake.</summary>
    public sealed class Settings : Handle
    {
        private Settings(IntPtr pointer) : base(pointer) { }

        /// <summary>Reads the text of a settings file. An empty one gives the defaults.</summary>
        public static Settings FromToml(string toml) =>
            new(Check(nb_settings_from_toml(toml, out var settings), settings));

        /// <summary>Reads a settings file. Its paths are relative to it.</summary>
        public static Settings Load(string path) => new(Check(nb_settings_load(path, out var settings), settings));

        /// <summary>The settings of one of its profiles.</summary>
        public Settings ForProfile(string name) =>
            new(Check(nb_settings_for_profile(this, name, out var profile), profile));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nb_settings_free(handle);
            return true;
        }
    }
}
#endif
