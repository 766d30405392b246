// Bakes the courtyard, prints the path from its gate to its tower, and has a guard walk it.

using System;
using System.Numerics;
using Navbake;

if (args.Length != 1)
{
    Console.Error.WriteLine("give the path of courtyard.toml");
    return 2;
}
Vector3 start = new(1, 0, 12.5f), goal = new(25, 3.2f, 3);

using var settings = Settings.Load(args[0]);
using var level = new Level(settings);
using var bake = Bake.Run(level, settings);
using var mesh = bake.ToMesh();

using var search = new Search();
foreach (Vector3 point in search.FindPath(mesh, start, goal).Points)
{
    Console.WriteLine($"{point.X} {point.Y} {point.Z}");
}

using var crowd = new Crowd();
AgentId guard = crowd.Add(mesh, start);
crowd.SetGoal(guard, goal);
for (int frame = 0; frame < 60 * 30 && crowd[guard].State != AgentState.Arrived; frame++)
{
    crowd.Step(mesh, 1f / 30);
}
return crowd[guard].State == AgentState.Arrived ? 0 : 1;
