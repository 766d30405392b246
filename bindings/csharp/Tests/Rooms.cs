using System;
using System.Numerics;

namespace Navbake.Tests
{
    /// <summary>A 12 m by 10 m room whose far end is water, and a deck that only a ladder reaches.</summary>
    internal static class Rooms
    {
        public const ushort Water = 1;
        public const string Toml = @"
            agent.radius = 0.5
            profiles.giant.radius = 1
            voxels = { cell_size = 0.25, tile_cells = 16 }
            areas.water = { cost = 2, objects = ['Pool'] }
            links = [{ name = 'Leiter für Zwerge', id = 42, from = 'Foot', to = [2, 3, 13], cost = 20 }]";

        public static readonly Vector3 West = new(1, 0, 5), Middle = new(5, 0, 5), East = new(9, 0, 5);
        public static readonly Vector3 Pool = new(11, 0, 5), Deck = new(2, 3, 15), Far = new(50, 0, 5);
        public static readonly byte[] File = BakeFile();

        public static Level NewLevel(Settings settings)
        {
            var level = new Level(settings);
            AddFloor(level, "Room", new(0, 0, 0), new(10, 0, 10));
            AddFloor(level, "Pool", new(10, 0, 0), new(12, 0, 10));
            AddFloor(level, "Deck", new(0, 3, 12), new(4, 3, 16));
            level.AddMarker("Foot", new(2, 0, 9));
            return level;
        }

        public static void Expect(bool holds)
        {
            if (!holds)
            {
                throw new InvalidOperationException("a check failed");
            }
        }

        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        public static bool Near(float one, float other) => Math.Abs(one - other) < 0.1f;

        public static bool Near(Vector3 one, Vector3 other) => Vector3.Distance(one, other) < 0.1f;

        private static void AddFloor(Level level, string name, Vector3 min, Vector3 max)
        {
            Vector3[] corners = { min, new(min.X, min.Y, max.Z), max, new(max.X, min.Y, min.Z) };
            level.AddMesh(name, "", corners, stackalloc[] { 0, 1, 2, 0, 2, 3 });
        }

        private static byte[] BakeFile()
        {
            using var settings = Settings.FromToml(Toml);
            using var level = NewLevel(settings);
            using var bake = Bake.Run(level, settings);
            return bake.ToBytes();
        }
    }
}
