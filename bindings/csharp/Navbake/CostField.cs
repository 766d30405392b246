#nullable enable
using System.Numerics;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>The cost of reaching one goal from everywhere around it, until the mesh changes.</summary>
    public sealed class CostField : Handle
    {
        /// <summary>An empty field.</summary>
        public CostField() : base(nq_field_new()) { }

        /// <summary>Works out the costs towards a goal, as far as a limit.</summary>
        public void Fill(NavMesh mesh, Vector3 goal, float limit = float.PositiveInfinity, Filter? filter = null) =>
            Check(nq_field_fill(this, mesh, goal, limit, filter ?? Filter.None));

        /// <summary>The cost from a point. It is infinite if there is no way, or it is over the limit.</summary>
        public float CostAt(NavMesh mesh, Vector3 point) =>
            Check(nq_field_cost_at(this, mesh, point, out var cost), cost);

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_field_free(handle);
            return true;
        }
    }
}
