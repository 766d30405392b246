#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// The way from an agent that the game moves to its goal. Call <see cref="Repair"/> each frame before anything
    /// else.
    /// </summary>
    public sealed class Corridor : Handle
    {
        private Corridor(IntPtr pointer) : base(pointer) { }

        /// <summary>A corridor that ends where it begins. It keeps a copy of the filter.</summary>
        public Corridor(NavMesh mesh, Vector3 at, Filter? filter = null)
            : base(Check(nq_corridor_new(mesh, at, filter ?? Filter.None, out var corridor), corridor)) { }

        /// <summary>A copy, to roll back to.</summary>
        public Corridor Clone() => new(nq_corridor_clone(this));

        /// <summary>Takes up the path that a search last found.</summary>
        public void Follow(NavMesh mesh, Search search) => Check(nq_corridor_follow(this, mesh, search));

        /// <summary>Ends the corridor where the agent is.</summary>
        public void Stop() => Check(nq_corridor_stop(this));

        /// <summary>Brings the corridor up to date with the mesh. The search is only scratch space.</summary>
        public Condition Repair(NavMesh mesh, Search search) =>
            Check(nq_corridor_repair(this, mesh, search, out var condition), condition);

        /// <summary>Where the agent is, and where the corridor ends.</summary>
        public (Vector3 Position, Vector3 Goal) GetEnds(NavMesh mesh) =>
            Check(nq_corridor_ends(this, mesh, out var position, out var goal), (position, goal));

        /// <summary>The point to head straight for: the next corner, the start of a link, or the goal.</summary>
        public Vector3 NextCorner(NavMesh mesh) => Check(nq_corridor_next_corner(this, mesh, out var corner), corner);

        /// <summary>Moves the agent, sliding along walls, and gives where it got.</summary>
        public Vector3 MoveTo(NavMesh mesh, Vector3 target) =>
            Check(nq_corridor_move_to(this, mesh, target, out var position), position);

        /// <summary>Moves the goal likewise. If it ends up far from the target, find a new path.</summary>
        public Vector3 MoveGoal(NavMesh mesh, Vector3 target) =>
            Check(nq_corridor_move_goal(this, mesh, target, out var goal), goal);

        /// <summary>The next link on the way, if the agent is within a distance of its start.</summary>
        public Crossing? LinkWithin(NavMesh mesh, float distance)
        {
            var crossing = Sized<Crossing>();
            Check(nq_corridor_link_within(this, mesh, distance, ref crossing));
            return crossing.Link < 0 ? null : crossing;
        }

        /// <summary>Puts the agent at the far end of the next link.</summary>
        public void CrossLink(NavMesh mesh) => Check(nq_corridor_cross_link(this, mesh));

        /// <summary>Lists as much as fits of the way that is left, and counts all its points.</summary>
        public int GetPoints(NavMesh mesh, Span<Vector3> into) =>
            (int)Check(nq_corridor_points(this, mesh, ref First(into), Count(into.Length), out var count), count);

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_corridor_free(handle);
            return true;
        }
    }

    /// <summary>What a repair found.</summary>
    public enum Condition
    {
        /// <summary>Nothing on the way has changed.</summary>
        Whole = 0,

        /// <summary>The way has changed, and still leads to the goal.</summary>
        Mended = 1,

        /// <summary>The way is blocked, and the corridor now ends before the block. Find a new path.</summary>
        Cut = 2,

        /// <summary>The agent has no ground, and stays until it has.</summary>
        Stranded = 3,
    }

    /// <summary>A link as an agent takes it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Crossing
    {
        private readonly uint size;

        /// <summary>The link's number.</summary>
        public int Link { get; }
        private readonly uint reversed;

        /// <summary>Where the agent leaves the mesh.</summary>
        public Vector3 From { get; }

        /// <summary>Where it lands.</summary>
        public Vector3 To { get; }

        /// <summary>Whether it is taken from its end to its start.</summary>
        public bool IsReversed => reversed != 0;

        internal Crossing(int link, uint reversed, Vector3 from, Vector3 to) =>
            (size, Link, this.reversed, From, To) = (0, link, reversed, from, to);
    }
}
