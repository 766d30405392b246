// The baker's C interface, on floors whose answers are known. Run it in a folder that it may write to.
#include <navbake.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#define CHECK(holds) ((holds) ? (void)0 : (std::printf("line %d: %s\n", __LINE__, nq_last_error()), std::exit(1)))
#define OK(call) CHECK((call) == NQ_RESULT_OK)

namespace {

bool says(const char *words) { return std::strstr(nq_last_error(), words); }

template <class Struct> Struct sized() {
    Struct value{};
    value.size = sizeof value;
    return value;
}

// A floor 4 m wide, from one x to another.
NqResult add_floor(NbLevel *level, const char *name, float from, float to) {
    const NqVec3 corners[] = {{from, 0, 0}, {from, 0, 4}, {to, 0, 4}, {to, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return nb_level_add_mesh(level, name, "Stone", corners, 4, indices, 2);
}

// Two banks and a bridge, 20 m long in all.
struct River {
    NbSettings *settings = nullptr;
    NbLevel *level = nullptr;

    explicit River(const std::string &toml = "") {
        OK(nb_settings_from_toml(("voxels.tile_cells = 32\n" + toml).c_str(), &settings));
        OK(nb_level_new(settings, &level));
        OK(add_floor(level, "West", 0, 8));
        OK(add_floor(level, "Bridge", 8, 12));
        OK(add_floor(level, "East", 12, 20));
    }
    ~River() { nb_level_free(level), nb_settings_free(settings); }

    NqMesh *mesh() const {
        NbBake *bake;
        NqMesh *mesh;
        OK(nb_bake(level, settings, nullptr, &bake));
        OK(nb_bake_mesh(bake, &mesh));
        nb_bake_free(bake);
        return mesh;
    }
};

// The cost of the 16 m from bank to bank, or 0 if there is no way.
float crossing(const NqMesh *mesh) {
    NqSearch *search = nq_search_new();
    auto path = sized<NqPath>();
    OK(nq_search_find_path(search, mesh, {2, 0, 2}, {18, 0, 2}, nullptr, &path));
    nq_search_free(search);
    return path.status == NQ_STATUS_COMPLETE ? std::round(path.cost) : 0;
}

void names_give_areas_and_links() {
    River dear("areas.planks = { cost = 3, objects = ['Bridge'] }");
    River ferry("ignore.objects = ['Bridge']\nlinks = [{ from = 'Quay', to = [13, 0, 2], cost = 20 }]");
    OK(nb_level_add_marker(ferry.level, "Quay", {7, 0, 2}));
    NqMesh *meshes[] = {dear.mesh(), ferry.mesh()};
    CHECK(crossing(meshes[0]) == 12 + 3 * 4 && crossing(meshes[1]) == 10 + 20);
    nq_mesh_free(meshes[0]), nq_mesh_free(meshes[1]);
}

void a_cached_bake_gives_the_same_file_and_warnings() {
    River river("areas.mud.materials = ['Mud']");
    auto options = sized<NbBakeOptions>();
    options.cache = "cache";
    std::vector<uint8_t> files[2];
    for (uint32_t round : {0, 1}) {
        NbBake *bake;
        options.threads = 1 + round;
        OK(nb_bake(river.level, river.settings, &options, &bake));
        auto info = sized<NbBakeInfo>();
        auto warning = sized<NbWarning>();
        OK(nb_bake_info(bake, &info));
        CHECK(info.tiles >= 4 && info.tiles_baked == (round ? 0 : info.tiles) && info.warning_count == 1);
        OK(nb_bake_warning(bake, 0, &warning));
        CHECK(warning.code == std::string("unmatched_pattern") && std::strstr(warning.message, "Mud"));
        CHECK(nb_bake_warning(bake, 1, &warning) == NQ_RESULT_NOT_FOUND);
        const uint8_t *bytes;
        size_t length;
        OK(nb_bake_bytes(bake, &bytes, &length));
        files[round].assign(bytes, bytes + length);
        nb_bake_free(bake);
    }
    NqMesh *mesh;
    OK(nq_mesh_from_bytes(files[0].data(), files[0].size(), &mesh));
    CHECK(files[0] == files[1] && crossing(mesh) == 16);
    nq_mesh_free(mesh);
}

void progress_counts_in_order_and_cancels() {
    River river;
    size_t calls = 0;
    auto options = sized<NbBakeOptions>();
    options.threads = 3, options.user = &calls;
    options.progress = [](void *calls, size_t done, size_t total) {
        CHECK(done == ++*static_cast<size_t *>(calls) && total >= 4);
        return done < 2;
    };
    NbBake *bake;
    CHECK(nb_bake(river.level, river.settings, &options, &bake) == NQ_RESULT_CANCELLED && !bake && calls == 2);
}

void rebakes_take_the_bridge_away_and_put_it_back() {
    River river;
    NqMesh *mesh = river.mesh();
    NbRebaker *rebaker;
    NbBox box;
    OK(nb_rebaker_new(river.settings, mesh, &rebaker));
    OK(nb_level_remove_object(river.level, "Bridge", &box));
    CHECK(box.min.x == 8 && box.max.x == 12);
    for (float cost : {0.f, 16.f}) {
        NbRebake *rebake;
        auto warning = sized<NbWarning>();
        OK(nb_rebaker_rebake(rebaker, river.level, box, 1, &rebake));
        OK(nb_rebake_apply(rebake, mesh));
        CHECK(crossing(mesh) == cost && nb_rebake_warning(rebake, 0, &warning) == NQ_RESULT_NOT_FOUND);
        nb_rebake_free(rebake);
        OK(add_floor(river.level, "Bridge", 8, 12));
    }
    nb_rebaker_free(rebaker), nq_mesh_free(mesh);
}

void failures_have_a_code_and_a_cause() {
    River river("profiles.ogre = { radius = 3 }");
    NbSettings *settings;
    NbBake *bake;
    CHECK(nb_settings_from_toml("agent.radious = 1", &settings) == NQ_RESULT_FORMAT && !settings && says("radius"));
    CHECK(nb_settings_load("absent.toml", &settings) == NQ_RESULT_IO && says("absent.toml"));
    CHECK(nb_bake(nullptr, river.settings, nullptr, &bake) == NQ_RESULT_INVALID_ARGUMENT && says("level"));
    CHECK(nb_level_remove_object(river.level, "Tower", nullptr) == NQ_RESULT_NOT_FOUND && says("Tower"));
    CHECK(add_floor(river.level, "Void", NAN, 1) == NQ_RESULT_INVALID_ARGUMENT && says("Void"));
    OK(nb_settings_for_profile(river.settings, "ogre", &settings));
    CHECK(nb_bake(river.level, settings, nullptr, &bake) == NQ_RESULT_EMPTY && !bake && says("nothing is walkable"));
    nb_settings_free(settings);
}

}  // namespace

int main() {
    CHECK(nb_version() == NB_VERSION);
    names_give_areas_and_links();
    a_cached_bake_gives_the_same_file_and_warnings();
    progress_counts_in_order_and_cancels();
    rebakes_take_the_bridge_away_and_put_it_back();
    failures_have_a_code_and_a_cause();
}
