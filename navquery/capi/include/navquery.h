// navquery: pathfinding, obstacles and crowds on navigation meshes. docs/c-interface.md has more.
//
// - Points are in the level's own axes and units, relative to the mesh's origin.
// - A call that can fail returns an NqResult, and nq_last_error() then says why.
// - A pointer may be NULL only where its comment says so. Only nq_streamer_open keeps a pointer that it is given.
// - A call that lists things writes at most `capacity` of them, and sets `*count` to how many there are in all.
//   With a `capacity` of 0, the array may be NULL.
// - A call that makes a handle sets it to NULL on an error.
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
#define NQ_VERSION 2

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
  // The bytes are not a mesh or a save, or are damaged.
  NQ_RESULT_FORMAT = 3,
  // The file or the struct needs a later version of the library.
  NQ_RESULT_UNSUPPORTED = 4,
  // There is no such area, link, obstacle or agent.
  NQ_RESULT_NOT_FOUND = 5,
  // There is no mesh within reach of the point.
  NQ_RESULT_OFF_MESH = 6,
  // No search has been begun, or the mesh has changed since a search, a field or a polygon's id was made.
  NQ_RESULT_STALE = 7,
  // A fault in the library. Free any handle that the call could change.
  NQ_RESULT_INTERNAL = 8,
  // A bake found nothing walkable.
  NQ_RESULT_EMPTY = 100,
  // A bake was cancelled.
  NQ_RESULT_CANCELLED = 101,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqResult NqResult;
#else
typedef int32_t NqResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a repair found.
enum NqCondition
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing on the way has changed.
  NQ_CONDITION_WHOLE = 0,
  // The way has changed, and still leads to the goal.
  NQ_CONDITION_MENDED = 1,
  // The way is blocked, and the corridor now ends before the block. Find a new path.
  NQ_CONDITION_CUT = 2,
  // The agent has no ground, and stays until it has.
  NQ_CONDITION_STRANDED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqCondition NqCondition;
#else
typedef int32_t NqCondition;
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
  // It has reached its goal, or is in the pack round it.
  NQ_AGENT_STATE_ARRIVED = 4,
  // It is as near as it can get, and will try again when the mesh changes.
  NQ_AGENT_STATE_BLOCKED = 5,
  // It has lost the ground under it, and waits for that to come back.
  NQ_AGENT_STATE_STRANDED = 6,
  // It moves at the velocity that the game gave it.
  NQ_AGENT_STATE_DRIVEN = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqAgentState NqAgentState;
#else
typedef int32_t NqAgentState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a line or a triangle shows.
enum NqMark
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // None of those below.
  NQ_MARK_OTHER = 0,
  // Ground in an area.
  NQ_MARK_GROUND = 1,
  // Ground in an area that is switched off.
  NQ_MARK_SHUT_GROUND = 2,
  // An edge between two polygons.
  NQ_MARK_PORTAL = 3,
  // An edge with no polygon beyond it.
  NQ_MARK_WALL = 4,
  // A link that can be taken.
  NQ_MARK_LINK = 5,
  // A link at which agents wait.
  NQ_MARK_PAUSED_LINK = 6,
  // A link that is switched off, or has an end with no ground.
  NQ_MARK_SHUT_LINK = 7,
  // An edge of an obstacle.
  NQ_MARK_OBSTACLE = 8,
  // An edge of a solid that paints an area.
  NQ_MARK_PAINT = 9,
  // An agent.
  NQ_MARK_AGENT = 10,
  // An agent that is held up, blocked or stranded.
  NQ_MARK_HELD_UP_AGENT = 11,
  // An agent's way.
  NQ_MARK_CORRIDOR = 12,
  // An agent's velocity.
  NQ_MARK_VELOCITY = 13,
  // The velocity that an agent chose, where it moved otherwise.
  NQ_MARK_DESIRED_VELOCITY = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqMark NqMark;
#else
typedef int32_t NqMark;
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
  // The way goes on through tiles that are not loaded, and the path leads to the first of them.
  NQ_STATUS_CONTINUES = 6,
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
  // Finds a path that is nearly the cheapest. docs/queries.md has the bounds.
  NQ_METHOD_FAST = 0,
  // Finds the shortest path exactly. Where area costs differ, it is nearly always within 2% of the cheapest.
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

// What an obstacle does to the ground.
enum NqEffect
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Agents walk round it, however low it is.
  NQ_EFFECT_BLOCKS = 0,
  // They step over it wherever its top is no more than their climb above the floor.
  NQ_EFFECT_STEPPABLE = 1,
  // It blocks nothing, and gives the ground that it stands on another area. The radius is not added.
  NQ_EFFECT_PAINTS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqEffect NqEffect;
#else
typedef int32_t NqEffect;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of `NqLink.flags`.
enum NqLinkFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `cost` counts. Without this, a crossing costs its length times its area's cost.
  NQ_LINK_FLAG_HAS_COST = 1,
  // It is switched off.
  NQ_LINK_FLAG_DISABLED = 2,
  // Agents wait at it.
  NQ_LINK_FLAG_PAUSED = 4,
  // It has been removed, or an end of it has no ground. nq_mesh_add_link ignores this.
  NQ_LINK_FLAG_DETACHED = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqLinkFlag NqLinkFlag;
#else
typedef uint32_t NqLinkFlag;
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
  // It walks as though it were alone, and the others do all the avoiding.
  NQ_AGENT_FLAG_NO_AVOIDANCE = 2,
  // It refuses to make room while it has no goal or has arrived. Others go round it, or wait.
  NQ_AGENT_FLAG_HOLDS_POSITION = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqAgentFlag NqAgentFlag;
#else
typedef uint32_t NqAgentFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of `NqDrawOptions.hidden`.
enum NqLayer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The ground, its walls, and the edges between its polygons.
  NQ_LAYER_MESH = 1,
  // The links.
  NQ_LAYER_LINKS = 2,
  // The obstacles and paint, whether committed or not.
  NQ_LAYER_OBSTACLES = 4,
  // A ring round each agent's feet.
  NQ_LAYER_AGENTS = 8,
  // The way that each agent has left to go.
  NQ_LAYER_CORRIDORS = 16,
  // Where each agent would be in a second.
  NQ_LAYER_VELOCITIES = 32,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NqLayer NqLayer;
#else
typedef uint32_t NqLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Bytes that the library owns, such as a save.
typedef struct NqBuffer NqBuffer;

// The way from an agent to its goal. Call nq_corridor_repair each frame before anything else: after a change to
// the mesh, the other calls may give NQ_RESULT_STALE until then.
typedef struct NqCorridor NqCorridor;

// Agents that walk to their goals and avoid each other. Give every call about an agent the same mesh, or a later
// state of it.
typedef struct NqCrowd NqCrowd;

// Holds the last picture drawn. Keep it from frame to frame, and it keeps its memory.
typedef struct NqDrawing NqDrawing;

// The cost of reaching one goal from everywhere around it. It gives NQ_RESULT_STALE once the mesh has changed.
typedef struct NqField NqField;

// Overrides area costs and excludes areas. Wherever one is asked for, NULL means no overrides.
typedef struct NqFilter NqFilter;

// What keeps long searches cheap.
typedef struct NqIndex NqIndex;

// A navigation mesh with its obstacles.
typedef struct NqMesh NqMesh;

// Scratch space that serves any mesh, and holds the last path found. Keep one for each thread.
typedef struct NqSearch NqSearch;

// Chooses the tiles of a file to hold in memory. It never touches a mesh, so it can read on another thread.
typedef struct NqStreamer NqStreamer;

// Tiles that are to be put into a mesh or taken out of it.
typedef struct NqTileChanges NqTileChanges;

// How far from a point the mesh may be and still count.
typedef struct NqReach {
  // Sideways.
  float across;
  // Downwards, to mesh under the point.
  float below;
  // Upwards, to mesh over the point.
  float above;
} NqReach;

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
  // Which of the meshes given to nq_crowd_step_profiles it walks on.
  uint16_t profile;
  // Of two that are on their way, the one with the higher priority swerves less and goes first.
  uint8_t priority;
  // Must be 0.
  uint8_t reserved;
  // The groups that it is in, one bit for each. 0 stands for 1.
  uint32_t groups;
  // The groups that it ignores. Their members ignore it too.
  uint32_t ignores;
  // It stops and has arrived this far from its goal, as measured along its path.
  float arrival_radius;
  // How much farther it keeps from walls and corners, where there is room.
  float corner_margin;
  // How far the mesh may be from a goal that it still arrives at. All zeros stand for 1 m each way.
  struct NqReach goal_reach;
} NqAgentSettings;

// A point or a direction.
typedef struct NqVec3 {
  float x;
  float y;
  float z;
} NqVec3;

// A link as an agent takes it.
typedef struct NqCrossing {
  // The sizeof this struct.
  uint32_t size;
  // The link's number. If this is NQ_NO_LINK, the rest is zero.
  uint32_t link;
  // 1 if it is taken from its `to` end to its `from` end, or else 0.
  uint32_t reversed;
  // Where the agent leaves the mesh.
  struct NqVec3 from;
  // Where it lands.
  struct NqVec3 to;
} NqCrossing;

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
  // 1 if it takes that link from its `to` end to its `from` end, or else 0.
  uint32_t link_reversed;
  // The velocity that it chose, whether or not the game moved it.
  struct NqVec3 desired_velocity;
  // 1 if it has a goal, or else 0.
  uint32_t has_goal;
  // The goal that it was last given.
  struct NqVec3 goal;
  // How far it is from the end of its path. It is infinite until it has one.
  float remaining_distance;
  // 1 if it has somewhere to go and is not getting there: it queues, gives way, or waits at a link.
  uint32_t held_up;
} NqAgent;

// What to draw. Zeros give everything, everywhere, as does NULL in place of the whole.
typedef struct NqDrawOptions {
  // The sizeof this struct.
  uint32_t size;
  // Any of NqLayer, to leave out.
  uint32_t hidden;
  // The agents to draw: those whose profile the mesh is for.
  uint32_t profile;
  // A point, such as the camera's.
  struct NqVec3 centre;
  // Unless this is 0, only what is so near to `centre` along every axis is drawn.
  float range;
} NqDrawOptions;

// An end of a line, or a corner of a triangle.
typedef struct NqVertex {
  // Where it is.
  struct NqVec3 point;
  // A colour that suits it, as sRGB red, green, blue and opacity.
  uint8_t colour[4];
  // What it shows.
  NqMark mark;
  // The area of ground or paint, or else 0.
  uint32_t area;
} NqVertex;

// Vertices that are ready for a graphics card. They lie on the ground, so draw them with a depth bias. They belong
// to the drawing, and last until that is next used or freed.
typedef struct NqPicture {
  // The sizeof this struct.
  uint32_t size;
  // Two for each line.
  const struct NqVertex *lines;
  // How many lines there are.
  size_t line_count;
  // Three for each triangle, anticlockwise seen from above.
  const struct NqVertex *triangles;
  // How many triangles there are.
  size_t triangle_count;
} NqPicture;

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
  // How much farther than the agent's radius to keep from walls. Where there is no room, it takes the middle.
  float margin;
  // Must be 0.
  uint32_t reserved_2;
} NqPathOptions;

// Names a polygon. Once its tile is cut, replaced or removed it gives NQ_RESULT_STALE.
typedef struct NqPolygonId {
  // Two name the same polygon if the first three of these are equal.
  uint32_t bits[4];
} NqPolygonId;

// A square of the grid of tiles.
typedef struct NqTileKey {
  int32_t x;
  int32_t z;
} NqTileKey;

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
  // 0 unless the path is complete, is partial or continues. There is one leg fewer.
  size_t point_count;
  // The ends, the corners, and a point wherever the area changes.
  const struct NqVec3 *points;
  // The area of each leg. Leg `i` runs from point `i` to point `i + 1`.
  const uint16_t *areas;
  // The number of the link that each leg takes, or NQ_NO_LINK.
  const uint32_t *links;
  // How many polygons it passes through.
  size_t polygon_count;
  // Those, in order.
  const struct NqPolygonId *polygons;
  // 0 unless the path continues.
  size_t missing_tile_count;
  // The tiles that the rest of the way needs and that are not loaded, in order.
  const struct NqTileKey *missing_tiles;
  // The margin that it keeps where there is room. In dense clutter that may be less than was asked for.
  float margin;
  // 1 if no way to its end costs less, or 0 if that is not known.
  uint32_t exact;
} NqPath;

// A way between two points that does not follow the mesh, as it was baked or last placed.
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
  // Level, square to the link, and centred on its ends. A path crosses wherever it meets it.
  float width;
  // The cost of the whole crossing, whatever nq_mesh_set_link_cost has said since.
  float cost;
  // Any of NqLinkFlag.
  uint32_t flags;
  // Must be 0.
  uint32_t reserved;
} NqLink;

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
  // How many tiles are loaded.
  uint32_t tile_count;
  // The side of a tile, or 0 for an imported mesh, which is one tile.
  float tile_size;
  // How many pieces of ground there are that only links can join.
  uint32_t island_count;
  // 1 if new tiles have made nq_index_build worth calling, or else 0.
  uint32_t index_due;
} NqMeshInfo;

// A kind of ground.
typedef struct NqArea {
  // The sizeof this struct.
  uint32_t size;
  // What each unit of length costs now. It is infinite while the area is switched off.
  float cost;
  // Its name in UTF-8, with no zero byte after it. It lasts until the mesh is changed or freed.
  const char *name;
  // The bytes in `name`.
  size_t name_length;
} NqArea;

// A point on the mesh.
typedef struct NqLocation {
  // The sizeof this struct.
  uint32_t size;
  // The point, on the ground.
  struct NqVec3 point;
  // The area that it lies in.
  uint32_t area;
  // The polygon that holds it.
  struct NqPolygonId polygon;
} NqLocation;

// The wall that is nearest to a point.
typedef struct NqNearestWall {
  // The sizeof this struct.
  uint32_t size;
  // 1 if there is one within the radius. If not, the rest is zero.
  uint32_t found;
  // How far it is, seen from above. The mesh's edge already stands the agent's radius from real walls.
  float distance;
  // Its nearest point.
  struct NqVec3 point;
  // The level unit vector that points from it into the mesh.
  struct NqVec3 normal;
} NqNearestWall;

// A stretch of the mesh's boundary, or of an excluded area's. Seen from above, the mesh is on its left.
typedef struct NqWall {
  // Where it starts.
  struct NqVec3 from;
  // Where it ends.
  struct NqVec3 to;
} NqWall;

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
  // An NqEffect.
  int32_t effect;
  // The area that it paints.
  uint16_t area;
  // Must be 0.
  uint16_t reserved;
} NqObstacle;

// Names an obstacle of one mesh and of its later clones. It is never 0, and never given to another.
typedef uint64_t NqObstacleId;

// A convex piece of the mesh.
typedef struct NqPolygon {
  // The sizeof this struct.
  uint32_t size;
  // The area that it lies in.
  uint32_t area;
  // Two polygons share an island if an agent can walk between them without links.
  uint32_t island;
  // The mean of its corners, on the ground.
  struct NqVec3 centre;
  // Its size, seen from above.
  float surface_area;
} NqPolygon;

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

// Copies `length` bytes of a `.nav` file, from `offset` on, and returns false if it cannot. It is called only within
// nq_streamer_open and nq_streamer_follow, on their thread, and never past the file's end. It must not throw.
typedef bool (*NqRead)(void *user, uint64_t offset, uint8_t *into, size_t length);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the interface that the library has. It serves any header up to that version.
uint32_t nq_version(void);

// Fills in the settings of the mesh's own agent, at 3.5 m/s.
NqResult nq_mesh_agent_settings(const struct NqMesh *mesh, struct NqAgentSettings *settings);

// A buffer's bytes, which last until it is freed. NULL gives NULL.
const uint8_t *nq_buffer_bytes(const struct NqBuffer *buffer);

// How many bytes a buffer has. NULL gives 0.
size_t nq_buffer_length(const struct NqBuffer *buffer);

// Frees a buffer, unless it is NULL.
void nq_buffer_free(struct NqBuffer *buffer);

// Makes a corridor that begins and ends at `at`, snapped within 1 m. It keeps a copy of the filter.
NqResult nq_corridor_new(const struct NqMesh *mesh,
                         struct NqVec3 at,
                         const struct NqFilter *filter,
                         struct NqCorridor **corridor);

// A copy, to roll back to. NULL gives NULL.
struct NqCorridor *nq_corridor_clone(const struct NqCorridor *corridor);

// Frees a corridor, unless it is NULL.
void nq_corridor_free(struct NqCorridor *corridor);

// Takes up the path that `search` last found, on the mesh that it found it on. An empty one ends the corridor
// where the agent is.
NqResult nq_corridor_follow(struct NqCorridor *corridor, const struct NqMesh *mesh, struct NqSearch *search);

// Ends the corridor where the agent is.
NqResult nq_corridor_stop(struct NqCorridor *corridor);

// Brings the corridor up to date with the mesh. `search` is only scratch space, and keeps its path.
NqResult nq_corridor_repair(struct NqCorridor *corridor,
                            const struct NqMesh *mesh,
                            struct NqSearch *search,
                            NqCondition *condition);

// Tells where the agent is, and where the corridor ends. Either may be NULL.
NqResult nq_corridor_ends(const struct NqCorridor *corridor,
                          const struct NqMesh *mesh,
                          struct NqVec3 *position,
                          struct NqVec3 *goal);

// Gives the point to head straight for: the next corner, the start of a link, or the goal.
NqResult nq_corridor_next_corner(struct NqCorridor *corridor,
                                 const struct NqMesh *mesh,
                                 struct NqVec3 *corner);

// Moves the agent towards `target`, sliding along walls. `position` is set to where it got, unless it is NULL.
NqResult nq_corridor_move_to(struct NqCorridor *corridor,
                             const struct NqMesh *mesh,
                             struct NqVec3 target,
                             struct NqVec3 *position);

// Moves the goal likewise. If it ends up far from `target`, or has wandered far, find a new path.
NqResult nq_corridor_move_goal(struct NqCorridor *corridor,
                               const struct NqMesh *mesh,
                               struct NqVec3 target,
                               struct NqVec3 *goal);

// Gives the next link on the way, if the agent is within `distance` of its start.
NqResult nq_corridor_link_within(const struct NqCorridor *corridor,
                                 const struct NqMesh *mesh,
                                 float distance,
                                 struct NqCrossing *crossing);

// Puts the agent at the far end of the next link, or gives NQ_RESULT_NOT_FOUND.
NqResult nq_corridor_cross_link(struct NqCorridor *corridor, const struct NqMesh *mesh);

// Lists the way that is left: its corners, and a point wherever it enters a polygon.
NqResult nq_corridor_points(const struct NqCorridor *corridor,
                            const struct NqMesh *mesh,
                            struct NqVec3 *points,
                            size_t capacity,
                            size_t *count);

// A crowd with nobody in it.
struct NqCrowd *nq_crowd_new(void);

// A copy, to roll back to beside a clone of the mesh. NULL gives NULL.
struct NqCrowd *nq_crowd_clone(const struct NqCrowd *crowd);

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

// Moves an agent at this velocity from now on, in place of any goal. It slides along walls, and others make room.
NqResult nq_crowd_set_velocity(struct NqCrowd *crowd,
                               NqAgentId id,
                               struct NqVec3 velocity);

// Slides an agent along the mesh towards a point, in place of its own move in the next step. It keeps its goal.
// This is for root motion, knockback, or a character that physics moves.
NqResult nq_crowd_set_position(struct NqCrowd *crowd,
                               const struct NqMesh *mesh,
                               NqAgentId id,
                               struct NqVec3 point);

// Puts an agent at rest on the nearest ground within 1 m of a point. It keeps its goal.
NqResult nq_crowd_teleport(struct NqCrowd *crowd,
                           const struct NqMesh *mesh,
                           NqAgentId id,
                           struct NqVec3 point);

// Takes an agent's goal or velocity away, so that it comes to a halt.
NqResult nq_crowd_stop(struct NqCrowd *crowd, NqAgentId id);

// Puts an agent that is on a link at its far end. It does nothing to any other.
NqResult nq_crowd_finish_link(struct NqCrowd *crowd, NqAgentId id);

// Puts an agent that is on a link back at its near end. It does nothing to any other.
NqResult nq_crowd_cancel_link(struct NqCrowd *crowd, NqAgentId id);

// Lets time pass: at most a second, and none if `seconds` is not above zero.
NqResult nq_crowd_step(struct NqCrowd *crowd, const struct NqMesh *mesh, float seconds);

// nq_crowd_step for agents of several sizes, each on the mesh at its `profile`.
NqResult nq_crowd_step_profiles(struct NqCrowd *crowd,
                                const struct NqMesh *const *meshes,
                                size_t mesh_count,
                                float seconds);

// Lists every agent.
NqResult nq_crowd_agents(const struct NqCrowd *crowd, NqAgentId *ids, size_t capacity, size_t *count);

// Tells where an agent is and what it is doing.
NqResult nq_crowd_agent(const struct NqCrowd *crowd, NqAgentId id, struct NqAgent *agent);

// Gives an agent's settings. Its filter is copied into `filter`, which the settings then point to. If that is
// NULL, they have no filter.
NqResult nq_crowd_agent_settings(const struct NqCrowd *crowd,
                                 NqAgentId id,
                                 struct NqFilter *filter,
                                 struct NqAgentSettings *settings);

// Lists the way that an agent has left to go: its corners, and a point wherever it enters a polygon.
NqResult nq_crowd_agent_points(const struct NqCrowd *crowd,
                               const struct NqMesh *mesh,
                               NqAgentId id,
                               struct NqVec3 *points,
                               size_t capacity,
                               size_t *count);

// An empty drawing.
struct NqDrawing *nq_drawing_new(void);

// Frees a drawing, unless it is NULL.
void nq_drawing_free(struct NqDrawing *drawing);

// Draws a mesh, with its links and obstacles, and a crowd. `crowd` and `options` may be NULL.
NqResult nq_drawing_draw(struct NqDrawing *drawing,
                         const struct NqMesh *mesh,
                         const struct NqCrowd *crowd,
                         const struct NqDrawOptions *options,
                         struct NqPicture *picture);

// Why this thread's last failed call failed, in UTF-8. It is never NULL, and lasts until the thread's next
// failure or its end.
const char *nq_last_error(void);

// An empty field.
struct NqField *nq_field_new(void);

// Frees a field, unless it is NULL.
void nq_field_free(struct NqField *field);

// Works out the costs towards `goal`, snapped within 1 m, as far as `limit`, which may be infinite.
NqResult nq_field_fill(struct NqField *field,
                       const struct NqMesh *mesh,
                       struct NqVec3 goal,
                       float limit,
                       const struct NqFilter *filter);

// Gives the cost from `point`, snapped within 1 m. It is infinite if there is no way, or it is over the limit.
NqResult nq_field_cost_at(const struct NqField *field,
                          const struct NqMesh *mesh,
                          struct NqVec3 point,
                          float *cost);

// Gives the path from `start` to a field's goal, with no search. `options` may be NULL. Its method and filter do
// not count.
NqResult nq_search_follow(struct NqSearch *search,
                          const struct NqMesh *mesh,
                          const struct NqField *field,
                          struct NqVec3 start,
                          const struct NqPathOptions *options,
                          struct NqPath *path);

// A filter that allows every area at the mesh's own cost.
struct NqFilter *nq_filter_new(void);

// Frees a filter, unless it is NULL.
void nq_filter_free(struct NqFilter *filter);

// Sets an area's cost for each unit of length. It must be above 0 and at most 1e18.
NqResult nq_filter_set_cost(struct NqFilter *filter, uint16_t area, float cost);

// Keeps queries out of an area and off its links, or lets them back in.
NqResult nq_filter_set_excluded(struct NqFilter *filter, uint16_t area, bool excluded);

// Describes the link with this number.
NqResult nq_mesh_link(const struct NqMesh *mesh, uint32_t index, struct NqLink *link);

// Adds a link, at once, and gives its number. That may be one that a removed link had.
NqResult nq_mesh_add_link(struct NqMesh *mesh, const struct NqLink *link, uint32_t *index);

// Gives a link new ends. It keeps its number and its switches.
NqResult nq_mesh_move_link(struct NqMesh *mesh, uint32_t index, struct NqVec3 from, struct NqVec3 to);

// Removes a link. The others keep their numbers.
NqResult nq_mesh_remove_link(struct NqMesh *mesh, uint32_t index);

// Opens or shuts a link.
NqResult nq_mesh_set_link_enabled(struct NqMesh *mesh, uint32_t index, bool enabled);

// Makes agents wait before a link, as for a lift that is away. Unlike a link that is shut, paths still take it.
NqResult nq_mesh_set_link_paused(struct NqMesh *mesh,
                                 uint32_t index,
                                 bool paused);

// Changes the cost of a link's whole crossing.
NqResult nq_mesh_set_link_cost(struct NqMesh *mesh, uint32_t index, float cost);

// Makes a link's crossing cost its length times its area's cost.
NqResult nq_mesh_clear_link_cost(struct NqMesh *mesh, uint32_t index);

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

// Gives the least and the greatest corner of a box round the mesh, or NQ_RESULT_OFF_MESH if it has no tiles.
NqResult nq_mesh_bounds(const struct NqMesh *mesh, struct NqVec3 *min, struct NqVec3 *max);

// Checks the polygons' geometry, or gives NQ_RESULT_FORMAT with the first defect. It takes some microseconds each.
NqResult nq_mesh_validate(const struct NqMesh *mesh);

// Finds the number of the area with this name.
NqResult nq_mesh_area_named(const struct NqMesh *mesh, const char *name, uint16_t *area);

// Describes the area with this number.
NqResult nq_mesh_area(const struct NqMesh *mesh, uint16_t index, struct NqArea *area);

// Lets every query into an area, or keeps them all out of it and off its links.
NqResult nq_mesh_set_area_enabled(struct NqMesh *mesh, uint16_t area, bool enabled);

// Changes an area's cost for every query whose filter does not give one.
NqResult nq_mesh_set_area_cost(struct NqMesh *mesh, uint16_t area, float cost);

// Picks a point anywhere that the filter allows, evenly by area, or gives NQ_RESULT_OFF_MESH.
// `*seed` may start as any number, and is moved on.
NqResult nq_mesh_random_point(const struct NqMesh *mesh,
                              const struct NqFilter *filter,
                              uint64_t *seed,
                              struct NqLocation *location);

// Picks a point that can be walked to from `centre`, snapped within 1 m, without going farther than `radius`.
NqResult nq_search_random_point_near(struct NqSearch *search,
                                     const struct NqMesh *mesh,
                                     struct NqVec3 centre,
                                     float radius,
                                     const struct NqFilter *filter,
                                     uint64_t *seed,
                                     struct NqLocation *location);

// Finds the nearest wall to `centre`, snapped within 1 m. `radius` may be infinite.
NqResult nq_search_nearest_wall(struct NqSearch *search,
                                const struct NqMesh *mesh,
                                struct NqVec3 centre,
                                float radius,
                                const struct NqFilter *filter,
                                struct NqNearestWall *wall);

// Lists the walls within `radius` of `centre`, snapped within 1 m, on its own floor.
NqResult nq_search_walls_near(struct NqSearch *search,
                              const struct NqMesh *mesh,
                              struct NqVec3 centre,
                              float radius,
                              const struct NqFilter *filter,
                              struct NqWall *walls,
                              size_t capacity,
                              size_t *count);

// Lists the polygons that can be walked to within `radius` of `centre`, snapped within 1 m, its own first.
NqResult nq_search_polygons_near(struct NqSearch *search,
                                 const struct NqMesh *mesh,
                                 struct NqVec3 centre,
                                 float radius,
                                 const struct NqFilter *filter,
                                 struct NqPolygonId *ids,
                                 size_t capacity,
                                 size_t *count);

// Adds an obstacle. Like moves and removals, it takes effect at the next nq_mesh_commit.
NqResult nq_mesh_add_obstacle(struct NqMesh *mesh, const struct NqObstacle *obstacle, NqObstacleId *id);

// Gives an obstacle a new place or shape.
NqResult nq_mesh_move_obstacle(struct NqMesh *mesh, NqObstacleId id, const struct NqObstacle *obstacle);

// Removes an obstacle.
NqResult nq_mesh_remove_obstacle(struct NqMesh *mesh, NqObstacleId id);

// Brings at most `most_tiles` tiles up to date with the obstacles: SIZE_MAX for all. `waiting` is set to
// how many are left, unless it is NULL.
NqResult nq_mesh_commit(struct NqMesh *mesh, size_t most_tiles, size_t *waiting);

// Lists every obstacle, committed or not, the oldest first.
NqResult nq_mesh_obstacles(const struct NqMesh *mesh, NqObstacleId *ids, size_t capacity, size_t *count);

// Lists the obstacles that could not be cut out exactly, and so block whole polygons: the first in each tile.
// A mesh that passes nq_mesh_validate should have none.
NqResult nq_mesh_carve_errors(const struct NqMesh *mesh, NqObstacleId *ids, size_t capacity, size_t *count);

// Describes a polygon.
NqResult nq_mesh_polygon(const struct NqMesh *mesh, struct NqPolygonId id, struct NqPolygon *polygon);

// Lists every polygon.
NqResult nq_mesh_polygons(const struct NqMesh *mesh, struct NqPolygonId *ids, size_t capacity, size_t *count);

// Lists the polygons that meet the box between two corners, on any floor within it.
NqResult nq_mesh_polygons_in_box(const struct NqMesh *mesh,
                                 struct NqVec3 one,
                                 struct NqVec3 other,
                                 struct NqPolygonId *ids,
                                 size_t capacity,
                                 size_t *count);

// Lists the polygons that share an edge with one, once for each edge.
NqResult nq_mesh_polygon_neighbours(const struct NqMesh *mesh,
                                    struct NqPolygonId id,
                                    struct NqPolygonId *ids,
                                    size_t capacity,
                                    size_t *count);

// Lists a polygon's corners, anticlockwise seen from above.
NqResult nq_mesh_polygon_corners(const struct NqMesh *mesh,
                                 struct NqPolygonId id,
                                 struct NqVec3 *points,
                                 size_t capacity,
                                 size_t *count);

// Lists the triangles that give the ground's height in a polygon, as three points each.
NqResult nq_mesh_polygon_triangles(const struct NqMesh *mesh,
                                   struct NqPolygonId id,
                                   struct NqVec3 *points,
                                   size_t capacity,
                                   size_t *count);

// Saves all of a mesh: its tiles, obstacles, switches and links. To roll back within one run, a clone is cheaper.
NqResult nq_mesh_save(const struct NqMesh *mesh,
                      struct NqBuffer **save);

// Reads and checks what nq_mesh_save gave. The ids of its obstacles and polygons are still good.
NqResult nq_mesh_restore(const uint8_t *bytes, size_t length, struct NqMesh **mesh);

// Saves a crowd. `meshes` are those that it walks on, as for nq_crowd_step_profiles.
NqResult nq_crowd_save(const struct NqCrowd *crowd,
                       const struct NqMesh *const *meshes,
                       size_t mesh_count,
                       struct NqBuffer **save);

// Reads and checks what nq_crowd_save gave. The agents keep their ids. On the meshes that it was saved with, or
// restored copies of them, it goes on bit for bit. On any others, agents keep their places and orders.
NqResult nq_crowd_restore(const uint8_t *bytes,
                          size_t length,
                          const struct NqMesh *const *meshes,
                          size_t mesh_count,
                          struct NqCrowd **crowd);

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

// Finds the path to whichever of `goals` is cheapest to reach. `chosen` is set to its number, or to SIZE_MAX if
// none can be reached. `options` may be NULL.
NqResult nq_search_find_cheapest(struct NqSearch *search,
                                 const struct NqMesh *mesh,
                                 struct NqVec3 start,
                                 const struct NqVec3 *goals,
                                 size_t goal_count,
                                 const struct NqPathOptions *options,
                                 size_t *chosen,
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

// Opens a `.nav` file of `length` bytes, and reads its directory. It keeps `read` and `user` until it is freed.
NqResult nq_streamer_open(NqRead read,
                          void *user,
                          uint64_t length,
                          struct NqStreamer **streamer);

// Frees a streamer, unless it is NULL.
void nq_streamer_free(struct NqStreamer *streamer);

// Makes the mesh to apply the changes to: the file's, with no tiles.
NqResult nq_streamer_empty_mesh(const struct NqStreamer *streamer, struct NqMesh **mesh);

// Adds to `changes` what brings in the tiles within `range` of any of `centres`, seen from above. At most
// `most_tiles` are loaded, nearest first, and as many dropped.
NqResult nq_streamer_follow(struct NqStreamer *streamer,
                            const struct NqVec3 *centres,
                            size_t centre_count,
                            float range,
                            size_t most_tiles,
                            struct NqTileChanges *changes);

// Has nq_streamer_follow also load and keep these tiles, such as the first of a path's `missing_tiles`. They
// replace those of the call before.
NqResult nq_streamer_request(struct NqStreamer *streamer, const struct NqTileKey *tiles, size_t tile_count);

// Puts rebaked tiles in place of the file's from now on, and leaves in `changes` those that are in range.
NqResult nq_streamer_amend(struct NqStreamer *streamer, struct NqTileChanges *changes);

// Takes the tiles of a mesh that has been restored or rolled back for those that are loaded.
NqResult nq_streamer_adopt(struct NqStreamer *streamer, const struct NqMesh *mesh);

// An empty list of changes.
struct NqTileChanges *nq_tile_changes_new(void);

// How many changes there are. NULL gives 0.
size_t nq_tile_changes_count(const struct NqTileChanges *changes);

// Frees a list of changes, unless it is NULL.
void nq_tile_changes_free(struct NqTileChanges *changes);

// Makes the changes, all at once, and empties the list. Obstacles stay. On an error nothing changes.
NqResult nq_mesh_change_tiles(struct NqMesh *mesh, struct NqTileChanges *changes);

// Builds the search index of a mesh's tiles. When NqMeshInfo says that it is due, give a clone to another thread
// for this. Until then paths are as good as ever, and long ones take more time.
NqResult nq_index_build(const struct NqMesh *mesh,
                        struct NqIndex **index);

// Frees an index, unless it is NULL.
void nq_index_free(struct NqIndex *index);

// Puts an index to use. It may come from an earlier state of the mesh.
NqResult nq_mesh_set_index(struct NqMesh *mesh, const struct NqIndex *index);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NAVQUERY_H */
