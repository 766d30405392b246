using System;
using System.Numerics;
using static Navbake.Tests.Rooms;

namespace Navbake.Tests
{
    internal static class Queries
    {
        public static void AMeshDescribesItself(NavMesh mesh)
        {
            mesh.Validate();
            MeshInfo info = mesh.Info;
            Expect(info is { Unit: 1, AgentRadius: 0.5f, AreaCount: 2, LinkCount: 1, TileSize: 4, IslandCount: 2 });
            Expect(info.Up == Vector3.UnitY && info.Origin == (0, 0, 0) && !info.IsIndexDue);
            Expect(Near(mesh.Bounds!.Value.Max, new(11.5f, 3, 15.5f)));
            Expect(mesh.AreaNamed("water") == Water && mesh.GetArea(Water) == ("water", 2));
            Expect(mesh.GetLink(0) is { Name: "Leiter für Zwerge", Id: 42, Cost: 20, IsEnabled: true, IsOneWay: false });
        }

        public static void PathsObeyTheirOptions(NavMesh mesh, Search search)
        {
            using var filter = new Filter();
            filter.SetCost(Water, 1.5f);
            NavPath path = search.FindPath(mesh, West, Pool, new() { Filter = filter, Method = Method.Shortest });
            Expect(path.Status == PathStatus.Complete && Near(path.Cost, 10.5f) && path.Areas[^1] == Water);
            path = search.FindPath(mesh, West, Deck, new() { Margin = 0.25f });
            Expect(path.Links[0] == -1 && path.Links.Contains(0) && path.Margin == 0.25f && Near(path.Points[^1], Deck));
            Expect(search.FindPath(mesh, West, Far).Status == PathStatus.GoalOffMesh);
            Expect(Near(search.FindPath(mesh, West, Far, new() { Reach = new Reach(99, 1, 1) }).Length, 10.5f));
            Expect(Near(search.FindCheapest(mesh, West, new[] { Far, Pool, East }, out int chosen).Length, 8) && chosen == 2);
            Expect(search.FindCheapest(mesh, West, default, out chosen).Points.IsEmpty && chosen == -1);

            search.Begin(mesh, West, Deck);
            Expect(search.Resume(mesh, 0).Status == PathStatus.OutOfBudget);
            Expect(search.Resume(mesh, 9999).Status == PathStatus.Complete);
            mesh.SetLinkEnabled(0, false);
            Expect(search.FindPath(mesh, West, Deck, new() { Partial = true }).Status == PathStatus.Partial);
        }

        public static void TheSurfaceAnswers(NavMesh mesh, Search search)
        {
            using var dry = new Filter();
            dry.SetExcluded(Water, true);
            Expect(mesh.TrySnap(Pool + 0.7f * Vector3.UnitY, out var place) && Near(place.Point, Pool) && place.Area == Water);
            Expect(!mesh.TrySnap(Far, out _));
            Expect(mesh.TrySnap(Far, out place, new Reach(99, 1, 1), dry) && Near(place.Point.X, 10));
            RayEnd ray = mesh.Raycast(West, Far);
            Expect(ray.Hit && Near(ray.Point.X, 11.5f) && Near(ray.Normal, -Vector3.UnitX));
            Expect(Near(mesh.MoveAlongSurface(West, new(0, 0, 5.5f)).Point, new(0.5f, 0, 5.5f)));
            Expect(search.TryFindWall(mesh, West, 9, out var wall) && Near(wall.Distance, 0.5f) && wall.Normal.X > 0.9f);
            Expect(!search.TryFindWall(mesh, Middle, 1, out _));
            Span<Wall> walls = stackalloc Wall[1];
            Expect(search.GetWallsNear(mesh, West, 0.8f, walls) > 0 && Near(walls[0].To.X, 0.5f));
            ulong seed = 1;
            Expect(mesh.RandomPoint(ref seed).Point != mesh.RandomPoint(ref seed).Point);
            Expect(Vector3.Distance(search.RandomPointNear(mesh, Middle, 1, ref seed).Point, Middle) <= 1);
        }

        public static void PolygonsCoverTheGround(NavMesh mesh, Search search)
        {
            var ids = new PolygonId[mesh.GetPolygons(default)];
            Expect(mesh.GetPolygons(ids) == mesh.Info.PolygonCount);
            float area = 0;
            Array.ForEach(ids, id => area += mesh.GetPolygon(id).SurfaceArea);
            Expect(Math.Abs(area - (11 * 9 + 3 * 3)) < 1);

            PolygonId middle = search.FindPath(mesh, Middle, East).Polygons[0];
            Expect(mesh.GetPolygons(Middle, Middle, ids) == 1 && ids[0] == middle);
            Expect(search.GetPolygonsNear(mesh, Middle, 3, ids) > 1 && ids[0] == middle && ids[1] != middle);
            Span<Vector3> points = stackalloc Vector3[6];
            Expect(mesh.GetNeighbours(middle, ids) == 4 && mesh.GetCorners(middle, points) == 4);
            Expect(Near(points[0] + points[2], new(12, 0, 12)) && mesh.GetTriangles(middle, points) == 6);
        }

        public static void AFieldLeadsToItsGoal(NavMesh mesh, Search search)
        {
            using var field = new CostField();
            mesh.SetAreaCost(Water, 1);
            field.Fill(mesh, Pool, limit: 15);
            Expect(Math.Abs(field.CostAt(mesh, West) - 10) < 0.5f && float.IsInfinity(field.CostAt(mesh, Deck)));
            Expect(Near(search.Follow(mesh, field, West).Length, 10));
            mesh.SetAreaEnabled(Water, false);
            Expect(Throws<NavException>(() => field.CostAt(mesh, West)).Error == NavError.Stale);
        }
    }
}
