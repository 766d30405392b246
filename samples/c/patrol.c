// Loads the courtyard, finds a path, drops a crate on it, and sends three guards round the crate.
// docs/c-interface.md says how to build it.

#include <stdio.h>
#include <stdlib.h>

#include "navquery.h"

enum { GUARDS = 3, FRAMES_A_SECOND = 30, MOST_SECONDS = 60 };

static const NqVec3 GATE = {1.0f, 0.0f, 12.5f};
static const NqVec3 TOWER = {25.0f, 3.2f, 3.0f};

static void check(NqResult result) {
    if (result != NQ_RESULT_OK) {
        fprintf(stderr, "error %d: %s\n", (int)result, nq_last_error());
        exit(EXIT_FAILURE);
    }
}

static void show_path(NqSearch *search, const NqMesh *mesh, const NqFilter *filter) {
    NqPathOptions options = {.size = sizeof options, .method = NQ_METHOD_SHORTEST, .filter = filter};
    NqPath path = {.size = sizeof path};
    check(nq_search_find_path(search, mesh, GATE, TOWER, &options, &path));
    if (path.status != NQ_STATUS_COMPLETE) {
        puts("there is no way to the tower");
        return;
    }
    printf("the tower is %.2f m away:\n", path.length);
    for (size_t leg = 0; leg + 1 < path.point_count; leg++) {
        NqVec3 to = path.points[leg + 1];
        printf("  %s to %.1f, %.1f, %.1f\n", path.links[leg] == NQ_NO_LINK ? "walk" : "climb", to.x, to.y, to.z);
    }
}

static void drop_crate(NqMesh *mesh) {
    NqObstacle crate = {
        .size = sizeof crate,
        .shape = NQ_SHAPE_CUBOID,
        .position = {GATE.x + 4.0f, 0.5f, GATE.z},
        .half_extents = {0.5f, 0.5f, 0.5f},
    };
    NqObstacleId id;
    check(nq_mesh_add_obstacle(mesh, &crate, &id));
    check(nq_mesh_commit(mesh, SIZE_MAX, NULL));

    NqRay ray = {.size = sizeof ray};
    check(nq_mesh_raycast(mesh, GATE, crate.position, NULL, &ray));
    printf("a crate lands, and stops a straight walk after %.1f m\n", ray.end.x - GATE.x);
}

// Says whether all the guards arrived.
static bool march(const NqMesh *mesh, const NqFilter *filter) {
    NqCrowd *crowd = nq_crowd_new();
    NqAgentSettings settings = {.size = sizeof settings};
    check(nq_mesh_agent_settings(mesh, &settings));
    settings.filter = filter;

    NqAgentId guards[GUARDS];
    for (int i = 0; i < GUARDS; i++) {
        check(nq_crowd_add(crowd, mesh, (NqVec3){GATE.x + (float)i, GATE.y, GATE.z}, &settings, &guards[i]));
        check(nq_crowd_set_goal(crowd, guards[i], TOWER));
    }
    int arrived = 0, frames = 0;
    for (; arrived < GUARDS && frames < MOST_SECONDS * FRAMES_A_SECOND; frames++) {
        check(nq_crowd_step(crowd, mesh, 1.0f / FRAMES_A_SECOND));
        arrived = 0;
        for (int i = 0; i < GUARDS; i++) {
            NqAgent guard = {.size = sizeof guard};
            check(nq_crowd_agent(crowd, guards[i], &guard));
            arrived += guard.state == NQ_AGENT_STATE_ARRIVED;
        }
    }
    printf("%d guards are on the tower after %.1f s\n", arrived, (double)frames / FRAMES_A_SECOND);
    nq_crowd_free(crowd);
    return arrived == GUARDS;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: patrol courtyard.nav\n", stderr);
        return EXIT_FAILURE;
    }
    NqMesh *mesh;
    check(nq_mesh_load(argv[1], &mesh));

    // Guards will not swim.
    uint16_t water;
    check(nq_mesh_area_named(mesh, "water", &water));
    NqFilter *filter = nq_filter_new();
    check(nq_filter_set_excluded(filter, water, true));

    NqSearch *search = nq_search_new();
    show_path(search, mesh, filter);
    drop_crate(mesh);
    show_path(search, mesh, filter);
    bool all_arrived = march(mesh, filter);

    nq_search_free(search);
    nq_filter_free(filter);
    nq_mesh_free(mesh);
    return all_arrived ? EXIT_SUCCESS : EXIT_FAILURE;
}
