// What the tests share: their checks, and the places of rooms.toml.
#pragma once

#include <navquery.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == NQ_RESULT_OK)
#define FAILS(call, code, words) \
    EXPECT((call) == NQ_RESULT_##code && std::string(nq_last_error()).find(words) != std::string::npos)

constexpr NqVec3 WEST{1, 0, 5}, MIDDLE{5, 0, 5}, EAST{9, 0, 5}, POOL{11, 0, 5}, DECK{2, 3, 15}, FAR{50, 0, 5};
constexpr uint16_t WATER = 1;

inline void expect(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, condition, nq_last_error());
    std::exit(EXIT_FAILURE);
}

template <class Struct> Struct sized() {
    Struct value{};
    value.size = sizeof value;
    return value;
}

inline bool near(float one, float other) { return std::fabs(one - other) < 0.1f; }
inline bool near(NqVec3 a, NqVec3 b) { return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z); }

inline NqPath find(NqSearch *search, const NqMesh *mesh, NqVec3 goal, const NqPathOptions *options = nullptr) {
    auto path = sized<NqPath>();
    OK(nq_search_find_path(search, mesh, WEST, goal, options, &path));
    return path;
}

inline NqAgent step_until(NqCrowd *crowd, const NqMesh *mesh, NqAgentId id, NqAgentState state) {
    auto agent = sized<NqAgent>();
    for (int frame = 0; frame < 300; frame++) {
        OK(nq_crowd_step(crowd, mesh, 0.05f));
        OK(nq_crowd_agent(crowd, id, &agent));
        if (agent.state == state) break;
    }
    EXPECT(agent.state == state);
    return agent;
}

inline std::vector<uint8_t> read_file(const char *file) {
    std::ifstream stream(file, std::ios::binary);
    return std::vector<uint8_t>(std::istreambuf_iterator<char>(stream), {});
}
