#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>A convex solid that agents walk round. Give its true size: the agent's radius is added.</summary>
    public readonly struct Obstacle
    {
        internal readonly RawObstacle Raw;
        internal readonly Vector3[]? Points;

        private Obstacle(RawObstacle raw, Vector3[]? points = null) => (Raw, Points) = (raw, points);

        /// <summary>An upright cylinder that stands on a point.</summary>
        public static Obstacle Cylinder(Vector3 foot, float radius, float height) =>
            new(new RawObstacle { Shape = RawShape.Cylinder, Position = foot, Radius = radius, Height = height });

        /// <summary>A box, turned about its centre.</summary>
        public static Obstacle Cuboid(Vector3 centre, Vector3 halfSize, Quaternion rotation) =>
            new(new RawObstacle { Shape = RawShape.Cuboid, Position = centre, HalfSize = halfSize, Turn = rotation });

        /// <summary>An upright prism on the convex hull of some points.</summary>
        public static Obstacle Prism(Vector3[] points, float height) =>
            new(new RawObstacle { Shape = RawShape.Prism, Height = height }, points);

        /// <summary>The same, but agents step over it wherever it is no higher than their climb.</summary>
        public Obstacle Steppable() => With(RawEffect.Steppable, 0);

        /// <summary>The same, but it blocks nothing and gives the ground under it another area.</summary>
        public Obstacle Painting(ushort area) => With(RawEffect.Paints, area);

        private Obstacle With(RawEffect effect, ushort area)
        {
            var raw = Raw;
            (raw.Effect, raw.Area) = (effect, area);
            return new(raw, Points);
        }
    }

    public sealed unsafe partial class NavMesh
    {
        /// <summary>
        /// Adds an obstacle. Like moves and removals, it takes effect at the next <see cref="Commit"/>.
        /// </summary>
        public ObstacleId AddObstacle(in Obstacle obstacle)
        {
            fixed (Vector3* points = obstacle.Points)
            {
                return Check(nq_mesh_add_obstacle(this, ToRaw(obstacle, points), out var id), id);
            }
        }

        /// <summary>Gives an obstacle a new place or shape.</summary>
        public void MoveObstacle(ObstacleId id, in Obstacle obstacle)
        {
            fixed (Vector3* points = obstacle.Points)
            {
                Check(nq_mesh_move_obstacle(this, id, ToRaw(obstacle, points)));
            }
        }

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(ObstacleId id) => Check(nq_mesh_remove_obstacle(this, id));

        /// <summary>Brings tiles up to date with the obstacles, and says how many still wait.</summary>
        public int Commit(int mostTiles = int.MaxValue) =>
            (int)Check(nq_mesh_commit(this, Count(mostTiles), out var waiting), waiting);

        /// <summary>Lists every obstacle, the oldest first.</summary>
        public int GetObstacles(Span<ObstacleId> into) =>
            (int)Check(nq_mesh_obstacles(this, ref First(into), Count(into.Length), out var count), count);

        /// <summary>Lists the obstacles that could not be cut out exactly, and so block whole polygons.</summary>
        public int GetCarveErrors(Span<ObstacleId> into) =>
            (int)Check(nq_mesh_carve_errors(this, ref First(into), Count(into.Length), out var count), count);

        private static RawObstacle ToRaw(in Obstacle obstacle, Vector3* points)
        {
            var raw = Sized(obstacle.Raw);
            raw.Points = points;
            raw.PointCount = Count(obstacle.Points?.Length ?? 0);
            return raw;
        }
    }

    internal enum RawShape { Cylinder, Cuboid, Prism }

    internal enum RawEffect { Blocks, Steppable, Paints }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawObstacle
    {
        public uint Size;
        public RawShape Shape;
        public Vector3 Position;
        public float Radius, Height;
        public Vector3 HalfSize;
        public Quaternion Turn;
        public Vector3* Points;
        public nuint PointCount;
        public RawEffect Effect;
        public ushort Area, Reserved;
    }
}
