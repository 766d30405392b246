// navquery: pathfinding, obstacles and crowds on navigation meshes. docs/c-interface.md has more.
//
// - Points are in the level's own axes and units, relative to the mesh's origin.
// - A call that can fail returns an NqResult, and nq_last_error() then says why.
// - A pointer may be NULL only where its comment says so. No call keeps a pointer that it is given.
// - Give each handle to its own `free` function, once, in any order.
// - Any number of threads may use a handle through const pointers at once. A call that takes a pointer
//   that is not const needs that handle to itself.
// - Start a struct that has a `size` from zeros, and set `size` to its sizeof, even if the call only fills it.
// - Enums may gain values.

#ifndef NAVQUERY_H
#define NAVQUERY_H

// Written by cbindgen. `.ci/c-interface --update` writes it again.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of the interface that this header describes. It rises whenever something is added.
#define NQ_VERSION 1

// Stands where there is no link.
#define NQ_NO_LINK 4294967295

// How a call came out. A goal that cannot be reached is an answer, not an error.
enum NqResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  NQ_RESULT_OK = 0,
  // A pointer is NULL, a `size` is wrong, or a value is out of range.
  NQ_RESULT_INVALID_ARGUMENT = 1,
  // The file could not be read.
  NQ_RESULT_IO = 2,
  // The bytes are not a mesh, or are damaged.
  NQ_RESULT_FORMAT = 3,
  // The file or the struct needs a later version of the library.
  NQ_RESULT_UNSUPPORTED = 4,
  // There is no such area, link, obstacle or agent.
  NQ_RESULT_NOT_FOUND = 5,
  // There is no mesh within reach of the point.
  NQ_RESULT_OFF_MESH = 6,
  // No search has been begun, or the mesh has changed since.
  NQ_RESULT_STALE = 7,
  // A fault in the library. Free any handle that the call could change.
  NQ_RESULT_INTERNAL = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqResult NqResult;
#else
typedef int32_t NqResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is doing.
enum NqAgentState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no goal.
  NQ_AGENT_STATE_IDLE = 0,
  // It waits its turn for a path.
  NQ_AGENT_STATE_PLANNING = 1,
  // It is on its way.
  NQ_AGENT_STATE_MOVING = 2,
  // It is on a link.
  NQ_AGENT_STATE_CROSSING = 3,
  // It has reached its goal, or the agents gathered there.
  NQ_AGENT_STATE_ARRIVED = 4,
  // It is as near as it can get, and will try again when the mesh changes.
  NQ_AGENT_STATE_BLOCKED = 5,
  // It has lost the ground under it, and waits for that to come back.
  NQ_AGENT_STATE_STRANDED = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqAgentState NqAgentState;
#else
typedef int32_t NqAgentState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a search came out.
enum NqStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The goal cannot be reached.
  NQ_STATUS_UNREACHABLE = 0,
  // The path reaches the goal.
  NQ_STATUS_COMPLETE = 1,
  // The path leads as near to the goal as can be. Given only with NQ_PATH_FLAG_PARTIAL.
  NQ_STATUS_PARTIAL = 2,
  // The start has no mesh within reach that the filter allows.
  NQ_STATUS_START_OFF_MESH = 3,
  // Nor has the goal.
  NQ_STATUS_GOAL_OFF_MESH = 4,
  // The search has used its budget, and can be resumed.
  NQ_STATUS_OUT_OF_BUDGET = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqStatus NqStatus;
#else
typedef int32_t NqStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which search finds the path.
enum NqMethod
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Finds a path whenever there is one, and on average within a percent of the cheapest, but with no bound.
  NQ_METHOD_FAST = 0,
  // Finds the shortest path exactly. Where area costs differ, it comes within 2% of the cheapest.
  NQ_METHOD_SHORTEST = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqMethod NqMethod;
#else
typedef int32_t NqMethod;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of `NqPathOptions.flags`.
enum NqPathFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An unreachable goal gives a path to the nearest point that can be reached.
  NQ_PATH_FLAG_PARTIAL = 1,
  // The path gets a point wherever the ground's slope changes.
  NQ_PATH_FLAG_FOLLOW_GROUND = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqPathFlag NqPathFlag;
#else
typedef uint32_t NqPathFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of an obstacle, which says what fields of NqObstacle count.
enum NqShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Stands upright on `position`, with `radius` and `height`.
  NQ_SHAPE_CYLINDER = 0,
  // A box with `half_extents`, centred on `position` and turned by `rotation`.
  NQ_SHAPE_CUBOID = 1,
  // Stands upright on the convex hull of `points`, up to `height` over the highest.
  NQ_SHAPE_PRISM = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqShape NqShape;
#else
typedef int32_t NqShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of `NqAgentSettings.flags`.
enum NqAgentFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It waits at each link for nq_crowd_finish_link, while the game animates it.
  NQ_AGENT_FLAG_WAITS_AT_LINKS = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqAgentFlag NqAgentFlag;
#else
typedef uint32_t NqAgentFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Agents that walk to their goals and avoid each other. Give every call the same mesh, or a later state of it.
typedef struct NqCrowd NqCrowd;

// Overrides area costs and excludes areas. Wherever one is asked for, NULL means no overrides.
typedef struct NqFilter NqFilter;

// A navigation mesh with its obstacles.
typedef struct NqMesh NqMesh;

// Scratch space that serves any mesh, and holds the last path found. Keep one for each thread.
typedef struct NqSearch NqSearch;

// An agent's size and abilities, in the level's units and seconds. Start from nq_mesh_agent_settings.
typedef struct NqAgentSettings {
  // The sizeof this struct.
  uint32_t size;
  // Any of NqAgentFlag.
  uint32_t flags;
  // The room that it takes from other agents.
  float radius;
  // Agents avoid each other only if neither's feet are over the other's head.
  float height;
  // Its top speed.
  float speed;
  // How quickly its velocity can change.
  float acceleration;
  // Where it may go and at what cost, or NULL. The crowd makes a copy.
  const struct NqFilter *filter;
} NqAgentSettings;

// A point or a direction.
typedef struct NqVec3 {
  float x;
  float y;
  float z;
} NqVec3;

// Names an agent of one crowd. It is never 0, and never given to another.
typedef uint64_t NqAgentId;

// An agent as of the last step.
typedef struct NqAgent {
  // The sizeof this struct.
  uint32_t size;
  // What it is doing.
  NqAgentState state;
  // Where its feet are.
  struct NqVec3 position;
  // Its velocity over the ground, with no part along the up axis.
  struct NqVec3 velocity;
  // The number of the link that it is on, or NQ_NO_LINK.
  uint32_t link;
  // Where it left the mesh, if it is on a link.
  struct NqVec3 link_from;
  // Where it will land, if it is on a link.
  struct NqVec3 link_to;
} NqAgent;

// What a mesh was made for, and how much it holds.
typedef struct NqMeshInfo {
  // The sizeof this struct.
  uint32_t size;
  // The direction that is up.
  struct NqVec3 up;
  // The point of the level that all coordinates are relative to.
  double origin[3];
  // The length of one unit, in metres.
  double unit;
  // The radius of the agent.
  float agent_radius;
  // Its height.
  float agent_height;
  // The highest step that it takes.
  float agent_climb;
  // How many polygons there are.
  uint32_t polygon_count;
  // Areas are numbered from 0, which is the ground.
  uint32_t area_count;
  // Links are numbered from 0.
  uint32_t link_count;
} NqMeshInfo;

// A way between two points that does not follow the mesh, as it was baked.
typedef struct NqLink {
  // The sizeof this struct.
  uint32_t size;
  // Where it starts.
  struct NqVec3 from;
  // Where it ends.
  struct NqVec3 to;
  // The area by which filters price or exclude it.
  uint16_t area;
  // 1 if it leads only from `from` to `to`, or else 0.
  uint16_t one_way;
  // The game's own number for it.
  uint64_t id;
  // Its name in UTF-8, with no zero byte after it. It lasts until the mesh is changed or freed.
  const char *name;
  // The bytes in `name`.
  size_t name_length;
} NqLink;

// A convex solid that agents walk round. Give its true size: the agent's radius is added.
typedef struct NqObstacle {
  // The sizeof this struct.
  uint32_t size;
  // An NqShape.
  int32_t shape;
  // The middle of a cylinder's base, or of a cuboid.
  struct NqVec3 position;
  // Of a cylinder.
  float radius;
  // Of a cylinder or a prism.
  float height;
  // Half of each side of a cuboid.
  struct NqVec3 half_extents;
  // Of a cuboid: a quaternion's x, y, z and w. All zeros mean no rotation.
  float rotation[4];
  // A prism's base.
  const struct NqVec3 *points;
  // How many points it has.
  size_t point_count;
} NqObstacle;

// Names an obstacle of one mesh and of its later clones. It is never 0, and never given to another.
typedef uint64_t NqObstacleId;

// How far from a point the mesh may be and still count.
typedef struct NqReach {
  // Sideways.
  float across;
  // Downwards, to mesh under the point.
  float below;
  // Upwards, to mesh over the point.
  float above;
} NqReach;

// The choices for one path. Zeros give the defaults, as does NULL in place of the whole.
typedef struct NqPathOptions {
  // The sizeof this struct.
  uint32_t size;
  // An NqMethod.
  int32_t method;
  // The areas' costs and exclusions, or NULL.
  const struct NqFilter *filter;
  // How far the ends may be from the mesh. NULL is 1 m each way.
  const struct NqReach *reach;
  // Any of NqPathFlag.
  uint32_t flags;
  // Must be 0.
  uint32_t reserved;
} NqPathOptions;

// A way across the mesh. Its arrays belong to the search, and last until that is next used or freed.
typedef struct NqPath {
  // The sizeof this struct.
  uint32_t size;
  // How the search came out.
  NqStatus status;
  // The length along the points, in 3D.
  float length;
  // Each leg's length seen from above times its area's cost, plus the costs of the links.
  float cost;
  // 0 unless the path is complete or partial. There is one leg fewer.
  size_t point_count;
  // The ends, the corners, and a point wherever the area changes.
  const struct NqVec3 *points;
  // The area of each leg. Leg `i` runs from point `i` to point `i + 1`.
  const uint16_t *areas;
  // The number of the link that each leg takes, or NQ_NO_LINK.
  const uint32_t *links;
} NqPath;

// A point on the mesh.
typedef struct NqLocation {
  // The sizeof this struct.
  uint32_t size;
  // The point, on the ground.
  struct NqVec3 point;
  // The area that it lies in.
  uint32_t area;
} NqLocation;

// How far a straight line along the surface got.
typedef struct NqRay {
  // The sizeof this struct.
  uint32_t size;
  // Where it stopped, on the ground.
  struct NqVec3 end;
  // 1 if the mesh's boundary or an excluded area stopped it, and 0 if it arrived.
  uint32_t hit;
  // The level unit vector that points from that wall back into the mesh. Zero if it arrived.
  struct NqVec3 normal;
} NqRay;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the interface that the library has. It serves any header up to that version.
uint32_t nq_version(void);

// Fills in the settings of the mesh's own agent, at 3.5 m/s.
NqResult nq_mesh_agent_settings(const struct NqMesh *mesh, struct NqAgentSettings *settings);

// A crowd with nobody in it.
struct NqCrowd *nq_crowd_new(void);

// Frees a crowd and its agents, unless it is NULL.
void nq_crowd_free(struct NqCrowd *crowd);

// Sets how many nodes a step may expand in finding paths. Agents beyond that wait their turn.
NqResult nq_crowd_set_search_budget(struct NqCrowd *crowd, size_t nodes);

// Adds an agent with no goal, on the nearest ground within 1 m. NULL settings give the mesh's own agent.
NqResult nq_crowd_add(struct NqCrowd *crowd,
                      const struct NqMesh *mesh,
                      struct NqVec3 at,
                      const struct NqAgentSettings *settings,
                      NqAgentId *id);

// Removes an agent.
NqResult nq_crowd_remove(struct NqCrowd *crowd, NqAgentId id);

// Changes an agent's settings. NULL gives those of the mesh's own agent.
NqResult nq_crowd_set_settings(struct NqCrowd *crowd,
                               const struct NqMesh *mesh,
                               NqAgentId id,
                               const struct NqAgentSettings *settings);

// Sends an agent to a point. To chase something, call this every frame: a small move needs no new search.
NqResult nq_crowd_set_goal(struct NqCrowd *crowd, NqAgentId id, struct NqVec3 goal);

// Takes an agent's goal away, so that it comes to a halt.
NqResult nq_crowd_stop(struct NqCrowd *crowd, NqAgentId id);

// Puts an agent that is on a link at its far end. It does nothing to any other.
NqResult nq_crowd_finish_link(struct NqCrowd *crowd, NqAgentId id);

// Lets time pass: at most a second, and none if `seconds` is not above zero.
NqResult nq_crowd_step(struct NqCrowd *crowd, const struct NqMesh *mesh, float seconds);

// Tells where an agent is and what it is doing.
NqResult nq_crowd_agent(const struct NqCrowd *crowd, NqAgentId id, struct NqAgent *agent);

// Why this thread's last failed call failed, in UTF-8. It is never NULL, and lasts until the thread's next
// failure or its end.
const char *nq_last_error(void);

// A filter that allows every area at the mesh's own cost.
struct NqFilter *nq_filter_new(void);

// Frees a filter, unless it is NULL.
void nq_filter_free(struct NqFilter *filter);

// Sets an area's cost for each unit of length. It must be above 0 and at most 1e18.
NqResult nq_filter_set_cost(struct NqFilter *filter, uint16_t area, float cost);

// Keeps queries out of an area and off its links, or lets them back in.
NqResult nq_filter_set_excluded(struct NqFilter *filter, uint16_t area, bool excluded);

// Reads and checks the `.nav` file at a UTF-8 path. On an error `*mesh` is NULL.
NqResult nq_mesh_load(const char *path, struct NqMesh **mesh);

// Reads and checks a `.nav` file that is in memory, and is not needed afterwards. On an error `*mesh` is NULL.
NqResult nq_mesh_from_bytes(const uint8_t *bytes,
                            size_t length,
                            struct NqMesh **mesh);

// A copy that shares the mesh's tiles, and that later changes to the mesh leave alone. NULL gives NULL.
struct NqMesh *nq_mesh_clone(const struct NqMesh *mesh);

// Frees a mesh, unless it is NULL.
void nq_mesh_free(struct NqMesh *mesh);

// Describes a mesh.
NqResult nq_mesh_info(const struct NqMesh *mesh, struct NqMeshInfo *info);

// Finds the number of the area with this name.
NqResult nq_mesh_area_named(const struct NqMesh *mesh, const char *name, uint16_t *area);

// Describes the link with this number.
NqResult nq_mesh_link(const struct NqMesh *mesh, uint32_t index, struct NqLink *link);

// Lets every query into an area, or keeps them all out of it and off its links.
NqResult nq_mesh_set_area_enabled(struct NqMesh *mesh, uint16_t area, bool enabled);

// Changes an area's cost for every query whose filter does not give one.
NqResult nq_mesh_set_area_cost(struct NqMesh *mesh, uint16_t area, float cost);

// Opens or shuts a link.
NqResult nq_mesh_set_link_enabled(struct NqMesh *mesh, uint32_t index, bool enabled);

// Changes the cost of a link's whole crossing.
NqResult nq_mesh_set_link_cost(struct NqMesh *mesh, uint32_t index, float cost);

// Adds an obstacle. Like moves and removals, it takes effect at the next nq_mesh_commit.
NqResult nq_mesh_add_obstacle(struct NqMesh *mesh, const struct NqObstacle *obstacle, NqObstacleId *id);

// Gives an obstacle a new place or shape.
NqResult nq_mesh_move_obstacle(struct NqMesh *mesh, NqObstacleId id, const struct NqObstacle *obstacle);

// Removes an obstacle.
NqResult nq_mesh_remove_obstacle(struct NqMesh *mesh, NqObstacleId id);

// Brings at most `most_tiles` tiles up to date with the obstacles: SIZE_MAX for all. `waiting` is set to
// how many are left, unless it is NULL.
NqResult nq_mesh_commit(struct NqMesh *mesh, size_t most_tiles, size_t *waiting);

// Makes scratch space for searches. Once it is warm, they do not allocate.
struct NqSearch *nq_search_new(void);

// Frees a search, unless it is NULL.
void nq_search_free(struct NqSearch *search);

// Finds a path. Look at `path->status` to see whether there is one. `options` may be NULL.
NqResult nq_search_find_path(struct NqSearch *search,
                             const struct NqMesh *mesh,
                             struct NqVec3 start,
                             struct NqVec3 goal,
                             const struct NqPathOptions *options,
                             struct NqPath *path);

// Sets up a search for nq_search_resume to run in slices. Any earlier one is dropped. `options` may be NULL.
NqResult nq_search_begin(struct NqSearch *search,
                         const struct NqMesh *mesh,
                         struct NqVec3 start,
                         struct NqVec3 goal,
                         const struct NqPathOptions *options);

// Expands at most `budget` nodes. While the status is NQ_STATUS_OUT_OF_BUDGET, call it again with the same
// mesh, unchanged, or with a clone of it.
NqResult nq_search_resume(struct NqSearch *search,
                          const struct NqMesh *mesh,
                          size_t budget,
                          struct NqPath *path);

// Finds the nearest point of the mesh that the filter allows, or gives NQ_RESULT_OFF_MESH.
// A NULL `reach` is 1 m each way.
NqResult nq_mesh_snap(const struct NqMesh *mesh,
                      struct NqVec3 point,
                      const struct NqReach *reach,
                      const struct NqFilter *filter,
                      struct NqLocation *location);

// Follows the surface from `from`, snapped within 1 m, straight towards `to`, whose height is ignored.
NqResult nq_mesh_raycast(const struct NqMesh *mesh,
                         struct NqVec3 from,
                         struct NqVec3 to,
                         const struct NqFilter *filter,
                         struct NqRay *ray);

// Takes one frame's step from `from`, snapped within 1 m, towards `to`, sliding along walls.
NqResult nq_mesh_move_along_surface(const struct NqMesh *mesh,
                                    struct NqVec3 from,
                                    struct NqVec3 to,
                                    const struct NqFilter *filter,
                                    struct NqLocation *location);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NAVQUERY_H */
