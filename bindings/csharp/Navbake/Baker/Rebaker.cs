#if !NAVQUERY_ONLY
#nullable enable
using System;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Keeps a mesh in step with a level that changes. It is meant for a background thread.</summary>
    public sealed class Rebaker : Handle
    {
        /// <summary>Starts from a whole mesh, with no obstacles yet, that was baked with these settings.</summary>
        public Rebaker(Settings settings, NavMesh mesh)
            : base(Check(nb_rebaker_new(settings, mesh, out var rebaker), rebaker)) { }

        /// <summary>Bakes every tile that geometry in a box can affect.</summary>
        public Rebake Rebake(Level level, Box changed, int threads = 0) =>
            new(Check(nb_rebaker_rebake(this, level, changed, threads, out var rebake), rebake));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nb_rebaker_free(handle);
            return true;
        }
    }

    /// <summary>The tiles that one rebake changed.</summary>
    public sealed class Rebake : Handle
    {
        internal Rebake(IntPtr pointer) : base(pointer) { }

        /// <summary>Puts the new tiles into a mesh, whose obstacles stay. Apply every rebake, in order.</summary>
        public void ApplyTo(NavMesh mesh) => Check(nb_rebake_apply(this, mesh));

        /// <summary>Adds them to a list instead, for <see cref="Streamer.Amend"/>.</summary>
        public void AddTo(TileChanges changes) => Check(nb_rebake_changes(this, changes));

        /// <summary>What is doubtful in the level or the settings.</summary>
        public Warning[] GetWarnings() =>
            Warning.ListOf(this, (nuint index, ref RawWarning raw) => nb_rebake_warning(this, index, ref raw));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nb_rebake_free(handle);
            return true;
        }
    }
}
#endif
