using System;
using System.IO;
using System.Threading;
using static Navbake.Tests.Rooms;

namespace Navbake.Tests
{
    internal static class Baking
    {
        public static void ABakeReportsWarnsAndIsCancelled()
        {
            using var settings = Settings.FromToml(Toml + "\nareas.lava = { cost = 9, objects = ['Lava'] }");
            using var giant = settings.ForProfile("giant");
            using var level = NewLevel(settings);
            float last = 0;
            using var bake = Bake.Run(level, giant, threads: 2, progress: new Listener(share => last = share));
            using var mesh = bake.ToMesh();
            Expect(last == 1 && bake.Info.TilesBaked == bake.Info.Tiles && mesh.Info.AgentRadius == 1);
            Expect(Array.Exists(bake.GetWarnings(), it => it.Code == "unmatched_pattern" && it.Message.Contains("Lava")));

            using var stop = new CancellationTokenSource();
            var stopper = new Listener(_ => stop.Cancel());
            Throws<OperationCanceledException>(() => Bake.Run(level, settings, progress: stopper, cancellation: stop.Token));
            Throws<IOException>(() => Bake.Run(level, settings, progress: new Listener(_ => throw new IOException())));
            Throws<ArgumentException>(() => level.AddMesh("", "", default, new int[2]));
        }

        public static void ARebakeReachesAWholeMeshAndAStreamedOne(NavMesh mesh)
        {
            using var settings = Settings.FromToml(Toml);
            using var level = NewLevel(settings);
            using var rebaker = new Rebaker(settings, mesh);
            using var rebake = rebaker.Rebake(level, level.RemoveObject("Pool"));
            rebake.ApplyTo(mesh);
            Expect(Near(mesh.Raycast(West, Far).Point.X, 9.5f));
            mesh.AddObstacle(Obstacle.Cylinder(Middle, 1, 1));
            Expect(Throws<NavException>(() => new Rebaker(settings, mesh).Dispose()).Message.Contains("obstacles"));

            using var streamer = new Streamer(new MemoryStream(Rooms.File));
            using var streamed = streamer.EmptyMesh();
            using var changes = new TileChanges();
            rebake.AddTo(changes);
            streamer.Amend(changes);
            streamer.Follow(new[] { West }, 99, changes);
            changes.ApplyTo(streamed);
            Expect(Near(streamed.Raycast(West, Far).Point.X, 9.5f));
        }

        private sealed class Listener : IProgress<float>
        {
            private readonly Action<float> listen;

            public Listener(Action<float> listen) => this.listen = listen;

            public void Report(float value) => listen(value);
        }
    }
}
