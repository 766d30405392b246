#nullable enable
using System;
using System.Numerics;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// Scratch space that serves any mesh. Keep one for each thread: once it is warm, it makes no garbage.
    /// </summary>
    public sealed unsafe class Search : Handle
    {
        private Vector3[] points = Array.Empty<Vector3>();
        private ushort[] areas = Array.Empty<ushort>();
        private int[] links = Array.Empty<int>();
        private PolygonId[] polygons = Array.Empty<PolygonId>();
        private TileKey[] missingTiles = Array.Empty<TileKey>();

        /// <summary>New scratch space.</summary>
        public Search() : base(nq_search_new()) { }

        /// <summary>Finds a path. Its status says whether there is one.</summary>
        public NavPath FindPath(NavMesh mesh, Vector3 start, Vector3 goal, in PathOptions options = default)
        {
            Begin(mesh, start, goal, options);
            return Resume(mesh, ~(nuint)0);
        }

        /// <summary>Sets up a search to run in slices. Any earlier one is dropped.</summary>
        public void Begin(NavMesh mesh, Vector3 start, Vector3 goal, in PathOptions options = default)
        {
            using var filter = new Lease(options.Filter);
            var reach = options.Reach.GetValueOrDefault();
            var raw = RawPathOptions.Of(options, filter, &reach);
            Check(nq_search_begin(this, mesh, start, goal, raw));
        }

        /// <summary>
        /// Expands at most so many nodes. While it is out of budget, call it again with the mesh unchanged.
        /// </summary>
        public NavPath Resume(NavMesh mesh, int budget) => Resume(mesh, Count(budget));

        /// <summary>Finds the path to whichever goal is cheapest, and gives its number, or -1.</summary>
        public NavPath FindCheapest(NavMesh mesh, Vector3 start, ReadOnlySpan<Vector3> goals, out int chosen, in PathOptions options = default)
        {
            using var filter = new Lease(options.Filter);
            var reach = options.Reach.GetValueOrDefault();
            var raw = RawPathOptions.Of(options, filter, &reach);
            using var lease = new Lease(this);
            var path = Sized<RawPath>();
            Check(nq_search_find_cheapest(this, mesh, start, First(goals), Count(goals.Length), raw, out var index, ref path));
            chosen = unchecked((int)index);
            return Hold(path);
        }

        /// <summary>
        /// Gives the path to a field's goal, with no search. The options' method and filter do not count.
        /// </summary>
        public NavPath Follow(NavMesh mesh, CostField field, Vector3 start, in PathOptions options = default)
        {
            using var filter = new Lease(options.Filter);
            var reach = options.Reach.GetValueOrDefault();
            var raw = RawPathOptions.Of(options, filter, &reach);
            using var lease = new Lease(this);
            var path = Sized<RawPath>();
            return Hold(Check(nq_search_follow(this, mesh, field, start, raw, ref path), path));
        }

        /// <summary>Picks a point that can be walked to without leaving a circle.</summary>
        public Location RandomPointNear(NavMesh mesh, Vector3 centre, float radius, ref ulong seed, Filter? filter = null)
        {
            var point = Sized<Location>();
            Check(nq_search_random_point_near(this, mesh, centre, radius, filter ?? Filter.None, ref seed, ref point));
            return point;
        }

        /// <summary>Finds the nearest wall within a radius, which may be infinite.</summary>
        public bool TryFindWall(NavMesh mesh, Vector3 centre, float radius, out NearestWall wall, Filter? filter = null)
        {
            wall = Sized<NearestWall>();
            return Check(nq_search_nearest_wall(this, mesh, centre, radius, filter ?? Filter.None, ref wall), wall.IsFound);
        }

        /// <summary>Lists as many of the walls within a radius as fit, and counts them all.</summary>
        public int GetWallsNear(NavMesh mesh, Vector3 centre, float radius, Span<Wall> into, Filter? filter = null)
        {
            filter ??= Filter.None;
            Check(nq_search_walls_near(this, mesh, centre, radius, filter, ref First(into), Count(into.Length), out var count));
            return (int)count;
        }

        /// <summary>The same for the polygons that can be walked to within it.</summary>
        public int GetPolygonsNear(NavMesh mesh, Vector3 centre, float radius, Span<PolygonId> into, Filter? filter = null)
        {
            filter ??= Filter.None;
            Check(nq_search_polygons_near(this, mesh, centre, radius, filter, ref First(into), Count(into.Length), out var count));
            return (int)count;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            nq_search_free(handle);
            return true;
        }

        private NavPath Resume(NavMesh mesh, nuint budget)
        {
            using var lease = new Lease(this);
            var path = Sized<RawPath>();
            return Hold(Check(nq_search_resume(this, mesh, budget, ref path), path));
        }

        private NavPath Hold(RawPath path)
        {
            nuint legs = path.PointCount == 0 ? 0 : path.PointCount - 1;
            return new NavPath
            {
                Status = path.Status,
                Length = path.Length,
                Cost = path.Cost,
                Margin = path.Margin,
                IsExact = path.Exact != 0,
                Points = Copy(path.Points, path.PointCount, ref points),
                Areas = Copy(path.Areas, legs, ref areas),
                Links = Copy(path.Links, legs, ref links),
                Polygons = Copy(path.Polygons, path.PolygonCount, ref polygons),
                MissingTiles = Copy(path.MissingTiles, path.MissingTileCount, ref missingTiles),
            };
        }
    }
}
