// What a mesh's queries and changes give and take.

import type { Point } from './values.js';

export interface Area {
  readonly name: string;
  /** The cost of one unit of length, as baked. */
  readonly cost: number;
}

export interface Counts {
  polygons: number;
  tiles: number;
  islands: number;
  /** Seen from above. */
  surfaceArea: number;
  /** The least and the greatest corner, unless the mesh is empty. */
  bounds?: [Point, Point];
}

/** A point on the mesh. Two share an island if an agent can walk between them without links. */
export interface Place {
  point: Point;
  area: string;
  island: number;
}

/** A stretch of the mesh's boundary. Seen from above, the mesh is on its left. */
export type Wall = [from: Point, to: Point];

export interface Ray {
  end: Point;
  /** The wall that stopped it, if one did. */
  wall?: Wall;
}

export interface NearestWall {
  distance: number;
  point: Point;
  wall: Wall;
}

/** A way between two points that does not follow the ground: a ladder, a jump, a teleporter. */
export interface NewLink {
  from: Point;
  to: Point;
  name?: string;
  /** The game's own number. */
  id?: bigint | number;
  oneWay?: boolean;
  /** Of the whole crossing. The default is its length times its area's cost. */
  cost?: number;
  area?: string;
  width?: number;
}

export interface Link extends Required<Omit<NewLink, 'cost'>> {
  id: bigint;
  cost?: number;
  enabled: boolean;
  /** Whether both ends rest on the mesh. Those of a removed link do not. */
  attached: boolean;
}

/** A convex solid. It is padded by the agent's radius. */
export type ObstacleShape = (
  | { cylinder: { base: Point; radius: number; height: number } }
  | { box: { centre: Point; halfExtents: Point; rotation?: Point & { readonly w: number } } }
  | { prism: { base: readonly Point[]; height: number } }
) & {
  /** Lets agents step over it where its top is within their climb. */
  steppable?: boolean;
  /** Makes it block nothing, and give the ground under it this area. */
  paint?: string;
};

export interface Obstacle {
  /** Gives it a new place or shape. */
  move(shape: ObstacleShape): void;
  remove(): void;
}

/** A mesh to draw. Points are three numbers each, relative to the mesh's origin. */
export interface Geometry {
  /** Three points for each triangle of the surface. */
  triangles: Float32Array;
  /** For each triangle, its position in `NavMesh.areas`. */
  areas: Uint16Array;
  /** For each triangle, its island. */
  islands: Uint32Array;
  /** For each triangle, a number that the others of its polygon share. */
  polygons: Uint32Array;
  /** For each triangle, its tile's column and row. */
  tiles: Int32Array;
  /** Two points for each edge of each polygon. */
  edges: Float32Array;
  /** Two points for each edge of the boundary. */
  walls: Float32Array;
}
