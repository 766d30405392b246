// Calls the functions that came after version 1, on the mesh of rooms.toml in tiles of 4 m.

#include <algorithm>
#include <cstring>

#include "rooms.h"

// A size that changes here breaks programs already built, unless fields were appended to a struct with a `size`.
static_assert(sizeof(NqPolygonId) == 16 && sizeof(NqWall) == 24 && sizeof(NqVertex) == 24 && sizeof(NqTileKey) == 8);
static_assert(sizeof(void *) != 8 ||
              (sizeof(NqMeshInfo) == 88 && sizeof(NqLink) == 72 && sizeof(NqLocation) == 36 &&
               sizeof(NqPathOptions) == 40 && sizeof(NqPath) == 88 && sizeof(NqObstacle) == 80 &&
               sizeof(NqAgentSettings) == 64 && sizeof(NqAgent) == 100));

namespace {

// The room and the pool, and the deck, less 0.5 m all round.
constexpr float GROUND_AREA = 11 * 9 + 3 * 3;

// Asks a call that lists things for their number, and then for them.
template <class Item, class... Parameters, class... Arguments>
std::vector<Item> list(NqResult (*call)(Parameters...), Arguments... arguments) {
    size_t count, again;
    OK(call(arguments..., nullptr, 0, &count));
    std::vector<Item> items(count);
    OK(call(arguments..., items.data(), count, &again));
    EXPECT(again == count);
    return items;
}

float distance(NqVec3 a, NqVec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }
bool same(NqPolygonId a, NqPolygonId b) { return std::equal(a.bits, a.bits + 3, b.bits); }

// Positive if the corners run anticlockwise, seen from above.
float area_of(NqVec3 a, NqVec3 b, NqVec3 c) { return ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2; }

NqMeshInfo info_of(const NqMesh *mesh) {
    auto info = sized<NqMeshInfo>();
    OK(nq_mesh_info(mesh, &info));
    return info;
}

NqObstacleId drop_barrel(NqMesh *mesh, NqVec3 at, NqEffect effect = NQ_EFFECT_BLOCKS, float height = 1) {
    auto barrel = sized<NqObstacle>();
    barrel.position = at;
    barrel.radius = 1;
    barrel.height = height;
    barrel.effect = effect;
    barrel.area = WATER;
    NqObstacleId id;
    OK(nq_mesh_add_obstacle(mesh, &barrel, &id));
    OK(nq_mesh_commit(mesh, SIZE_MAX, nullptr));
    return id;
}

NqAgentId send(NqCrowd *crowd, const NqMesh *mesh, NqVec3 from, NqVec3 to, const NqAgentSettings *settings = nullptr) {
    NqAgentId id;
    OK(nq_crowd_add(crowd, mesh, from, settings, &id));
    OK(nq_crowd_set_goal(crowd, id, to));
    return id;
}

NqAgent look_at(const NqCrowd *crowd, NqAgentId id) {
    auto agent = sized<NqAgent>();
    OK(nq_crowd_agent(crowd, id, &agent));
    return agent;
}

void a_mesh_gives_its_bounds_and_areas(NqMesh *mesh, NqSearch *) {
    NqVec3 min, max;
    OK(nq_mesh_validate(mesh));
    OK(nq_mesh_bounds(mesh, &min, &max));
    EXPECT(near(min, {0.5f, 0, 0.5f}) && near(max, {11.5f, 3, 15.5f}));
    NqMeshInfo info = info_of(mesh);
    EXPECT(info.tile_size == 4 && info.tile_count == 10 && info.island_count == 2 && !info.index_due);
    auto area = sized<NqArea>();
    OK(nq_mesh_area(mesh, WATER, &area));
    EXPECT(std::string(area.name, area.name_length) == "water" && area.cost == 2);
    OK(nq_mesh_set_area_enabled(mesh, WATER, false));
    OK(nq_mesh_area(mesh, WATER, &area));
    EXPECT(std::isinf(area.cost));
    FAILS(nq_mesh_area(mesh, 2, &area), NOT_FOUND, "no area 2");
}

void polygons_cover_the_ground_and_go_stale(NqMesh *mesh, NqSearch *search) {
    float stated = 0, by_corners = 0, by_triangles = 0;
    auto polygon = sized<NqPolygon>();
    for (NqPolygonId id : list<NqPolygonId>(nq_mesh_polygons, mesh)) {
        OK(nq_mesh_polygon(mesh, id, &polygon));
        EXPECT((polygon.area == WATER) == (polygon.centre.x > 10));
        stated += polygon.surface_area;
        auto ring = list<NqVec3>(nq_mesh_polygon_corners, mesh, id);
        for (size_t i = 2; i < ring.size(); i++) by_corners += area_of(ring[0], ring[i - 1], ring[i]);
        auto points = list<NqVec3>(nq_mesh_polygon_triangles, mesh, id);
        for (size_t i = 0; i < points.size(); i += 3) by_triangles += area_of(points[i], points[i + 1], points[i + 2]);
    }
    EXPECT(std::fabs(stated - GROUND_AREA) < 1 && near(by_corners, stated) && near(by_triangles, stated));

    NqPath path = find(search, mesh, EAST);
    auto next = list<NqPolygonId>(nq_mesh_polygon_neighbours, mesh, path.polygons[0]);
    EXPECT(std::any_of(next.begin(), next.end(), [&](NqPolygonId id) { return same(id, path.polygons[1]); }));
    auto place = sized<NqLocation>();
    OK(nq_mesh_snap(mesh, MIDDLE, nullptr, nullptr, &place));
    EXPECT(same(list<NqPolygonId>(nq_mesh_polygons_in_box, mesh, MIDDLE, MIDDLE).at(0), place.polygon));
    EXPECT(same(list<NqPolygonId>(nq_search_polygons_near, search, mesh, MIDDLE, 3.f, nullptr).at(0), place.polygon));
    drop_barrel(mesh, MIDDLE);
    FAILS(nq_mesh_polygon(mesh, place.polygon, &polygon), STALE, "replaced");
    FAILS(nq_mesh_polygon(mesh, {{~0u, ~0u, ~0u, ~0u}}, &polygon), STALE, "replaced");
}

void a_list_fills_only_the_room_that_it_is_given(NqMesh *mesh, NqSearch *) {
    std::vector<NqPolygonId> two(2);
    size_t count;
    OK(nq_mesh_polygons(mesh, two.data(), two.size(), &count));
    EXPECT(count == info_of(mesh).polygon_count && count > 2 && !same(two[0], two[1]));
    FAILS(nq_mesh_polygons(mesh, nullptr, 1, &count), INVALID_ARGUMENT, "`capacity`");
    FAILS(nq_mesh_polygons(mesh, two.data(), 2, nullptr), INVALID_ARGUMENT, "`count` is NULL");
}

void random_points_are_even_and_walls_are_found(NqMesh *mesh, NqSearch *search) {
    auto place = sized<NqLocation>();
    uint64_t seed = 0;
    int west = 0;
    for (int draw = 0; draw < 1000; draw++) {
        OK(nq_mesh_random_point(mesh, nullptr, &seed, &place));
        west += place.point.x < 6.5f && place.point.y < 1;
        OK(nq_search_random_point_near(search, mesh, WEST, 2, nullptr, &seed, &place));
        EXPECT(distance(place.point, WEST) <= 2.001f);
    }
    EXPECT(west > 420 && west < 580);  // That is half of the ground, and this is five standard deviations.

    auto wall = sized<NqNearestWall>();
    OK(nq_search_nearest_wall(search, mesh, {2, 0, 5}, INFINITY, nullptr, &wall));
    EXPECT(wall.found && near(wall.distance, 1.5f) && near(wall.point, {0.5f, 0, 5}) && near(wall.normal, {1, 0, 0}));
    OK(nq_search_nearest_wall(search, mesh, MIDDLE, 2, nullptr, &wall));
    EXPECT(!wall.found);
    NqWall west_wall = list<NqWall>(nq_search_walls_near, search, mesh, WEST, 0.8f, nullptr).at(0);
    EXPECT(near(west_wall.from.x, 0.5f) && west_wall.to.z > west_wall.from.z);
}

void a_field_and_a_choice_of_goals_agree_with_searches(NqMesh *mesh, NqSearch *search) {
    NqField *field = nq_field_new();
    float cost;
    auto path = sized<NqPath>();
    OK(nq_field_fill(field, mesh, POOL, 15, nullptr));
    OK(nq_field_cost_at(field, mesh, WEST, &cost));
    EXPECT(cost > 10.9f && cost < 12.5f);  // A field's costs are those of real ways, but not quite the least.
    OK(nq_search_follow(search, mesh, field, WEST, nullptr, &path));
    EXPECT(near(path.cost, 11) && near(path.points[path.point_count - 1], POOL));
    OK(nq_field_cost_at(field, mesh, DECK, &cost));
    EXPECT(std::isinf(cost));

    NqVec3 goals[] = {FAR, DECK, EAST, POOL};
    size_t chosen;
    OK(nq_search_find_cheapest(search, mesh, WEST, goals, 4, nullptr, &chosen, &path));
    EXPECT(chosen == 2 && near(path.length, 8));
    OK(nq_search_find_cheapest(search, mesh, WEST, goals, 1, nullptr, &chosen, &path));
    EXPECT(chosen == SIZE_MAX);
    drop_barrel(mesh, MIDDLE);
    FAILS(nq_field_cost_at(field, mesh, WEST, &cost), STALE, "changed");
    nq_field_free(field);

    auto options = sized<NqPathOptions>();
    options.margin = 1;
    path = find(search, mesh, EAST, &options);
    EXPECT(path.margin == 1);
    for (size_t i = 0; i < path.point_count; i++) EXPECT(distance(path.points[i], MIDDLE) > 2.4f);
}

void obstacles_are_stepped_over_or_paint(NqMesh *mesh, NqSearch *search) {
    NqObstacleId kerb = drop_barrel(mesh, MIDDLE, NQ_EFFECT_STEPPABLE, 0.1f);
    EXPECT(near(find(search, mesh, EAST).length, 8));
    NqObstacleId puddle = drop_barrel(mesh, MIDDLE, NQ_EFFECT_PAINTS);
    EXPECT(near(find(search, mesh, MIDDLE).cost, 3 + 2));
    EXPECT((list<NqObstacleId>(nq_mesh_obstacles, mesh) == std::vector{kerb, puddle}));
    EXPECT(list<NqObstacleId>(nq_mesh_carve_errors, mesh).empty());
}

void links_come_move_and_go(NqMesh *mesh, NqSearch *search) {
    auto rope = sized<NqLink>(), seen = sized<NqLink>();
    rope.from = WEST;
    rope.to = DECK;
    rope.name = "rope";
    rope.name_length = 4;
    rope.cost = 2;
    rope.flags = NQ_LINK_FLAG_HAS_COST | NQ_LINK_FLAG_PAUSED;
    uint32_t index;
    OK(nq_mesh_add_link(mesh, &rope, &index));
    OK(nq_mesh_link(mesh, index, &seen));
    EXPECT(index == 1 && seen.flags == rope.flags && near(find(search, mesh, DECK).cost, 2));
    OK(nq_mesh_set_link_paused(mesh, index, false));
    OK(nq_mesh_clear_link_cost(mesh, index));
    EXPECT(near(find(search, mesh, DECK).cost, std::sqrt(1.f + 9 + 100)));
    OK(nq_mesh_move_link(mesh, index, {1, 0, 9}, DECK));
    EXPECT(near(find(search, mesh, DECK).cost, 4 + std::sqrt(1.f + 9 + 36)));
    OK(nq_mesh_remove_link(mesh, index));
    OK(nq_mesh_link(mesh, index, &seen));
    EXPECT((seen.flags & NQ_LINK_FLAG_DETACHED) && find(search, mesh, DECK).cost > 20);
    rope.width = -1;
    FAILS(nq_mesh_add_link(mesh, &rope, &index), INVALID_ARGUMENT, "-1");
}

void a_corridor_leads_round_a_barrel_and_up_the_ladder(NqMesh *mesh, NqSearch *search) {
    NqCorridor *way;
    NqCondition condition;
    NqVec3 at = {9, 0, 2}, corner, goal;
    auto path = sized<NqPath>();
    auto crossing = sized<NqCrossing>();
    FAILS(nq_corridor_new(mesh, FAR, nullptr, &way), OFF_MESH, "50");
    OK(nq_corridor_new(mesh, at, nullptr, &way));
    FAILS(nq_corridor_follow(way, mesh, search), STALE, "no search");
    OK(nq_search_find_path(search, mesh, at, DECK, nullptr, &path));
    OK(nq_corridor_follow(way, mesh, search));
    drop_barrel(mesh, {5.5f, 0, 5.5f});
    OK(nq_corridor_repair(way, mesh, search, &condition));
    EXPECT(condition == NQ_CONDITION_MENDED && near(list<NqVec3>(nq_corridor_points, way, mesh).back(), DECK));
    NqCorridor *before = nq_corridor_clone(way);
    for (int corners = 0; corners < 50; corners++) {
        OK(nq_corridor_next_corner(way, mesh, &corner));
        OK(nq_corridor_move_to(way, mesh, corner, &at));
        OK(nq_corridor_link_within(way, mesh, 0.1f, &crossing));
        if (crossing.link != NQ_NO_LINK) break;
    }
    EXPECT(crossing.link == 0 && !crossing.reversed && near(at, {2, 0, 9}) && near(crossing.to, {2, 3, 13}));
    OK(nq_corridor_cross_link(way, mesh));
    FAILS(nq_corridor_cross_link(way, mesh), NOT_FOUND, "no link");
    OK(nq_corridor_move_goal(way, mesh, {9, 3, 15}, nullptr));
    OK(nq_corridor_ends(way, mesh, &at, &goal));
    EXPECT(near(at, {2, 3, 13}) && near(goal, {3.5f, 3, 15}));
    OK(nq_corridor_stop(before));
    OK(nq_corridor_ends(before, mesh, nullptr, &goal));
    EXPECT(near(goal, {9, 0, 2}));
    nq_corridor_free(way);
    nq_corridor_free(before);
}

void the_game_drives_places_and_teleports_an_agent(NqMesh *mesh, NqSearch *) {
    NqCrowd *crowd = nq_crowd_new();
    NqAgentId id = send(crowd, mesh, WEST, EAST);
    EXPECT(std::isinf(look_at(crowd, id).remaining_distance));
    OK(nq_crowd_set_position(crowd, mesh, id, {2, 0, 5}));
    OK(nq_crowd_step(crowd, mesh, 0.05f));
    NqAgent agent = look_at(crowd, id);
    EXPECT(near(agent.position, {2, 0, 5}) && near(agent.remaining_distance, 7) && agent.desired_velocity.x > 0);
    EXPECT(agent.has_goal && near(agent.goal, EAST) && !agent.held_up);
    EXPECT(near(list<NqVec3>(nq_crowd_agent_points, crowd, mesh, id).back(), EAST));
    OK(nq_crowd_teleport(crowd, mesh, id, DECK));
    EXPECT(step_until(crowd, mesh, id, NQ_AGENT_STATE_CROSSING).link_reversed);
    OK(nq_crowd_cancel_link(crowd, id));
    OK(nq_crowd_set_velocity(crowd, id, {9, 0, 0}));
    OK(nq_crowd_step(crowd, mesh, 1));
    agent = look_at(crowd, id);
    EXPECT(agent.state == NQ_AGENT_STATE_DRIVEN && near(agent.position.x, 3.5f) && near(agent.position.y, 3));
    nq_crowd_free(crowd);
}

void each_agent_has_its_own_settings_and_mesh(NqMesh *mesh, NqSearch *) {
    NqMesh *dry = nq_mesh_clone(mesh);
    OK(nq_mesh_set_area_enabled(dry, WATER, false));
    NqFilter *filter = nq_filter_new(), *copy = nq_filter_new();
    OK(nq_filter_set_excluded(filter, WATER, true));
    auto given = sized<NqAgentSettings>(), seen = sized<NqAgentSettings>();
    OK(nq_mesh_agent_settings(mesh, &given));
    given.flags = NQ_AGENT_FLAG_NO_AVOIDANCE | NQ_AGENT_FLAG_HOLDS_POSITION;
    given.profile = 1;
    given.priority = 2;
    given.groups = 4;
    given.ignores = 8;
    given.corner_margin = 0.25f;
    given.goal_reach = {0.1f, 1, 2};
    NqCrowd *crowd = nq_crowd_new();
    NqAgentId cat = send(crowd, dry, WEST, POOL, &given), dog = send(crowd, mesh, {1, 0, 2}, {11, 0, 2});
    OK(nq_crowd_agent_settings(crowd, cat, nullptr, &seen));
    EXPECT(std::memcmp(&seen, &given, sizeof seen) == 0);
    EXPECT((list<NqAgentId>(nq_crowd_agents, crowd) == std::vector{cat, dog}));
    const NqMesh *meshes[] = {mesh, dry, nullptr};
    for (int second = 0; second < 6; second++) OK(nq_crowd_step_profiles(crowd, meshes, 2, 1));
    EXPECT(look_at(crowd, cat).state == NQ_AGENT_STATE_BLOCKED && look_at(crowd, dog).state == NQ_AGENT_STATE_ARRIVED);
    FAILS(nq_crowd_step_profiles(crowd, meshes, 3, 1), INVALID_ARGUMENT, "`mesh` is NULL");

    given.filter = filter;
    OK(nq_crowd_set_settings(crowd, dry, cat, &given));
    OK(nq_crowd_agent_settings(crowd, cat, copy, &seen));
    auto place = sized<NqLocation>();
    FAILS(nq_mesh_snap(mesh, {11.4f, 0, 5}, nullptr, seen.filter, &place), OFF_MESH, "no mesh");
    nq_crowd_free(crowd);
    nq_filter_free(filter);
    nq_filter_free(copy);
    nq_mesh_free(dry);
}

void a_restored_game_and_a_clone_go_on_bit_for_bit(NqMesh *mesh, NqSearch *) {
    NqObstacleId barrel = drop_barrel(mesh, MIDDLE);
    NqCrowd *crowd = nq_crowd_new(), *restored_crowd;
    NqAgentId id = send(crowd, mesh, WEST, EAST);
    send(crowd, mesh, EAST, WEST);
    OK(nq_crowd_step(crowd, mesh, 0.5f));
    NqBuffer *world_save, *crowd_save;
    NqMesh *restored;
    OK(nq_mesh_save(mesh, &world_save));
    OK(nq_crowd_save(crowd, &mesh, 1, &crowd_save));
    FAILS(nq_mesh_restore(nq_buffer_bytes(crowd_save), nq_buffer_length(crowd_save), &restored), FORMAT, "not a saved");
    OK(nq_mesh_restore(nq_buffer_bytes(world_save), nq_buffer_length(world_save), &restored));
    OK(nq_crowd_restore(nq_buffer_bytes(crowd_save), nq_buffer_length(crowd_save), &restored, 1, &restored_crowd));
    NqCrowd *clone = nq_crowd_clone(crowd);
    OK(nq_crowd_step(crowd, mesh, 1));
    NqAgent original = look_at(crowd, id);
    for (NqCrowd *twin : {restored_crowd, clone}) {
        OK(nq_crowd_step(twin, twin == clone ? mesh : restored, 1));
        NqAgent agent = look_at(twin, id);
        EXPECT(std::memcmp(&agent, &original, sizeof agent) == 0 && agent.position.x > 2);
        nq_crowd_free(twin);
    }
    OK(nq_mesh_remove_obstacle(restored, barrel));
    nq_buffer_free(world_save);
    nq_buffer_free(crowd_save);
    nq_crowd_free(crowd);
    nq_mesh_free(restored);
}

void a_picture_has_the_ground_and_what_is_on_it(NqMesh *mesh, NqSearch *) {
    NqDrawing *drawing = nq_drawing_new();
    NqCrowd *crowd = nq_crowd_new();
    send(crowd, mesh, WEST, EAST);
    OK(nq_crowd_step(crowd, mesh, 0.2f));
    auto picture = sized<NqPicture>();
    auto shows = [&](NqMark mark) {
        auto is_it = [=](const NqVertex &vertex) { return vertex.mark == mark && vertex.colour[3] > 0; };
        return std::any_of(picture.lines, picture.lines + 2 * picture.line_count, is_it);
    };
    OK(nq_drawing_draw(drawing, mesh, crowd, nullptr, &picture));
    float water = 0;
    for (const NqVertex *at = picture.triangles; at < picture.triangles + 3 * picture.triangle_count; at += 3) {
        if (at->mark == NQ_MARK_GROUND && at->area == WATER) water += area_of(at[0].point, at[1].point, at[2].point);
    }
    EXPECT(std::fabs(water - 1.5f * 9) < 0.5f && shows(NQ_MARK_WALL) && shows(NQ_MARK_LINK) && shows(NQ_MARK_CORRIDOR));
    auto options = sized<NqDrawOptions>();
    options.hidden = NQ_LAYER_MESH;
    OK(nq_drawing_draw(drawing, mesh, nullptr, &options, &picture));
    EXPECT(picture.triangle_count == 0 && shows(NQ_MARK_LINK) && !shows(NQ_MARK_AGENT));
    options.centre = FAR;
    options.range = 5;
    OK(nq_drawing_draw(drawing, mesh, crowd, &options, &picture));
    EXPECT(picture.line_count == 0);
    nq_crowd_free(crowd);
    nq_drawing_free(drawing);
}

// Fails once the file has been emptied.
bool read_at(void *user, uint64_t offset, uint8_t *into, size_t length) {
    auto &file = *static_cast<std::vector<uint8_t> *>(user);
    if (file.empty()) return false;
    EXPECT(offset + length <= file.size());
    std::memcpy(into, &file[offset], length);
    return true;
}

void tiles_stream_through_a_callback(std::vector<uint8_t> file) {
    NqStreamer *streamer;
    FAILS(nq_streamer_open(nullptr, &file, file.size(), &streamer), INVALID_ARGUMENT, "`read` is NULL");
    FAILS(nq_streamer_open(read_at, &file, 40, &streamer), FORMAT, "cut off");
    OK(nq_streamer_open(read_at, &file, file.size(), &streamer));
    NqMesh *mesh, *empty;
    OK(nq_streamer_empty_mesh(streamer, &mesh));
    empty = nq_mesh_clone(mesh);
    NqTileChanges *changes = nq_tile_changes_new();
    NqSearch *search = nq_search_new();
    auto follow = [&] {
        OK(nq_streamer_follow(streamer, &WEST, 1, 0.5f, SIZE_MAX, changes));
        OK(nq_mesh_change_tiles(mesh, changes));
        EXPECT(nq_tile_changes_count(changes) == 0);
        return find(search, mesh, EAST);
    };
    NqPath path = follow();
    EXPECT(info_of(mesh).tile_count == 1 && path.status == NQ_STATUS_CONTINUES && path.missing_tile_count == 2);
    OK(nq_streamer_request(streamer, path.missing_tiles, path.missing_tile_count));
    EXPECT(near(follow().length, 8) && info_of(mesh).index_due);
    NqIndex *index;
    OK(nq_index_build(mesh, &index));
    OK(nq_mesh_set_index(mesh, index));
    EXPECT(!info_of(mesh).index_due);

    // After a roll-back, tiles are needed again. One that has been amended is not read from the file.
    OK(nq_streamer_adopt(streamer, empty));
    OK(nq_streamer_follow(streamer, &WEST, 1, 0.5f, 1, changes));
    OK(nq_streamer_amend(streamer, changes));
    OK(nq_streamer_adopt(streamer, empty));
    file.clear();
    OK(nq_streamer_follow(streamer, &WEST, 1, 0.5f, 1, changes));
    EXPECT(nq_tile_changes_count(changes) == 2);
    FAILS(nq_streamer_follow(streamer, &WEST, 1, 0.5f, 1, changes), IO, "the callback failed");
    nq_index_free(index);
    nq_search_free(search);
    nq_tile_changes_free(changes);
    nq_streamer_free(streamer);
    nq_mesh_free(empty);
    nq_mesh_free(mesh);
}

}  // namespace

int main(int argc, char **argv) {
    EXPECT(argc == 2 && nq_version() == NQ_VERSION);
    for (auto test : {a_mesh_gives_its_bounds_and_areas, polygons_cover_the_ground_and_go_stale,
                      a_list_fills_only_the_room_that_it_is_given, random_points_are_even_and_walls_are_found,
                      a_field_and_a_choice_of_goals_agree_with_searches, obstacles_are_stepped_over_or_paint,
                      links_come_move_and_go, a_corridor_leads_round_a_barrel_and_up_the_ladder,
                      the_game_drives_places_and_teleports_an_agent, each_agent_has_its_own_settings_and_mesh,
                      a_restored_game_and_a_clone_go_on_bit_for_bit, a_picture_has_the_ground_and_what_is_on_it}) {
        NqMesh *mesh;
        OK(nq_mesh_load(argv[1], &mesh));
        NqSearch *search = nq_search_new();
        test(mesh, search);
        nq_search_free(search);
        nq_mesh_free(mesh);
    }
    tiles_stream_through_a_callback(read_file(argv[1]));
}
