#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>Which search finds the path.</summary>
    public enum Method
    {
        /// <summary>Finds a path that is nearly the cheapest.</summary>
        Fast = 0,

        /// <summary>
        /// Finds the shortest path exactly. Where area costs differ, it is nearly always within 2% of the cheapest.
        /// </summary>
        Shortest = 1,
    }

    /// <summary>The choices for one path.</summary>
    public struct PathOptions
    {
        /// <summary>Which search to use.</summary>
        public Method Method { get; set; }

        /// <summary>The areas' costs and exclusions.</summary>
        public Filter? Filter { get; set; }

        /// <summary>How far the ends may be from the mesh. Null is 1 m each way.</summary>
        public Reach? Reach { get; set; }

        /// <summary>Whether an unreachable goal gives a path to the nearest point that can be reached.</summary>
        public bool Partial { get; set; }

        /// <summary>Whether the path gets a point wherever the ground's slope changes.</summary>
        public bool FollowGround { get; set; }

        /// <summary>How much farther than the agent's radius to keep from walls, where there is room.</summary>
        public float Margin { get; set; }
    }

    /// <summary>How a search came out.</summary>
    public enum PathStatus
    {
        /// <summary>The goal cannot be reached.</summary>
        Unreachable = 0,

        /// <summary>The path reaches the goal.</summary>
        Complete = 1,

        /// <summary>The path leads as near to the goal as can be.</summary>
        Partial = 2,

        /// <summary>The start has no mesh within reach that the filter allows.</summary>
        StartOffMesh = 3,

        /// <summary>Nor has the goal.</summary>
        GoalOffMesh = 4,

        /// <summary>The search has used its budget, and can be resumed.</summary>
        OutOfBudget = 5,

        /// <summary>
        /// The way goes on through tiles that are not loaded, and the path leads to the first of them.
        /// </summary>
        Continues = 6,
    }

    /// <summary>A way across the mesh. Its search overwrites its spans when it finds another.</summary>
    public ref struct NavPath
    {
        /// <summary>How the search came out.</summary>
        public PathStatus Status { get; internal set; }

        /// <summary>The length along the points, in 3D.</summary>
        public float Length { get; internal set; }

        /// <summary>Each leg's length seen from above times its area's cost, plus the costs of the links.</summary>
        public float Cost { get; internal set; }

        /// <summary>The margin that it keeps. In dense clutter that may be less than was asked for.</summary>
        public float Margin { get; internal set; }

        /// <summary>Whether it is certain that no way to its end costs less.</summary>
        public bool IsExact { get; internal set; }

        /// <summary>The ends, the corners, and a point wherever the area changes.</summary>
        public ReadOnlySpan<Vector3> Points { get; internal set; }

        /// <summary>The area of each leg, which runs from the point with its number to the next.</summary>
        public ReadOnlySpan<ushort> Areas { get; internal set; }

        /// <summary>The number of the link that each leg takes, or -1.</summary>
        public ReadOnlySpan<int> Links { get; internal set; }

        /// <summary>The polygons that it passes through.</summary>
        public ReadOnlySpan<PolygonId> Polygons { get; internal set; }

        /// <summary>If it continues, the tiles that the rest of the way needs.</summary>
        public ReadOnlySpan<TileKey> MissingTiles { get; internal set; }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawPathOptions
    {
        private const uint Partial = 1, FollowGround = 2;

        public uint Size;
        public Method Method;
        public IntPtr Filter;
        public Reach* Reach;
        public uint Flags, Reserved;
        public float Margin;
        public uint Reserved2;

        public static RawPathOptions Of(in PathOptions options, Lease filter, Reach* reach) => Native.Sized(new RawPathOptions
        {
            Method = options.Method,
            Filter = filter.Pointer,
            Reach = options.Reach.HasValue ? reach : null,
            Flags = (options.Partial ? Partial : 0) | (options.FollowGround ? FollowGround : 0),
            Margin = options.Margin,
        });
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawPath
    {
        public uint Size;
        public PathStatus Status;
        public float Length, Cost;
        public nuint PointCount;
        public Vector3* Points;
        public ushort* Areas;
        public int* Links;
        public nuint PolygonCount;
        public PolygonId* Polygons;
        public nuint MissingTileCount;
        public TileKey* MissingTiles;
        public float Margin;
        public uint Exact;
    }
}
