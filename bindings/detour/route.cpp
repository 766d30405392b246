// Loads a set that `navbake export` wrote into Detour, and finds paths on it.
//
//     c++ route.cpp -I/usr/include/recastnavigation -lDetour -o route
//     echo 1 0 12.5  25 3.2 3 | ./route courtyard.bin
//
// For each start and goal it prints the path's corners as one line of JSON, or [] if there is no whole path.
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <fstream>
#include <iostream>
#include <vector>

namespace {

constexpr int MOST_POLYGONS = 4096;

template <class T> bool read(std::istream& file, T& value) {
    return bool(file.read(reinterpret_cast<char*>(&value), sizeof value));
}

bool load(const char* path, dtNavMesh& mesh) {
    std::ifstream file(path, std::ios::binary);
    struct {
        int magic, version, tiles;
        dtNavMeshParams parameters;
    } header{};
    if (!read(file, header) || dtStatusFailed(mesh.init(&header.parameters))) return false;
    for (int tile = 0; tile < header.tiles; tile++) {
        dtTileRef reference = 0;
        int size = 0;
        if (!read(file, reference) || !read(file, size)) return false;
        auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
        if (!file.read(reinterpret_cast<char*>(data), size)) return false;
        if (dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, reference, nullptr))) return false;
    }
    return true;
}

// Three numbers for each corner.
std::vector<float> route(const dtNavMeshQuery& query, const float* start, const float* goal) {
    const dtQueryFilter filter;
    const float reach[3] = {1, 1, 1};
    dtPolyRef first = 0, last = 0;
    float from[3], to[3];
    query.findNearestPoly(start, reach, &filter, &first, from);
    query.findNearestPoly(goal, reach, &filter, &last, to);
    if (!first || !last) return {};

    std::vector<dtPolyRef> corridor(MOST_POLYGONS);
    int polygons = 0, count = 0;
    query.findPath(first, last, from, to, &filter, corridor.data(), &polygons, MOST_POLYGONS);
    if (polygons == 0 || corridor[polygons - 1] != last) return {};
    std::vector<float> corners(3 * MOST_POLYGONS);
    query.findStraightPath(from, to, corridor.data(), polygons, corners.data(), nullptr, nullptr, &count, MOST_POLYGONS);
    corners.resize(3 * count);
    return corners;
}

}  // namespace

int main(int argc, char** argv) {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    if (argc != 2 || !load(argv[1], mesh) || dtStatusFailed(query.init(&mesh, 65535))) {
        std::cerr << "usage: route SET.bin < PAIRS, with a set that Detour can load\n";
        return 2;
    }
    for (float a[3], b[3]; std::cin >> a[0] >> a[1] >> a[2] >> b[0] >> b[1] >> b[2];) {
        const std::vector<float> corners = route(query, a, b);
        std::cout << '[';
        for (size_t at = 0; at < corners.size(); at += 3) {
            std::cout << (at ? ",[" : "[") << corners[at] << ',' << corners[at + 1] << ',' << corners[at + 2] << ']';
        }
        std::cout << "]\n";
    }
}
