// Recast, Detour and DetourCrowd as a child process of the benchmark; src/recast.rs is the other end.
// Each message is a 32-bit count and that many floats. Times are taken here, so the pipe is in none.
#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <numeric>
#include <vector>

using Message = std::vector<float>;
template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

// The same agent and voxels as src/tiling.rs.
constexpr float CELL_SIZE = 0.2f, CELL_HEIGHT = 0.1f, RADIUS = 0.4f, HEIGHT = 1.8f, CLIMB = 0.4f, SLOPE = 45;
constexpr int RADIUS_CELLS = 2, HEIGHT_CELLS = 18, CLIMB_CELLS = 4, TILE_CELLS = 128, BORDER_CELLS = 5;
constexpr float REACH[3] = {1, 1, 1};

static Message receive() {
    uint32_t count = 0;
    if (fread(&count, sizeof count, 1, stdin) != 1) exit(0);
    Message message(count);
    if (fread(message.data(), sizeof(float), count, stdin) != count) exit(1);
    return message;
}

static void send(const Message& message) {
    const uint32_t count = message.size();
    fwrite(&count, sizeof count, 1, stdout);
    fwrite(message.data(), sizeof(float), count, stdout);
    fflush(stdout);
}

template <class Work> static float seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
}

struct Baked {
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    long polygons = 0, bytes = 0;
};

static bool add_to_mesh(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, int x, int z, Baked& baked) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams p{};
    p.verts = polygons.verts, p.vertCount = polygons.nverts, p.nvp = polygons.nvp;
    p.polys = polygons.polys, p.polyCount = polygons.npolys;
    p.polyAreas = polygons.areas, p.polyFlags = polygons.flags;
    p.detailMeshes = detail.meshes;
    p.detailVerts = detail.verts, p.detailVertsCount = detail.nverts;
    p.detailTris = detail.tris, p.detailTriCount = detail.ntris;
    p.walkableHeight = HEIGHT, p.walkableRadius = RADIUS, p.walkableClimb = CLIMB;
    p.tileX = x, p.tileY = z, p.cs = CELL_SIZE, p.ch = CELL_HEIGHT, p.buildBvTree = true;
    rcVcopy(p.bmin, polygons.bmin), rcVcopy(p.bmax, polygons.bmax);
    unsigned char* data;
    int size;
    if (!dtCreateNavMeshData(&p, &data, &size)) return false;
    baked.polygons += polygons.npolys, baked.bytes += size;
    return dtStatusSucceed(baked.mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

// A tile is its column, its row, the two corners of its bounds, and nine floats a triangle.
// The numbers that are not named above are the defaults of Recast's demo.
// A zone is its area and the two corners of its box.
static bool bake_tile(const Message& tile, const Message& zones, bool monotone, Baked& baked) {
    const float *low = &tile[2], *high = &tile[5], *corners = &tile[8];
    const int count = (tile.size() - 8) / 9, side = TILE_CELLS + 2 * BORDER_CELLS;
    std::vector<int> indices(3 * count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    rcContext context(false);
    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);

    rcMarkWalkableTriangles(&context, SLOPE, corners, 3 * count, indices.data(), count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, side, side, low, high, CELL_SIZE, CELL_HEIGHT)) return false;
    if (!rcRasterizeTriangles(&context, corners, areas.data(), count, *solid, CLIMB_CELLS)) return false;
    rcFilterLowHangingWalkableObstacles(&context, CLIMB_CELLS, *solid);
    rcFilterLedgeSpans(&context, HEIGHT_CELLS, CLIMB_CELLS, *solid);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT_CELLS, *solid);
    if (!rcBuildCompactHeightfield(&context, HEIGHT_CELLS, CLIMB_CELLS, *solid, *open)) return false;
    if (!rcErodeWalkableArea(&context, RADIUS_CELLS, *open)) return false;
    for (size_t i = 0; i < zones.size(); i += 7) rcMarkBoxArea(&context, &zones[i + 1], &zones[i + 4], zones[i], *open);
    if (!monotone && !rcBuildDistanceField(&context, *open)) return false;
    if (!(monotone ? rcBuildRegionsMonotone : rcBuildRegions)(&context, *open, BORDER_CELLS, 64, 400)) return false;
    if (!rcBuildContours(&context, *open, 1.3f, 60, *contours)) return false;
    if (!contours->nconts) return true;
    if (!rcBuildPolyMesh(&context, *contours, 6, *polygons)) return false;
    if (!rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * CELL_SIZE, CELL_HEIGHT, *detail)) return false;
    return !polygons->npolys || add_to_mesh(*polygons, *detail, tile[0], tile[1], baked);
}

// Request: monotone, tile count and the grid's corner; then the zones; then each tile.
// Reply: seconds, polygons, bytes and failed tiles.
static Baked bake() {
    const Message request = receive(), zones = receive();
    std::vector<Message> tiles(request[1]);
    std::generate(tiles.begin(), tiles.end(), receive);
    const int tile_bits = dtIlog2(dtNextPow2(tiles.size()));
    const float side = TILE_CELLS * CELL_SIZE;
    const dtNavMeshParams grid{{request[2], request[3], request[4]}, side, side, 1 << tile_bits, 1 << std::min(16, 22 - tile_bits)};
    Baked baked;
    float failed = 0;
    const float seconds = seconds_of([&] {
        baked.mesh->init(&grid);
        for (const Message& tile : tiles) failed += !bake_tile(tile, zones, request[0], baked);
    });
    send({seconds, float(baked.polygons), float(baked.bytes), failed});
    return baked;
}

struct Router {
    static constexpr int LONGEST = 16384;
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(LONGEST);
    std::vector<float> corners = std::vector<float>(3 * LONGEST);

    explicit Router(const dtNavMesh& mesh) { query->init(&mesh, 65535); }

    dtPolyRef snap(const float* point, float* snapped) const {
        dtPolyRef polygon = 0;
        query->findNearestPoly(point, REACH, &filter, &polygon, snapped);
        return polygon;
    }

    // The length of the path between two points, seen from above, or NaN short of the goal.
    float length(const float* ends) {
        float from[3], to[3], sum = 0;
        const dtPolyRef first = snap(ends, from), last = snap(ends + 3, to);
        int polygon_count = 0, corner_count = 0;
        if (first && last) query->findPath(first, last, from, to, &filter, corridor.data(), &polygon_count, LONGEST);
        if (!polygon_count || corridor[polygon_count - 1] != last) return NAN;
        query->findStraightPath(from, to, corridor.data(), polygon_count, corners.data(), nullptr, nullptr, &corner_count, LONGEST);
        for (int i = 1; i < corner_count; i++) sum += dtVdist2D(&corners[3 * i - 3], &corners[3 * i]);
        return sum;
    }
};

// Request: six floats a pair; then the costs of the areas from 1 on. Reply: each length, then the seconds for all.
static void find_paths(const dtNavMesh& mesh) {
    const Message pairs = receive(), costs = receive();
    Router router(mesh);
    for (size_t i = 0; i < costs.size(); i++) router.filter.setAreaCost(i + 1, costs[i]);
    Message reply(pairs.size() / 6);
    const float seconds = seconds_of([&] {
        for (size_t i = 0; i < reply.size(); i++) reply[i] = router.length(&pairs[6 * i]);
    });
    reply.push_back(seconds);
    send(reply);
}

// Reply: nine floats for each height triangle.
static void send_surface(const dtNavMesh& mesh) {
    Message reply;
    for (int number = 0; number < mesh.getMaxTiles(); number++) {
        const dtMeshTile& tile = *mesh.getTile(number);
        for (int i = 0; tile.header && i < tile.header->polyCount; i++) {
            const dtPoly& polygon = tile.polys[i];
            const dtPolyDetail& detail = tile.detailMeshes[i];
            for (int corner = 0; corner < 3 * detail.triCount; corner++) {
                const int index = tile.detailTris[4 * (detail.triBase + corner / 3) + corner % 3];
                const int extra = index - polygon.vertCount;
                const float* at = extra < 0 ? &tile.verts[3 * polygon.verts[index]] : &tile.detailVerts[3 * (detail.vertBase + extra)];
                reply.insert(reply.end(), at, at + 3);
            }
        }
    }
    send(reply);
}

// The demo's agent, at its medium quality of avoidance.
static dtCrowdAgentParams crowd_agent(dtCrowd& crowd, float speed) {
    dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0);
    medium.velBias = 0.5f, medium.adaptiveDivs = 5, medium.adaptiveRings = 2, medium.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &medium);
    dtCrowdAgentParams agent{};
    agent.radius = RADIUS, agent.height = HEIGHT, agent.maxSpeed = speed, agent.maxAcceleration = 8;
    agent.collisionQueryRange = 12 * RADIUS, agent.pathOptimizationRange = 30 * RADIUS;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    return agent;
}

// Request: steps, seconds a step and speed; then six floats an agent.
// Reply, for each step: every agent's position, then the seconds that the step took.
static void walk_crowd(dtNavMesh& mesh) {
    const Message request = receive(), pairs = receive();
    const int count = pairs.size() / 6;
    Router router(mesh);
    Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    crowd->init(count, RADIUS, &mesh);
    const dtCrowdAgentParams agent = crowd_agent(*crowd, request[2]);
    for (int i = 0; i < count; i++) {
        float goal[3];
        const dtPolyRef polygon = router.snap(&pairs[6 * i + 3], goal);
        crowd->requestMoveTarget(crowd->addAgent(&pairs[6 * i], &agent), polygon, goal);
    }
    Message reply(3 * count + 1);
    for (int step = 0; step < request[0]; step++) {
        reply.back() = seconds_of([&] { crowd->update(request[1], nullptr); });
        for (int i = 0; i < count; i++) dtVcopy(&reply[3 * i], crowd->getAgent(i)->npos);
        send(reply);
    }
}

int main() {
    enum Command { BAKE, FIND_PATHS, WALK_CROWD, SURFACE };
    for (Baked baked;;) {
        switch (int(receive().at(0))) {
            case BAKE: baked = bake(); break;
            case FIND_PATHS: find_paths(*baked.mesh); break;
            case WALK_CROWD: walk_crowd(*baked.mesh); break;
            case SURFACE: send_surface(*baked.mesh); break;
        }
    }
}
