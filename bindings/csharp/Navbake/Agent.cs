#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>What an agent is doing.</summary>
    public enum AgentState
    {
        /// <summary>It has no goal.</summary>
        Idle = 0,

        /// <summary>It waits its turn for a path.</summary>
        Planning = 1,

        /// <summary>It is on its way.</summary>
        Moving = 2,

        /// <summary>It is on a link.</summary>
        Crossing = 3,

        /// <summary>It is at its goal, or in the pack round it.</summary>
        Arrived = 4,

        /// <summary>It is as near as it can get, and will try again when the mesh changes.</summary>
        Blocked = 5,

        /// <summary>It has lost the ground under it, and waits for that to come back.</summary>
        Stranded = 6,

        /// <summary>It moves at the velocity that the game gave it.</summary>
        Driven = 7,
    }

    /// <summary>An agent as of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Agent
    {
        private readonly uint size;

        /// <summary>What it is doing.</summary>
        public AgentState State { get; }

        /// <summary>Where its feet are.</summary>
        public Vector3 Position { get; }

        /// <summary>Its velocity over the ground.</summary>
        public Vector3 Velocity { get; }
        private readonly int link;
        private readonly Vector3 linkFrom, linkTo;
        private readonly uint linkReversed;

        /// <summary>The velocity that it chose, whether or not the game moved it.</summary>
        public Vector3 DesiredVelocity { get; }
        private readonly uint hasGoal;
        private readonly Vector3 goal;

        /// <summary>How far it is from the end of its path. It is infinite until it has one.</summary>
        public float RemainingDistance { get; }
        private readonly uint heldUp;

        /// <summary>Whether it has somewhere to go and is not getting there.</summary>
        public bool IsHeldUp => heldUp != 0;

        /// <summary>The goal that it was last given.</summary>
        public Vector3? Goal => hasGoal != 0 ? goal : null;

        /// <summary>The link that it is on.</summary>
        public Crossing? Crossing => link < 0 ? null : new Crossing(link, linkReversed, linkFrom, linkTo);
    }

    /// <summary>Ways in which an agent can differ from the usual.</summary>
    [Flags]
    public enum AgentTraits
    {
        /// <summary>None.</summary>
        None = 0,

        /// <summary>It waits at each link for <see cref="Crowd.FinishLink"/>, while the game animates it.</summary>
        WaitsAtLinks = 1,

        /// <summary>It walks as though it were alone, and the others do all the avoiding.</summary>
        NoAvoidance = 2,

        /// <summary>It refuses to make room while it has no goal or has arrived.</summary>
        HoldsPosition = 4,
    }

    /// <summary>
    /// An agent's size and abilities, in the level's units and seconds. Start from <see cref="For"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentSettings
    {
        private readonly uint size;

        /// <summary>How it differs from the usual.</summary>
        public AgentTraits Traits { get; set; }

        /// <summary>The room that it takes from other agents.</summary>
        public float Radius { get; set; }

        /// <summary>Agents avoid each other only if neither's feet are over the other's head.</summary>
        public float Height { get; set; }

        /// <summary>Its top speed.</summary>
        public float Speed { get; set; }

        /// <summary>How quickly its velocity can change.</summary>
        public float Acceleration { get; set; }

        internal IntPtr Filter;

        /// <summary>Which of the meshes that the crowd is stepped with it walks on.</summary>
        public ushort Profile { get; set; }

        /// <summary>
        /// Of two that are on their way, the one with the higher priority swerves less and goes first.
        /// </summary>
        public byte Priority { get; set; }
        private readonly byte reserved;

        /// <summary>The groups that it is in, one bit for each. 0 stands for 1.</summary>
        public uint Groups { get; set; }

        /// <summary>The groups that it ignores. Their members ignore it too.</summary>
        public uint Ignores { get; set; }

        /// <summary>It stops and has arrived this far from its goal.</summary>
        public float ArrivalRadius { get; set; }

        /// <summary>How much farther it keeps from walls and corners, where there is room.</summary>
        public float CornerMargin { get; set; }

        /// <summary>
        /// How far the mesh may be from a goal that it still arrives at. The default is 1 m each way.
        /// </summary>
        public Reach GoalReach { get; set; }

        /// <summary>The mesh's own agent, at 3.5 m/s.</summary>
        public static AgentSettings For(NavMesh mesh)
        {
            var settings = Sized<AgentSettings>();
            return Check(nq_mesh_agent_settings(mesh, ref settings), settings);
        }
    }
}
