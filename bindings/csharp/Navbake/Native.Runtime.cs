#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    // The functions of navquery.h.
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_agent_settings(NavMesh mesh, ref AgentSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* nq_buffer_bytes(IntPtr buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern nuint nq_buffer_length(IntPtr buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_buffer_free(IntPtr buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_new(NavMesh mesh, Vector3 at, Filter filter, out IntPtr corridor);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_corridor_clone(Corridor corridor);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_corridor_free(IntPtr corridor);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_follow(Corridor corridor, NavMesh mesh, Search search);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_stop(Corridor corridor);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_repair(
            Corridor corridor, NavMesh mesh, Search search, out Condition condition);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_ends(
            Corridor corridor, NavMesh mesh, out Vector3 position, out Vector3 goal);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_next_corner(Corridor corridor, NavMesh mesh, out Vector3 corner);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_move_to(
            Corridor corridor, NavMesh mesh, Vector3 target, out Vector3 position);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_move_goal(
            Corridor corridor, NavMesh mesh, Vector3 target, out Vector3 goal);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_link_within(
            Corridor corridor, NavMesh mesh, float distance, ref Crossing crossing);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_cross_link(Corridor corridor, NavMesh mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_corridor_points(
            Corridor corridor, NavMesh mesh, ref Vector3 points, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_crowd_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_crowd_clone(Crowd crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_crowd_free(IntPtr crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_set_search_budget(Crowd crowd, nuint nodes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_add(
            Crowd crowd, NavMesh mesh, Vector3 at, in AgentSettings settings, out AgentId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_remove(Crowd crowd, AgentId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_set_settings(
            Crowd crowd, NavMesh mesh, AgentId id, in AgentSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_set_goal(Crowd crowd, AgentId id, Vector3 goal);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_set_velocity(Crowd crowd, AgentId id, Vector3 velocity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_set_position(Crowd crowd, NavMesh mesh, AgentId id, Vector3 point);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_teleport(Crowd crowd, NavMesh mesh, AgentId id, Vector3 point);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_stop(Crowd crowd, AgentId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_finish_link(Crowd crowd, AgentId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_cancel_link(Crowd crowd, AgentId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_step(Crowd crowd, NavMesh mesh, float seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_step_profiles(
            Crowd crowd, IntPtr[] meshes, nuint meshCount, float seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_agents(Crowd crowd, ref AgentId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_agent(Crowd crowd, AgentId id, ref Agent agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_agent_settings(
            Crowd crowd, AgentId id, Filter filter, ref AgentSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_agent_points(
            Crowd crowd, NavMesh mesh, AgentId id, ref Vector3 points, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_drawing_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_drawing_free(IntPtr drawing);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_drawing_draw(
            Drawing drawing, NavMesh mesh, Crowd crowd, in DrawOptions options, ref RawPicture picture);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_field_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_field_free(IntPtr field);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_field_fill(
            CostField field, NavMesh mesh, Vector3 goal, float limit, Filter filter);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_field_cost_at(CostField field, NavMesh mesh, Vector3 point, out float cost);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_follow(
            Search search, NavMesh mesh, CostField field, Vector3 start, in RawPathOptions options, ref RawPath path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_filter_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_filter_free(IntPtr filter);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_filter_set_cost(Filter filter, ushort area, float cost);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_filter_set_excluded(
            Filter filter, ushort area, [MarshalAs(UnmanagedType.U1)] bool excluded);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_link(NavMesh mesh, int index, ref RawLink link);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_add_link(NavMesh mesh, in RawLink link, out int index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_move_link(NavMesh mesh, int index, Vector3 from, Vector3 to);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_remove_link(NavMesh mesh, int index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_link_enabled(
            NavMesh mesh, int index, [MarshalAs(UnmanagedType.U1)] bool enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_link_paused(
            NavMesh mesh, int index, [MarshalAs(UnmanagedType.U1)] bool paused);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_link_cost(NavMesh mesh, int index, float cost);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_clear_link_cost(NavMesh mesh, int index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_load([MarshalAs(Utf8)] string path, out IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_from_bytes(in byte bytes, nuint length, out IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_mesh_clone(NavMesh mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_mesh_free(IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_info(NavMesh mesh, ref MeshInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_bounds(NavMesh mesh, out Vector3 min, out Vector3 max);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_validate(NavMesh mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_area_named(
            NavMesh mesh, [MarshalAs(Utf8)] string name, out ushort area);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_area(NavMesh mesh, ushort index, ref RawArea area);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_area_enabled(
            NavMesh mesh, ushort area, [MarshalAs(UnmanagedType.U1)] bool enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_area_cost(NavMesh mesh, ushort area, float cost);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_random_point(
            NavMesh mesh, Filter filter, ref ulong seed, ref Location location);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_random_point_near(
            Search search, NavMesh mesh, Vector3 centre, float radius, Filter filter, ref ulong seed,
            ref Location location);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_nearest_wall(
            Search search, NavMesh mesh, Vector3 centre, float radius, Filter filter, ref NearestWall wall);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_walls_near(
            Search search, NavMesh mesh, Vector3 centre, float radius, Filter filter, ref Wall walls, nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_polygons_near(
            Search search, NavMesh mesh, Vector3 centre, float radius, Filter filter, ref PolygonId ids, nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_add_obstacle(NavMesh mesh, in RawObstacle obstacle, out ObstacleId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_move_obstacle(NavMesh mesh, ObstacleId id, in RawObstacle obstacle);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_remove_obstacle(NavMesh mesh, ObstacleId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_commit(NavMesh mesh, nuint mostTiles, out nuint waiting);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_obstacles(
            NavMesh mesh, ref ObstacleId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_carve_errors(
            NavMesh mesh, ref ObstacleId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygon(NavMesh mesh, PolygonId id, ref Polygon polygon);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygons(
            NavMesh mesh, ref PolygonId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygons_in_box(
            NavMesh mesh, Vector3 one, Vector3 other, ref PolygonId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygon_neighbours(
            NavMesh mesh, PolygonId id, ref PolygonId ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygon_corners(
            NavMesh mesh, PolygonId id, ref Vector3 points, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_polygon_triangles(
            NavMesh mesh, PolygonId id, ref Vector3 points, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_save(NavMesh mesh, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_restore(in byte bytes, nuint length, out IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_save(Crowd crowd, IntPtr[] meshes, nuint meshCount, out IntPtr save);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_crowd_restore(
            in byte bytes, nuint length, IntPtr[] meshes, nuint meshCount, out IntPtr crowd);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_search_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_search_free(IntPtr search);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_begin(
            Search search, NavMesh mesh, Vector3 start, Vector3 goal, in RawPathOptions options);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_resume(Search search, NavMesh mesh, nuint budget, ref RawPath path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_search_find_cheapest(
            Search search, NavMesh mesh, Vector3 start, in Vector3 goals, nuint goalCount, in RawPathOptions options,
            out nuint chosen, ref RawPath path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_snap(
            NavMesh mesh, Vector3 point, Reach* reach, Filter filter, ref Location location);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_raycast(
            NavMesh mesh, Vector3 from, Vector3 to, Filter filter, ref RayEnd ray);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_move_along_surface(
            NavMesh mesh, Vector3 from, Vector3 to, Filter filter, ref Location location);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_open(
            ReadCallback read, IntPtr user, ulong length, out IntPtr streamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_streamer_free(IntPtr streamer);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_empty_mesh(Streamer streamer, out IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_follow(
            Streamer streamer, in Vector3 centres, nuint centreCount, float range, nuint mostTiles,
            TileChanges changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_request(Streamer streamer, in TileKey tiles, nuint tileCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_amend(Streamer streamer, TileChanges changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_streamer_adopt(Streamer streamer, NavMesh mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr nq_tile_changes_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern nuint nq_tile_changes_count(TileChanges changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_tile_changes_free(IntPtr changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_change_tiles(NavMesh mesh, TileChanges changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_index_build(NavMesh mesh, out IntPtr index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void nq_index_free(IntPtr index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NavError nq_mesh_set_index(NavMesh mesh, SearchIndex index);
    }
}
