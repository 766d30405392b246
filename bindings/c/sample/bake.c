// Bakes the courtyard, and prints the path from its gate to its tower:  bake samples/courtyard/courtyard.toml
#include <navbake.h>
#include <stdio.h>
#include <stdlib.h>

static void check(NqResult result) {
    if (result != NQ_RESULT_OK) {
        fprintf(stderr, "error: %s\n", nq_last_error());
        exit(1);
    }
}

static bool show_progress(void *stream, size_t done, size_t total) {
    fprintf(stream, "%zu of %zu tiles\n", done, total);
    return true;
}

int main(int argc, char **argv) {
    NbSettings *settings;
    NbLevel *level;
    NbBake *bake;
    NqMesh *mesh;
    check(nb_settings_load(argc > 1 ? argv[1] : "courtyard.toml", &settings));
    check(nb_level_new(settings, &level));
    NbBakeOptions options = {.size = sizeof options, .progress = show_progress, .user = stderr};
    check(nb_bake(level, settings, &options, &bake));
    NbWarning warning = {.size = sizeof warning};
    for (size_t at = 0; nb_bake_warning(bake, at, &warning) == NQ_RESULT_OK; at++) {
        fprintf(stderr, "warning: %s\n", warning.message);
    }
    check(nb_bake_mesh(bake, &mesh));
    nb_bake_free(bake);
    nb_level_free(level);
    nb_settings_free(settings);

    NqSearch *search = nq_search_new();
    NqPath path = {.size = sizeof path};
    check(nq_search_find_path(search, mesh, (NqVec3){1, 0, 12.5f}, (NqVec3){25, 3.2f, 3}, NULL, &path));
    for (size_t at = 0; at < path.point_count; at++) {
        printf("%.9g %.9g %.9g\n", path.points[at].x, path.points[at].y, path.points[at].z);
    }
    nq_search_free(search);
    nq_mesh_free(mesh);
    return path.status != NQ_STATUS_COMPLETE;
}
