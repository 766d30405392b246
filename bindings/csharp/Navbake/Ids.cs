#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>Names an agent of one crowd. It is never given to another.</summary>
    public enum AgentId : ulong
    {
        /// <summary>No agent.</summary>
        None = 0,
    }

    /// <summary>Names an obstacle of one mesh and of its later clones. It is never given to another.</summary>
    public enum ObstacleId : ulong
    {
        /// <summary>No obstacle.</summary>
        None = 0,
    }

    /// <summary>Names a polygon, until its tile is cut, replaced or removed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PolygonId : IEquatable<PolygonId>
    {
        private readonly uint slot, index, generation, hint;

        /// <inheritdoc/>
        public bool Equals(PolygonId other) => (slot, index, generation) == (other.slot, other.index, other.generation);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PolygonId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(slot, index, generation);

        /// <summary>Whether they name one polygon.</summary>
        public static bool operator ==(PolygonId one, PolygonId other) => one.Equals(other);

        /// <summary>Whether they name two.</summary>
        public static bool operator !=(PolygonId one, PolygonId other) => !one.Equals(other);
    }

    /// <summary>A square of the grid of tiles.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TileKey
    {
        /// <summary>The key of square (x, z).</summary>
        public TileKey(int x, int z) => (X, Z) = (x, z);

        /// <summary>Its column.</summary>
        public int X { get; }

        /// <summary>Its row.</summary>
        public int Z { get; }
    }
}
