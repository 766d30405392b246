#if !NAVQUERY_ONLY
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    // The functions of navbake.h.
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_bake(
            Level level, Settings settings, in RawBakeOptions options, out IntPtr bake);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_bake_mesh(Bake bake, out IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_bake_bytes(Bake bake, out IntPtr bytes, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_bake_info(Bake bake, ref BakeInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_bake_warning(Bake bake, nuint index, ref RawWarning warning);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nb_bake_free(IntPtr bake);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_level_new(Settings settings, out IntPtr level);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_level_add_mesh(
            Level level, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string material, in Vector3 vertices,
            nuint vertexCount, in int indices, nuint triangleCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_level_add_marker(Level level, [MarshalAs(Utf8)] string name, Vector3 point);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_level_remove_object(
            Level level, [MarshalAs(Utf8)] string name, out Box filled);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nb_level_free(IntPtr level);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_rebaker_new(Settings settings, NavMesh mesh, out IntPtr rebaker);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_rebaker_rebake(
            Rebaker rebaker, Level level, Box changed, int threads, out IntPtr rebake);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nb_rebaker_free(IntPtr rebaker);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_rebake_apply(Rebake rebake, NavMesh mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_rebake_warning(Rebake rebake, nuint index, ref RawWarning warning);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nb_rebake_free(IntPtr rebake);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_rebake_changes(Rebake rebake, TileChanges changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_settings_from_toml([MarshalAs(Utf8)] string toml, out IntPtr settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_settings_load([MarshalAs(Utf8)] string path, out IntPtr settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nb_settings_for_profile(
            Settings settings, [MarshalAs(Utf8)] string name, out IntPtr profile);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nb_settings_free(IntPtr settings);
    }
}
#endif
