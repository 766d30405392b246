// Runs every public method of these classes on a new mesh. A test framework would need a package, and so a network.

using System;
using System.Reflection;
using Navbake;
using Navbake.Tests;

foreach (Type suite in new[] { typeof(Queries), typeof(Game), typeof(Safety), typeof(Baking), typeof(Axes) })
{
    foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        Console.WriteLine($"{suite.Name}.{test.Name}");
        using var mesh = NavMesh.FromBytes(Rooms.File);
        using var search = new Search();
        test.Invoke(null, new object[] { mesh, search }[..test.GetParameters().Length]);
    }
}
