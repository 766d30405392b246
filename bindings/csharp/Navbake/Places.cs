#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>How far from a point the mesh may be and still count.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Reach
    {
        /// <summary>A reach of its own in each direction.</summary>
        public Reach(float across, float below, float above) => (Across, Below, Above) = (across, below, above);

        /// <summary>Sideways.</summary>
        public float Across { get; }

        /// <summary>Downwards, to mesh under the point.</summary>
        public float Below { get; }

        /// <summary>Upwards, to mesh over the point.</summary>
        public float Above { get; }
    }

    /// <summary>A point on the mesh.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Location
    {
        private readonly uint size;

        /// <summary>The point, on the ground.</summary>
        public Vector3 Point { get; }
        private readonly uint area;

        /// <summary>The polygon that holds it.</summary>
        public PolygonId Polygon { get; }

        /// <summary>The area that it lies in.</summary>
        public ushort Area => (ushort)area;
    }

    /// <summary>How far a straight line along the surface got.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RayEnd
    {
        private readonly uint size;

        /// <summary>Where it stopped, on the ground.</summary>
        public Vector3 Point { get; }
        private readonly uint hit;

        /// <summary>The level unit vector from the wall back into the mesh. Zero if it arrived.</summary>
        public Vector3 Normal { get; }

        /// <summary>Whether the mesh's boundary or an excluded area stopped it.</summary>
        public bool Hit => hit != 0;
    }

    /// <summary>A stretch of the mesh's boundary, or of an excluded area's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Wall
    {
        /// <summary>Where it starts.</summary>
        public Vector3 From { get; }

        /// <summary>Where it ends.</summary>
        public Vector3 To { get; }
    }

    /// <summary>The wall that is nearest to a point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NearestWall
    {
        private readonly uint size, found;

        /// <summary>
        /// How far it is, seen from above. The mesh's edge already stands the agent's radius from real walls.
        /// </summary>
        public float Distance { get; }

        /// <summary>Its nearest point.</summary>
        public Vector3 Point { get; }

        /// <summary>The level unit vector from it into the mesh.</summary>
        public Vector3 Normal { get; }

        internal bool IsFound => found != 0;
    }

    /// <summary>A convex piece of the mesh.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Polygon
    {
        private readonly uint size, area;

        /// <summary>Two polygons share an island if an agent can walk between them without links.</summary>
        public int Island { get; }

        /// <summary>The mean of its corners, on the ground.</summary>
        public Vector3 Centre { get; }

        /// <summary>Its size, seen from above.</summary>
        public float SurfaceArea { get; }

        /// <summary>The area that it lies in.</summary>
        public ushort Area => (ushort)area;
    }
}
