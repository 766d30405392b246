#nullable enable
using System;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Overrides area costs and excludes areas. Wherever one is asked for, null means no overrides.</summary>
    public sealed class Filter : Handle
    {
        internal static readonly Filter None = new(IntPtr.Zero);

        private Filter(IntPtr pointer) : base(pointer) { }

        /// <summary>Allows every area at the mesh's own cost.</summary>
        public Filter() : base(nq_filter_new()) { }

        /// <summary>Sets an area's cost for each unit of length.</summary>
        public void SetCost(ushort area, float cost) => Check(nq_filter_set_cost(this, area, cost));

        /// <summary>Keeps queries out of an area and off its links, or lets them back in.</summary>
        public void SetExcluded(ushort area, bool excluded) => Check(nq_filter_set_excluded(this, area, excluded));

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_filter_free(handle);
            return true;
        }
    }
}
