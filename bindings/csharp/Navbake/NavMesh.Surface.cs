#nullable enable
using System;
using System.Numerics;
using static Navbake.Native;

namespace Navbake
{
    public sealed unsafe partial class NavMesh
    {
        /// <summary>Finds the nearest point of the mesh, by default within 1 m.</summary>
        public bool TrySnap(Vector3 point, out Location location, Reach? reach = null, Filter? filter = null)
        {
            var given = reach.GetValueOrDefault();
            location = Sized<Location>();
            return Found(nq_mesh_snap(this, point, reach.HasValue ? &given : null, filter ?? Filter.None, ref location));
        }

        /// <summary>Follows the surface straight towards a point, whose height is ignored.</summary>
        public RayEnd Raycast(Vector3 from, Vector3 to, Filter? filter = null)
        {
            var ray = Sized<RayEnd>();
            return Check(nq_mesh_raycast(this, from, to, filter ?? Filter.None, ref ray), ray);
        }

        /// <summary>Takes one frame's step, sliding along walls.</summary>
        public Location MoveAlongSurface(Vector3 from, Vector3 to, Filter? filter = null)
        {
            var end = Sized<Location>();
            return Check(nq_mesh_move_along_surface(this, from, to, filter ?? Filter.None, ref end), end);
        }

        /// <summary>Picks a point evenly by area. The seed may start as any number, and is moved on.</summary>
        public Location RandomPoint(ref ulong seed, Filter? filter = null)
        {
            var point = Sized<Location>();
            return Check(nq_mesh_random_point(this, filter ?? Filter.None, ref seed, ref point), point);
        }

        /// <summary>Describes a polygon.</summary>
        public Polygon GetPolygon(PolygonId id)
        {
            var polygon = Sized<Polygon>();
            return Check(nq_mesh_polygon(this, id, ref polygon), polygon);
        }

        /// <summary>Lists every polygon.</summary>
        public int GetPolygons(Span<PolygonId> into) =>
            (int)Check(nq_mesh_polygons(this, ref First(into), Count(into.Length), out var count), count);

        /// <summary>Lists the polygons that meet the box between two corners.</summary>
        public int GetPolygons(Vector3 one, Vector3 other, Span<PolygonId> into) =>
            (int)Check(nq_mesh_polygons_in_box(this, one, other, ref First(into), Count(into.Length), out var count), count);

        /// <summary>Lists the polygons that share an edge with one.</summary>
        public int GetNeighbours(PolygonId id, Span<PolygonId> into) =>
            (int)Check(nq_mesh_polygon_neighbours(this, id, ref First(into), Count(into.Length), out var count), count);

        /// <summary>Lists a polygon's corners.</summary>
        public int GetCorners(PolygonId id, Span<Vector3> into) =>
            (int)Check(nq_mesh_polygon_corners(this, id, ref First(into), Count(into.Length), out var count), count);

        /// <summary>Lists the triangles that give a polygon's heights, as three points each.</summary>
        public int GetTriangles(PolygonId id, Span<Vector3> into) =>
            (int)Check(nq_mesh_polygon_triangles(this, id, ref First(into), Count(into.Length), out var count), count);
    }
}
