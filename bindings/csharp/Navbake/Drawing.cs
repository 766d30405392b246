#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// The mesh and a crowd as lines and triangles, for a debug view. They lie on the ground, so draw them with a depth
    /// bias.
    /// </summary>
    public sealed unsafe class Drawing : Handle
    {
        private Vertex[] lines = Array.Empty<Vertex>(), triangles = Array.Empty<Vertex>();
        private int lineEnds, triangleCorners;

        /// <summary>An empty drawing. Keep it from frame to frame, and it keeps its memory.</summary>
        public Drawing() : base(nq_drawing_new()) { }

        /// <summary>Two for each line.</summary>
        public ReadOnlySpan<Vertex> Lines => lines.AsSpan(0, lineEnds);

        /// <summary>Three for each triangle.</summary>
        public ReadOnlySpan<Vertex> Triangles => triangles.AsSpan(0, triangleCorners);

        /// <summary>Replaces the drawing with one of a mesh and a crowd.</summary>
        public void Draw(NavMesh mesh, Crowd? crowd = null, DrawOptions options = default)
        {
            using var lease = new Lease(this);
            var picture = Sized<RawPicture>();
            Check(nq_drawing_draw(this, mesh, crowd ?? Crowd.None, Sized(options), ref picture));
            lineEnds = Copy(picture.Lines, 2 * picture.LineCount, ref lines).Length;
            triangleCorners = Copy(picture.Triangles, 3 * picture.TriangleCount, ref triangles).Length;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_drawing_free(handle);
            return true;
        }
    }

    /// <summary>What to draw. The default is everything, everywhere.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct DrawOptions
    {
        private readonly uint size;

        /// <summary>What to leave out.</summary>
        public Layers Hidden { get; set; }

        /// <summary>The agents to draw: those whose profile the mesh is for.</summary>
        public int Profile { get; set; }

        /// <summary>A point, such as the camera's.</summary>
        public Vector3 Centre { get; set; }

        /// <summary>Unless this is 0, only what is so near to the centre along every axis is drawn.</summary>
        public float Range { get; set; }
    }

    /// <summary>The parts of a drawing.</summary>
    [Flags]
    public enum Layers
    {
        /// <summary>None.</summary>
        None = 0,

        /// <summary>The ground, its walls, and the edges between its polygons.</summary>
        Mesh = 1,

        /// <summary>The links.</summary>
        Links = 2,

        /// <summary>The obstacles and paint.</summary>
        Obstacles = 4,

        /// <summary>A ring round each agent's feet.</summary>
        Agents = 8,

        /// <summary>The way that each agent has left to go.</summary>
        Corridors = 16,

        /// <summary>Where each agent would be in a second.</summary>
        Velocities = 32,
    }

    /// <summary>An end of a line, or a corner of a triangle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vertex
    {
        /// <summary>Where it is.</summary>
        public Vector3 Point { get; }
        private readonly byte red, green, blue, opacity;

        /// <summary>What it shows.</summary>
        public Mark Mark { get; }
        private readonly uint area;

        /// <summary>The area of ground or paint, or else 0.</summary>
        public ushort Area => (ushort)area;

        /// <summary>A colour that suits it, in sRGB.</summary>
        public (byte R, byte G, byte B, byte A) Colour => (red, green, blue, opacity);
    }

    /// <summary>What a line or a triangle shows.</summary>
    public enum Mark
    {
        /// <summary>None of those below.</summary>
        Other = 0,

        /// <summary>Ground in an area.</summary>
        Ground = 1,

        /// <summary>Ground in an area that is switched off.</summary>
        ShutGround = 2,

        /// <summary>An edge between two polygons.</summary>
        Portal = 3,

        /// <summary>An edge with no polygon beyond it.</summary>
        Wall = 4,

        /// <summary>A link that can be taken.</summary>
        Link = 5,

        /// <summary>A link at which agents wait.</summary>
        PausedLink = 6,

        /// <summary>A link that is switched off, or has an end with no ground.</summary>
        ShutLink = 7,

        /// <summary>An edge of an obstacle.</summary>
        Obstacle = 8,

        /// <summary>An edge of a solid that paints an area.</summary>
        Paint = 9,

        /// <summary>An agent.</summary>
        Agent = 10,

        /// <summary>An agent that is held up, blocked or stranded.</summary>
        HeldUpAgent = 11,

        /// <summary>An agent's way.</summary>
        Corridor = 12,

        /// <summary>An agent's velocity.</summary>
        Velocity = 13,

        /// <summary>The velocity that an agent chose, where it moved otherwise.</summary>
        DesiredVelocity = 14,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawPicture
    {
        public uint Size;
        public Vertex* Lines;
        public nuint LineCount;
        public Vertex* Triangles;
        public nuint TriangleCount;
    }
}
