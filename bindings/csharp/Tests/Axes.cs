using System;
using System.Numerics;
using static Navbake.Tests.Rooms;

namespace Navbake.Tests
{
    internal static class Axes
    {
        // Unity's front faces run clockwise. With x to the right and z away, this is an L whose foot points right:
        //
        //     1 2
        //       3 4
        //     0   5
        private static readonly Vector3[] InUnity =
        {
            new(0, 0, 0), new(0, 0, 10), new(4, 0, 10), new(4, 0, 4), new(10, 0, 4), new(10, 0, 0),
        };
        private static readonly int[] Clockwise = { 0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5 };
        private static readonly Vector3 Start = new(2, 0, 9), Goal = new(9, 0, 2);

        public static void UnitysOwnTrianglesNeedNoConversion(NavMesh _, Search search)
        {
            using var mesh = BakeOf(InUnity, Clockwise);
            Expect(GoesRoundTheCorner(search.FindPath(mesh, Start, Goal).Points[1]));
        }

        public static void AnImportedFileIsMirrored(NavMesh _, Search search)
        {
            // An importer negates x and reverses each triangle, so this is what the file held.
            int[] reversed = Clockwise[..];
            Array.Reverse(reversed);
            using var mesh = BakeOf(Array.ConvertAll(InUnity, it => new Vector3(-it.X, it.Y, it.Z)), reversed);
            Expect(search.FindPath(mesh, Start, Goal).Status == PathStatus.StartOffMesh);
            NavPath path = search.FindPath(mesh, UnityAxes.Mirror(Start), UnityAxes.Mirror(Goal));
            Expect(GoesRoundTheCorner(UnityAxes.Mirror(path.Points[1])));
        }

        public static void ATurnedBoxBlocksWhereUnityShowsIt(NavMesh mesh)
        {
            // Unity's Quaternion.Euler(0, 45, 0), which turns a plank along z towards +x.
            var turn = new Quaternion(0, 0.3827f, 0, 0.9239f);
            Vector3 centre = new(-5, 0, 5), along = new(2, 0, 2), across = new(-2, 0, 2);
            mesh.AddObstacle(Obstacle.Cuboid(UnityAxes.Mirror(centre), new(0.1f, 1, 4), UnityAxes.Mirror(turn)));
            mesh.Commit();
            bool IsOpen(Vector3 point) => mesh.TrySnap(UnityAxes.Mirror(point), out _, new Reach(0, 1, 1));
            Expect(!IsOpen(centre + along) && IsOpen(centre + across));
        }

        private static bool GoesRoundTheCorner(Vector3 turn) => Vector3.Distance(turn, InUnity[3]) < 0.7f;

        private static NavMesh BakeOf(Vector3[] vertices, int[] indices)
        {
            using var settings = Settings.FromToml("");
            using var level = new Level(settings);
            level.AddMesh("Floor", "", vertices, indices);
            using var bake = Bake.Run(level, settings);
            return bake.ToMesh();
        }
    }
}
