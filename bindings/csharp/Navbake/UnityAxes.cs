#nullable enable
using System.Numerics;

namespace Navbake
{
    /// <summary>
    /// Converts between Unity's left-handed axes and those of an OBJ, FBX or glTF file that Unity has imported, which
    /// mirrors x. A mesh that is baked from Unity's own vertices and triangles needs no conversion.
    /// </summary>
    public static class UnityAxes
    {
        /// <summary>Converts a point or a velocity, either way.</summary>
        public static Vector3 Mirror(Vector3 point) => new(-point.X, point.Y, point.Z);

        /// <summary>Converts a rotation, either way.</summary>
        public static Quaternion Mirror(Quaternion rotation) => new(rotation.X, -rotation.Y, -rotation.Z, rotation.W);
    }
}
