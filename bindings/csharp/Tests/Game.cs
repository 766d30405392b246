using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Navbake.Tests.Rooms;

namespace Navbake.Tests
{
    internal static class Game
    {
        public static void ObstaclesBlockAreSteppedOverOrPaint(NavMesh mesh, Search search)
        {
            var kerb = Obstacle.Prism(new Vector3[] { new(4, 0, 4), new(4, 0, 6), new(6, 0, 5) }, 0.1f);
            ObstacleId id = mesh.AddObstacle(kerb);
            Expect(mesh.Commit(0) > 0 && mesh.Commit() == 0 && Near(mesh.Raycast(West, East).Point.X, 3.5f));
            mesh.MoveObstacle(id, kerb.Steppable());
            mesh.AddObstacle(Obstacle.Cylinder(East, 1, 1).Painting(Water));
            mesh.Commit();
            Expect(Near(search.FindPath(mesh, West, East).Cost, 7 + 2));
            mesh.RemoveObstacle(id);
            Expect(mesh.GetObstacles(default) == 1 && mesh.GetCarveErrors(default) == 0);
        }

        public static void LinksComeMoveAndGo(NavMesh mesh, Search search)
        {
            int rope = mesh.AddLink(new Link { Name = "rope", From = East, To = Deck, Width = 0.5f, IsOneWay = true });
            mesh.MoveLink(rope, West, Deck);
            mesh.SetLinkCost(rope, 2);
            mesh.SetLinkPaused(rope, true);
            Expect(mesh.GetLink(rope) is { Name: "rope", Width: 0.5f, IsOneWay: true, IsPaused: true, IsDetached: false });
            Expect(Near(search.FindPath(mesh, West, Deck).Cost, 2));
            mesh.SetLinkCost(rope, null);
            Expect(Near(search.FindPath(mesh, West, Deck).Cost, Vector3.Distance(West, Deck)));
            mesh.RemoveLink(rope);
            Expect(mesh.GetLink(rope).IsDetached);
        }

        public static void ACorridorLeadsUpTheLadder(NavMesh mesh, Search search)
        {
            using var way = new Corridor(mesh, West);
            search.FindPath(mesh, West, Deck);
            way.Follow(mesh, search);
            using var before = way.Clone();
            Expect(way.Repair(mesh, search) == Condition.Whole && way.LinkWithin(mesh, 0.1f) == null);
            Expect(Near(way.MoveTo(mesh, way.NextCorner(mesh)), new(2, 0, 9)));
            Expect(way.LinkWithin(mesh, 0.1f) is { Link: 0, IsReversed: false } crossing && Near(crossing.To.Y, 3));
            way.CrossLink(mesh);
            Expect(Near(way.MoveGoal(mesh, Deck + Vector3.UnitX).X, 3) && way.GetPoints(mesh, default) == 2);
            before.Stop();
            Expect(Near(before.GetEnds(mesh).Goal, West));
        }

        public static void AnAgentWaitsAtTheLadderAndIsDriven(NavMesh mesh)
        {
            using var crowd = new Crowd();
            var settings = AgentSettings.For(mesh);
            (settings.Traits, settings.Priority, settings.GoalReach) = (AgentTraits.WaitsAtLinks, 3, new Reach(1, 2, 3));
            AgentId id = crowd.Add(mesh, West, settings);
            Expect(crowd.GetSettings(id) is { Priority: 3, Radius: 0.5f, Groups: 1, GoalReach: { Above: 3 } });
            crowd.SetSearchBudget(500);
            crowd.SetGoal(id, Deck);
            Play(crowd, 3, mesh);
            Expect(crowd[id] is { State: AgentState.Crossing, Crossing: { Link: 0 } } && crowd[id].Goal == Deck);
            crowd.CancelLink(id);
            Play(crowd, 1, mesh);
            crowd.FinishLink(id);
            Expect(Near(crowd[id].RemainingDistance, 2) && crowd.GetPoints(mesh, id, default) == 2);

            crowd.Teleport(mesh, id, Middle);
            crowd.SetVelocity(id, Vector3.UnitX);
            Play(crowd, 2, mesh);
            Expect(crowd[id].State == AgentState.Driven && Near(crowd[id].Position, new(7, 0, 5)));
            crowd.Stop(id);
            crowd.SetPosition(mesh, id, East);
            Expect(crowd[id].Goal == null && Near(crowd[id].Position, East));
            crowd.Remove(id);
            Expect(crowd.GetAgents(default) == 0);
        }

        public static void ARestoredGameOfTwoProfilesGoesOnBitForBit(NavMesh mesh)
        {
            using var dry = mesh.Clone();
            dry.SetAreaEnabled(Water, false);
            using var crowd = new Crowd();
            AgentId cat = crowd.Add(dry, West);
            var settings = crowd.GetSettings(cat);
            settings.Profile = 1;
            crowd.SetSettings(dry, cat, settings, filter: null);
            crowd.SetGoal(cat, new(11.4f, 0, 5));
            Play(crowd, 1, mesh, dry);

            using var restoredDry = NavMesh.Restore(dry.Save());
            using var restored = Crowd.Restore(crowd.Save(mesh, dry), mesh, restoredDry);
            using var clone = crowd.Clone();
            Play(restored, 4, mesh, restoredDry);
            Play(clone, 4, mesh, dry);
            Expect(restored[cat].Equals(clone[cat]) && clone[cat].State == AgentState.Blocked);
        }

        public static void ADrawingShowsWhatIsAskedFor(NavMesh mesh)
        {
            using var drawing = new Drawing();
            drawing.Draw(mesh);
            Expect(drawing.Triangles.ToArray().Any(it => it is { Mark: Mark.Ground, Area: Water } && it.Point.X > 11));
            drawing.Draw(mesh, options: new() { Hidden = Layers.Mesh });
            Expect(drawing.Triangles.IsEmpty && drawing.Lines[0].Mark == Mark.Link && drawing.Lines[0].Colour.A == 255);
        }

        public static void TilesStreamAndAFailedReadIsRethrown(NavMesh _, Search search)
        {
            using var file = new MemoryStream(Rooms.File);
            using var streamer = new Streamer(file);
            using var mesh = streamer.EmptyMesh();
            using var empty = mesh.Clone();
            using var changes = new TileChanges();
            streamer.Follow(new[] { West }, 0.5f, changes);
            Expect(changes.Count == 1 && mesh.Bounds == null);
            changes.ApplyTo(mesh);
            streamer.Request(search.FindPath(mesh, West, East).MissingTiles);
            streamer.Follow(new[] { West }, 0.5f, changes);
            changes.ApplyTo(mesh);
            Expect(Near(search.FindPath(mesh, West, East).Length, 8) && mesh.Info.IsIndexDue);
            using var index = new SearchIndex(mesh);
            index.ApplyTo(mesh);
            Expect(!mesh.Info.IsIndexDue);

            streamer.Adopt(empty);
            file.Close();
            Throws<ObjectDisposedException>(() => streamer.Follow(new[] { West }, 0.5f, changes));
        }

        private static void Play(Crowd crowd, int seconds, params NavMesh[] meshes)
        {
            for (int second = 0; second < seconds; second++)
            {
                crowd.Step(meshes, 1);
            }
        }
    }
}
