#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>What a mesh was made for, and how much it holds.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MeshInfo
    {
        private readonly uint size;

        /// <summary>The direction that is up.</summary>
        public Vector3 Up { get; }
        private readonly double originX, originY, originZ;

        /// <summary>The length of one unit, in metres.</summary>
        public double Unit { get; }

        /// <summary>The radius of the agent.</summary>
        public float AgentRadius { get; }

        /// <summary>Its height.</summary>
        public float AgentHeight { get; }

        /// <summary>The highest step that it takes.</summary>
        public float AgentClimb { get; }

        /// <summary>How many polygons there are.</summary>
        public int PolygonCount { get; }

        /// <summary>Areas are numbered from 0, which is the ground.</summary>
        public int AreaCount { get; }

        /// <summary>Links are numbered from 0.</summary>
        public int LinkCount { get; }

        /// <summary>How many tiles are loaded.</summary>
        public int TileCount { get; }

        /// <summary>The side of a tile, or 0 for an imported mesh.</summary>
        public float TileSize { get; }

        /// <summary>How many pieces of ground there are that only links can join.</summary>
        public int IslandCount { get; }
        private readonly uint indexDue;

        /// <summary>Whether new tiles have made a new <see cref="SearchIndex"/> worth building.</summary>
        public bool IsIndexDue => indexDue != 0;

        /// <summary>The point of the level that all coordinates are relative to.</summary>
        public (double X, double Y, double Z) Origin => (originX, originY, originZ);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawArea
    {
        public uint Size;
        public float Cost;
        public byte* Name;
        public nuint NameLength;
    }
}
