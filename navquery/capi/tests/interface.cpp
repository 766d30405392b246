// Calls every function of version 1 of the header from C++, and compares with the geometry of rooms.toml.
// It is built with today's header and with the released one, and both run on today's library.

#include <thread>

#include "rooms.h"

namespace {

void loading_says_what_is_wrong(const char *file) {
    std::vector<uint8_t> bytes = read_file(file);
    NqMesh *mesh;
    OK(nq_mesh_from_bytes(bytes.data(), bytes.size(), &mesh));
    nq_mesh_free(mesh);
    FAILS(nq_mesh_from_bytes(bytes.data(), bytes.size() - 1, &mesh), FORMAT, "cut off");
    EXPECT(mesh == nullptr);
    bytes[8] = 200;
    FAILS(nq_mesh_from_bytes(bytes.data(), bytes.size(), &mesh), UNSUPPORTED, "version 200");
    FAILS(nq_mesh_from_bytes(nullptr, 1, &mesh), INVALID_ARGUMENT, "`bytes` is NULL");
    FAILS(nq_mesh_load("absent.nav", &mesh), IO, "absent.nav");
    FAILS(nq_mesh_load("\xff.nav", &mesh), INVALID_ARGUMENT, "UTF-8");
    FAILS(nq_mesh_load(file, nullptr), INVALID_ARGUMENT, "`mesh` is NULL");
    nq_mesh_free(nullptr);
}

void a_mesh_describes_itself(NqMesh *mesh, NqSearch *) {
    auto info = sized<NqMeshInfo>();
    OK(nq_mesh_info(mesh, &info));
    EXPECT(near(info.up, {0, 1, 0}) && info.unit == 1 && info.agent_radius == 0.5f);
    EXPECT(info.area_count == 2 && info.link_count == 1 && info.size == sizeof info);
    info.size = 0;
    FAILS(nq_mesh_info(mesh, &info), INVALID_ARGUMENT, "`info->size` is 0");

    uint16_t area;
    OK(nq_mesh_area_named(mesh, "water", &area));
    EXPECT(area == WATER);
    FAILS(nq_mesh_area_named(mesh, "lava", &area), NOT_FOUND, "lava");
    auto link = sized<NqLink>();
    OK(nq_mesh_link(mesh, 0, &link));
    EXPECT(link.id == 42 && !link.one_way && near(link.to, {2, 3, 13}));
    EXPECT(std::string(link.name, link.name_length) == "ladder");
    FAILS(nq_mesh_link(mesh, 1, &link), NOT_FOUND, "no link 1");
}

void points_snap_and_rays_stop_at_the_radius(NqMesh *mesh, NqSearch *) {
    auto place = sized<NqLocation>();
    OK(nq_mesh_snap(mesh, {11, 0.7f, 5}, nullptr, nullptr, &place));
    EXPECT(near(place.point, POOL) && place.area == WATER);
    FAILS(nq_mesh_snap(mesh, FAR, nullptr, nullptr, &place), OFF_MESH, "50");
    FAILS(nq_mesh_snap(mesh, {NAN, 0, 0}, nullptr, nullptr, &place), INVALID_ARGUMENT, "not a number");
    NqFilter *dry = nq_filter_new();
    OK(nq_filter_set_excluded(dry, WATER, true));
    NqReach reach{100, 1, 1};
    OK(nq_mesh_snap(mesh, FAR, &reach, dry, &place));
    EXPECT(near(place.point, {10, 0, 5}) && place.area == 0);
    OK(nq_mesh_move_along_surface(mesh, WEST, {0, 0, 5.5f}, nullptr, &place));
    EXPECT(near(place.point, {0.5f, 0, 5.5f}));

    auto ray = sized<NqRay>();
    OK(nq_mesh_raycast(mesh, WEST, POOL, nullptr, &ray));
    EXPECT(!ray.hit && near(ray.end, POOL));
    OK(nq_mesh_raycast(mesh, WEST, FAR, nullptr, &ray));
    EXPECT(ray.hit && near(ray.end, {11.5f, 0, 5}) && near(ray.normal, {-1, 0, 0}));
    OK(nq_mesh_raycast(mesh, WEST, FAR, dry, &ray));
    EXPECT(ray.hit && near(ray.end, {10, 0, 5}));
    nq_filter_free(dry);
}

void both_searches_obey_their_options(NqMesh *mesh, NqSearch *search) {
    for (NqMethod method : {NQ_METHOD_FAST, NQ_METHOD_SHORTEST}) {
        NqFilter *filter = nq_filter_new();
        auto options = sized<NqPathOptions>();
        options.method = method;
        options.filter = filter;
        OK(nq_filter_set_cost(filter, WATER, 1.5f));
        FAILS(nq_filter_set_cost(filter, WATER, -1), INVALID_ARGUMENT, "-1");
        NqPath path = find(search, mesh, POOL, &options);
        EXPECT(path.status == NQ_STATUS_COMPLETE && near(path.length, 10) && near(path.cost, 10.5f));
        EXPECT(near(path.points[0], WEST) && path.areas[0] == 0 && path.areas[path.point_count - 2] == WATER);
        path = find(search, mesh, DECK, &options);
        EXPECT(path.point_count == 4 && path.links[0] == NQ_NO_LINK && path.links[1] == 0);
        EXPECT(find(search, mesh, FAR, &options).status == NQ_STATUS_GOAL_OFF_MESH);
        nq_filter_free(filter);
    }
    auto options = sized<NqPathOptions>();
    options.method = 9;
    FAILS(nq_search_begin(search, mesh, WEST, EAST, &options), UNSUPPORTED, "method 9");
}

void switches_change_paths(NqMesh *mesh, NqSearch *search) {
    float cost = find(search, mesh, DECK).cost;
    OK(nq_mesh_set_link_cost(mesh, 0, 25));
    EXPECT(near(find(search, mesh, DECK).cost, cost + 5));
    OK(nq_mesh_set_link_enabled(mesh, 0, false));
    EXPECT(find(search, mesh, DECK).status == NQ_STATUS_UNREACHABLE);
    auto options = sized<NqPathOptions>();
    options.flags = NQ_PATH_FLAG_PARTIAL | NQ_PATH_FLAG_FOLLOW_GROUND;
    EXPECT(find(search, mesh, DECK, &options).status == NQ_STATUS_PARTIAL);
    OK(nq_mesh_set_area_cost(mesh, WATER, 1));
    EXPECT(near(find(search, mesh, POOL).cost, 10));
    OK(nq_mesh_set_area_enabled(mesh, WATER, false));
    EXPECT(find(search, mesh, {11.4f, 0, 5}).status == NQ_STATUS_GOAL_OFF_MESH);
    FAILS(nq_mesh_set_area_enabled(mesh, 7, false), NOT_FOUND, "no area 7");
}

void a_sliced_search_needs_an_unchanged_mesh(NqMesh *mesh, NqSearch *search) {
    float whole = find(search, mesh, DECK).length;
    auto path = sized<NqPath>();
    NqMesh *before = nq_mesh_clone(mesh);
    OK(nq_search_begin(search, mesh, WEST, DECK, nullptr));
    OK(nq_search_resume(search, mesh, 1, &path));
    EXPECT(path.status == NQ_STATUS_OUT_OF_BUDGET);
    OK(nq_mesh_set_link_enabled(mesh, 0, false));
    FAILS(nq_search_resume(search, mesh, 1, &path), STALE, "changed");
    while (path.status == NQ_STATUS_OUT_OF_BUDGET) OK(nq_search_resume(search, before, 1, &path));
    EXPECT(path.length == whole);
    nq_mesh_free(before);
}

void every_shape_blocks_until_it_is_removed(NqMesh *mesh, NqSearch *search) {
    NqVec3 base[] = {{4, 0, 4}, {4, 0, 6}, {6, 0, 5}};
    auto obstacle = sized<NqObstacle>();
    obstacle.position = MIDDLE;
    obstacle.radius = obstacle.height = 1;
    obstacle.half_extents = {1, 1, 1};
    obstacle.points = base;
    obstacle.point_count = 3;
    for (NqShape shape : {NQ_SHAPE_CYLINDER, NQ_SHAPE_CUBOID, NQ_SHAPE_PRISM}) {
        NqObstacleId id;
        obstacle.shape = shape;
        OK(nq_mesh_add_obstacle(mesh, &obstacle, &id));
        size_t waiting;
        OK(nq_mesh_commit(mesh, 0, &waiting));
        EXPECT(waiting == 1 && near(find(search, mesh, EAST).length, 8));
        OK(nq_mesh_move_obstacle(mesh, id, &obstacle));
        OK(nq_mesh_commit(mesh, SIZE_MAX, nullptr));
        auto ray = sized<NqRay>();
        OK(nq_mesh_raycast(mesh, WEST, EAST, nullptr, &ray));
        EXPECT(ray.hit && near(ray.end.x, 3.5f) && find(search, mesh, EAST).length > 8.4f);
        OK(nq_mesh_remove_obstacle(mesh, id));
        FAILS(nq_mesh_move_obstacle(mesh, id, &obstacle), NOT_FOUND, "no such obstacle");
        OK(nq_mesh_commit(mesh, SIZE_MAX, nullptr));
    }
}

void a_clone_serves_another_thread_while_the_mesh_changes(NqMesh *mesh, NqSearch *search) {
    NqMesh *clone = nq_mesh_clone(mesh);
    std::thread other([=] { EXPECT(find(search, clone, DECK).status == NQ_STATUS_COMPLETE); });
    OK(nq_mesh_set_link_enabled(mesh, 0, false));
    other.join();
    nq_mesh_free(clone);
}

void an_agent_waits_at_a_link_and_arrives(NqMesh *mesh, NqSearch *) {
    NqCrowd *crowd = nq_crowd_new();
    NqAgentId id;
    OK(nq_crowd_set_search_budget(crowd, 100));
    FAILS(nq_crowd_add(crowd, mesh, FAR, nullptr, &id), OFF_MESH, "no mesh");
    OK(nq_crowd_add(crowd, mesh, WEST, nullptr, &id));
    auto settings = sized<NqAgentSettings>();
    FAILS(nq_crowd_set_settings(crowd, mesh, id, &settings), INVALID_ARGUMENT, "radius is 0");
    OK(nq_mesh_agent_settings(mesh, &settings));
    settings.flags = NQ_AGENT_FLAG_WAITS_AT_LINKS;
    OK(nq_crowd_set_settings(crowd, mesh, id, &settings));
    OK(nq_crowd_set_goal(crowd, id, DECK));

    NqAgent agent = step_until(crowd, mesh, id, NQ_AGENT_STATE_CROSSING);
    EXPECT(agent.link == 0 && near(agent.link_to, {2, 3, 13}));
    for (int second = 0; second < 5; second++) OK(nq_crowd_step(crowd, mesh, 1));
    step_until(crowd, mesh, id, NQ_AGENT_STATE_CROSSING);
    OK(nq_crowd_finish_link(crowd, id));
    agent = step_until(crowd, mesh, id, NQ_AGENT_STATE_ARRIVED);
    EXPECT(agent.link == NQ_NO_LINK && near(agent.position.y, 3) && agent.position.z > 14.4f);
    OK(nq_crowd_stop(crowd, id));
    step_until(crowd, mesh, id, NQ_AGENT_STATE_IDLE);
    OK(nq_crowd_remove(crowd, id));
    FAILS(nq_crowd_agent(crowd, id, &agent), NOT_FOUND, "removed");
    FAILS(nq_crowd_stop(crowd, 0), NOT_FOUND, "agent");
    nq_crowd_free(crowd);
}

}  // namespace

int main(int argc, char **argv) {
    EXPECT(argc == 2 && nq_version() >= NQ_VERSION);
    loading_says_what_is_wrong(argv[1]);
    for (auto test : {a_mesh_describes_itself, points_snap_and_rays_stop_at_the_radius,
                      both_searches_obey_their_options, switches_change_paths,
                      a_sliced_search_needs_an_unchanged_mesh, every_shape_blocks_until_it_is_removed,
                      a_clone_serves_another_thread_while_the_mesh_changes,
                      an_agent_waits_at_a_link_and_arrives}) {
        NqMesh *mesh;
        OK(nq_mesh_load(argv[1], &mesh));
        NqSearch *search = nq_search_new();
        test(mesh, search);
        nq_search_free(search);
        nq_mesh_free(mesh);
    }
}
