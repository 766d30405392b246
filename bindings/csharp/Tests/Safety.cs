using System;
using System.IO;
using System.Numerics;
using static Navbake.Tests.Rooms;

namespace Navbake.Tests
{
    internal static class Safety
    {
        public static void FailuresBecomeExceptionsThatNameTheCause(NavMesh mesh, Search search)
        {
            var absent = Throws<NavException>(() => NavMesh.Load("Tür.nav"));
            Expect(absent.Error == NavError.Io && absent.Message.Contains("Tür.nav"));
            Expect(Throws<NavException>(() => NavMesh.FromBytes(default)).Error is NavError.Format);
            Expect(Throws<NavException>(() => new Streamer(new MemoryStream(new byte[99])).Dispose()).Error is NavError.Format);
            Expect(Throws<NavException>(() => mesh.GetLink(-1)).Error is NavError.NotFound);
            Expect(Throws<NavException>(() => search.FindPath(mesh, West, new(float.NaN))).Error is NavError.InvalidArgument);
            Throws<OverflowException>(() => mesh.Commit(-1));
        }

        public static void NothingIsUsedAfterItIsDisposedOf(NavMesh mesh, Search search)
        {
            var (filter, gone) = (new Filter(), mesh.Clone());
            using var crowd = new Crowd();
            filter.Dispose();
            gone.Dispose();
            Throws<ObjectDisposedException>(() => search.FindPath(mesh, West, East, new() { Filter = filter }));
            Throws<ObjectDisposedException>(() => search.FindPath(gone, West, East));
            Throws<ObjectDisposedException>(() => crowd.Step(new[] { mesh, gone }, 1));

            NavPath path = search.FindPath(mesh, West, East);
            search.Dispose();
            mesh.Dispose();
            Expect(mesh.IsClosed && Near(path.Points[^1], East));
        }

        public static void AWarmFrameMakesNoGarbage(NavMesh mesh, Search search)
        {
            using var filter = new Filter();
            using var crowd = new Crowd();
            using var drawing = new Drawing();
            using var way = new Corridor(mesh, West);
            var (id, barrel) = (crowd.Add(mesh, West), mesh.AddObstacle(Obstacle.Cylinder(Middle, 1, 1)));
            NavMesh[] meshes = { mesh };
            void Frame()
            {
                ulong seed = 1;
                mesh.MoveObstacle(barrel, Obstacle.Cylinder(Middle, 1, 1));
                mesh.Commit();
                search.FindPath(mesh, West, Deck, new() { Filter = filter, Reach = new Reach(1, 1, 1) });
                way.Follow(mesh, search);
                way.Repair(mesh, search);
                way.MoveTo(mesh, way.NextCorner(mesh));
                mesh.TrySnap(Far, out _);
                mesh.Raycast(West, mesh.RandomPoint(ref seed).Point);
                mesh.GetPolygons(stackalloc PolygonId[4]);
                search.TryFindWall(mesh, West, 5, out _);
                crowd.SetVelocity(id, crowd[id].Velocity + Vector3.UnitX);
                crowd.Step(mesh, 0.1f);
                crowd.Step(meshes, 0.1f);
                drawing.Draw(mesh);
            }
            Frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 100; frame++)
            {
                Frame();
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        }
    }
}
