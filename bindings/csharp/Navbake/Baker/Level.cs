#if !NAVQUERY_ONLY
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Triangles, with the names of their objects and materials.</summary>
    public sealed class Level : Handle
    {
        /// <summary>
        /// A level with the settings' up axis and unit, which holds the files that they list, if any.
        /// </summary>
        public Level(Settings settings) : base(Check(nb_level_new(settings, out var level), level)) { }

        /// <summary>Copies triangles in, with three indices for each. Unity's go in as they are.</summary>
        public void AddMesh(string name, string material, ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            if (indices.Length % 3 != 0)
            {
                throw new ArgumentException($"there are {indices.Length}, but each triangle needs 3", nameof(indices));
            }
            var (vertexCount, triangleCount) = (Count(vertices.Length), Count(indices.Length / 3));
            Check(nb_level_add_mesh(this, name, material, First(vertices), vertexCount, First(indices), triangleCount));
        }

        /// <summary>Gives a point a name that settings can use for a seed or for the end of a link.</summary>
        public void AddMarker(string name, Vector3 point) => Check(nb_level_add_marker(this, name, point));

        /// <summary>Removes an object or a marker, and gives the box that it filled.</summary>
        public Box RemoveObject(string name) => Check(nb_level_remove_object(this, name, out var filled), filled);

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nb_level_free(handle);
            return true;
        }
    }

    /// <summary>A box along the axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Box
    {
        /// <summary>The box between two corners.</summary>
        public Box(Vector3 min, Vector3 max) => (Min, Max) = (min, max);

        /// <summary>Its least corner.</summary>
        public Vector3 Min { get; }

        /// <summary>Its greatest.</summary>
        public Vector3 Max { get; }
    }
}
#endif
