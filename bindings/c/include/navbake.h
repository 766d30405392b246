// navbake: bakes level geometry into navigation meshes. docs/c-baker.md has more.
//
// This library holds all of navquery.h too, so link it in place of navquery's, never beside it.
// The rules at the top of that header hold here. A call that makes a handle sets it to NULL on an error.

#ifndef NAVBAKE_H
#define NAVBAKE_H

// Written by cbindgen. `.ci/c-baker --update` writes it again.

#include "navquery.h"

// The version of the interface that this header describes. It rises whenever something is added.
#define NB_VERSION 1

// A mesh, and an account of how it was made.
typedef struct NbBake NbBake;

// Triangles, with the names of their objects and materials.
typedef struct NbLevel NbLevel;

// The tiles and links that one rebake changed.
typedef struct NbRebake NbRebake;

// Keeps a mesh in step with a level that changes. It is meant for a background thread.
typedef struct NbRebaker NbRebaker;

// Everything that decides a bake. docs/settings.md lists the keys.
typedef struct NbSettings NbSettings;

// Is told that `done` of `total` tiles are finished, and returns false to cancel. Calls come from the baker's
// threads, but one at a time. It must not throw.
typedef bool (*NbProgress)(void *user, size_t done, size_t total);

// How a bake is done. None of this changes the mesh.
typedef struct NbBakeOptions {
  // The sizeof this struct.
  uint32_t size;
  // How many threads work. 0 is one for each processor.
  uint32_t threads;
  // A folder to keep tiles in, so that later bakes redo only what has changed; or NULL.
  const char *cache;
  // Or NULL.
  NbProgress progress;
  // What `progress` is given.
  void *user;
} NbBakeOptions;

// The account of a bake.
typedef struct NbBakeInfo {
  // The sizeof this struct.
  uint32_t size;
  // Warnings are numbered from 0.
  uint32_t warning_count;
  // The tiles that geometry reaches.
  uint32_t tiles;
  // Those of them that did not come from the cache.
  uint32_t tiles_baked;
  // How long it took.
  double seconds;
} NbBakeInfo;

// Something doubtful in the level or the settings. Its text lasts until the bake or the rebake is freed.
typedef struct NbWarning {
  // The sizeof this struct.
  uint32_t size;
  // 1 if `at` is set, or else 0.
  uint32_t has_place;
  // The place concerned, with no origin subtracted.
  double at[3];
  // The kind of warning, for programs: "unmatched_pattern", say.
  const char *code;
  // The warning, for people.
  const char *message;
} NbWarning;

// A box along the axes.
typedef struct NbBox {
  // Its least corner.
  NqVec3 min;
  // Its greatest.
  NqVec3 max;
} NbBox;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the interface that the library has. It serves any header up to that version.
uint32_t nb_version(void);

// Bakes a level, and returns when that is done. `options` may be NULL. If nothing is walkable it gives
// NQ_RESULT_EMPTY, and nq_last_error() says why.
NqResult nb_bake(const struct NbLevel *level,
                 const struct NbSettings *settings,
                 const struct NbBakeOptions *options,
                 struct NbBake **bake);

// Makes a mesh to query, which outlasts the bake. Give it to nq_mesh_free.
NqResult nb_bake_mesh(const struct NbBake *bake, NqMesh **mesh);

// Gives the content of a `.nav` file, which lasts until the bake is freed.
NqResult nb_bake_bytes(const struct NbBake *bake, const uint8_t **bytes, size_t *length);

// Describes a bake.
NqResult nb_bake_info(const struct NbBake *bake, struct NbBakeInfo *info);

// Gives the warning with this number, or NQ_RESULT_NOT_FOUND after the last.
NqResult nb_bake_warning(const struct NbBake *bake, size_t index, struct NbWarning *warning);

// Frees a bake, unless it is NULL.
void nb_bake_free(struct NbBake *bake);

// Makes a level with the settings' up axis, unit and origin, and reads into it the files that they list, if any.
NqResult nb_level_new(const struct NbSettings *settings,
                      struct NbLevel **level);

// Copies triangles into a level. `indices` has three for each, anticlockwise seen from the side that is walked on.
// Settings match areas against the two names, and either may be "".
NqResult nb_level_add_mesh(struct NbLevel *level,
                           const char *object,
                           const char *material,
                           const NqVec3 *vertices,
                           size_t vertex_count,
                           const uint32_t *indices,
                           size_t triangle_count);

// Gives a point a name that settings can use for a seed or for the end of a link.
NqResult nb_level_add_marker(struct NbLevel *level, const char *name, NqVec3 point);

// Removes the object or the marker with this name. `filled` is set to the box that it filled, unless it is NULL.
NqResult nb_level_remove_object(struct NbLevel *level,
                                const char *name,
                                struct NbBox *filled);

// Frees a level, unless it is NULL.
void nb_level_free(struct NbLevel *level);

// Starts from a whole mesh, with no obstacles in it yet, that was baked with these settings.
NqResult nb_rebaker_new(const struct NbSettings *settings, const NqMesh *mesh, struct NbRebaker **rebaker);

// Bakes every tile that geometry in a box can affect. `threads` is as in NbBakeOptions.
NqResult nb_rebaker_rebake(struct NbRebaker *rebaker,
                           const struct NbLevel *level,
                           struct NbBox changed,
                           uint32_t threads,
                           struct NbRebake **rebake);

// Frees a rebaker, unless it is NULL.
void nb_rebaker_free(struct NbRebaker *rebaker);

// Puts the new tiles and links into a mesh, whose obstacles stay. It is quick. Apply every rebake, in order.
NqResult nb_rebake_apply(const struct NbRebake *rebake, NqMesh *mesh);

// Adds the new tiles to a list instead, for nq_streamer_amend.
NqResult nb_rebake_changes(const struct NbRebake *rebake, NqTileChanges *changes);

// Gives the warning with this number, or NQ_RESULT_NOT_FOUND after the last.
NqResult nb_rebake_warning(const struct NbRebake *rebake, size_t index, struct NbWarning *warning);

// Frees a rebake, unless it is NULL.
void nb_rebake_free(struct NbRebake *rebake);

// Reads the text of a settings file; "" gives the defaults. Its paths are relative to the current folder.
NqResult nb_settings_from_toml(const char *toml, struct NbSettings **settings);

// Reads the settings file at a UTF-8 path. Its paths are relative to it.
NqResult nb_settings_load(const char *path, struct NbSettings **settings);

// Makes the settings of the profile with this name.
NqResult nb_settings_for_profile(const struct NbSettings *settings,
                                 const char *name,
                                 struct NbSettings **profile);

// Frees settings, unless they are NULL.
void nb_settings_free(struct NbSettings *settings);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NAVBAKE_H */
