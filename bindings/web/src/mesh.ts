import type { Mesh } from '../wasm/runtime.js';
import { Crowd } from './crowd.js';
import type * as types from './mesh-types.js';
import { loadedRuntime } from './module.js';
import { packPathOptions, unpackPath, type Path, type PathOptions } from './path.js';
import { packScope, toUint8Array } from './values.js';
import type { Bytes, Frame, Point, Scope, Unit, Up } from './values.js';

export interface RandomOptions extends Scope {
  /** The same seed gives the same point. The default is a new one each time. */
  seed?: number;
}

/**
 * A navigation mesh. A query that starts from a point gives `undefined` if that has no mesh within reach.
 * Bad input throws an `Error` that names the cause.
 */
export class NavMesh implements Frame {
  readonly up: Up;
  readonly unit: Unit;
  readonly origin: Point;
  /** The agent that it was baked for. */
  readonly agent: { readonly radius: number; readonly height: number; readonly climb: number };
  /** The side of a tile. An imported mesh has none. */
  readonly tileSize: number | undefined;
  /** The ground comes first. */
  readonly areas: readonly types.Area[];
  /** The settings that it was baked with, as TOML. */
  readonly settingsText: string;

  readonly #raw: Mesh;
  #hasUncutObstacles = false;

  /** @internal */
  constructor(raw: Mesh) {
    this.#raw = raw;
    const facts = raw.facts();
    this.up = facts.up;
    this.unit = facts.unit;
    this.origin = facts.origin;
    this.agent = facts.agent;
    this.tileSize = facts.tileSize;
    this.areas = facts.areas;
    this.settingsText = facts.settingsText;
  }

  /** Reads a `.nav` file. */
  static fromBytes(bytes: Bytes): NavMesh {
    return new NavMesh(loadedRuntime().from_bytes(toUint8Array(bytes)));
  }

  /** The `.nav` file, without obstacles or any other change made since it was baked. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  counts(): types.Counts {
    return this.#current().counts();
  }

  /** Other calls know a link by its position here. */
  links(): types.Link[] {
    return this.#current().links();
  }

  /** The mesh as it is now, with its obstacles cut out. */
  geometry(): types.Geometry {
    const raw = this.#current().geometry();
    const { triangles, areas, islands, polygons, tiles, edges, walls } = raw;
    raw.free();
    return { triangles, areas, islands, polygons, tiles, edges, walls };
  }

  findPath(start: Point, goal: Point, options?: PathOptions): Path {
    const packed = packPathOptions(options);
    const path = this.#current().find_path(start.x, start.y, start.z, goal.x, goal.y, goal.z, packed);
    return unpackPath(path, this.areas);
  }

  /** The path to whichever goal is cheapest to reach, with that goal's position among them. */
  findCheapest(start: Point, goals: readonly Point[], options?: PathOptions): Path & { goal?: number } {
    const packed = this.#current().find_cheapest(start, goals, packPathOptions(options));
    const goal = packed.at(-1)!;
    return { ...unpackPath(packed, this.areas), goal: goal < 0 ? undefined : goal };
  }

  /** The nearest point of the mesh. */
  snap(point: Point, scope?: Scope): types.Place | undefined {
    return this.#current().snap(point, packScope(scope));
  }

  /** The height, along the up axis, of the nearest ground straight under or over a point. */
  heightAt(point: Point, scope?: Pick<Scope, 'reach'>): number | undefined {
    return this.#current().height_at(point, packScope(scope));
  }

  /** Follows the surface straight towards `to`, whose height is ignored, as far as a wall. */
  raycast(from: Point, to: Point, scope?: Scope): types.Ray | undefined {
    return this.#current().raycast(from, to, packScope(scope));
  }

  /** Where one frame's step towards `to` ends, sliding along walls. */
  moveAlongSurface(from: Point, to: Point, scope?: Scope): Point | undefined {
    return this.#current().move_along_surface(from, to, packScope(scope));
  }

  /** The nearest wall of the connected surface, if there is one within `radius`. */
  nearestWall(centre: Point, radius = Infinity, scope?: Scope): types.NearestWall | undefined {
    return this.#current().nearest_wall(centre, radius, packScope(scope));
  }

  /** A point anywhere on the mesh, even by area. */
  randomPoint(options?: RandomOptions): Point | undefined {
    return this.#current().random_point(options?.seed ?? Math.random(), packScope(options));
  }

  /** A point that can be walked to from `centre` without leaving the circle. */
  randomPointNear(centre: Point, radius: number, options?: RandomOptions): Point | undefined {
    const seed = options?.seed ?? Math.random();
    return this.#current().random_point_near(centre, radius, seed, packScope(options));
  }

  /** Obstacles are cut from the mesh at the next query, so a tile is cut once however many have changed. */
  addObstacle(shape: types.ObstacleShape): types.Obstacle {
    const id = this.#changing().add_obstacle(shape);
    return {
      move: (moved) => this.#changing().move_obstacle(id, moved),
      remove: () => this.#changing().remove_obstacle(id),
    };
  }

  /** A message for each tile that an obstacle could not be cut from. A sound mesh has none. */
  carveErrors(): string[] {
    return this.#current().carve_errors();
  }

  setAreaCost(area: string, cost: number): void {
    this.#raw.set_area_cost(area, cost);
  }

  setAreaEnabled(area: string, enabled: boolean): void {
    this.#raw.set_area_enabled(area, enabled);
  }

  setLinkEnabled(link: number, enabled: boolean): void {
    this.#raw.set_link_enabled(position(link), enabled);
  }

  /** With no cost, it is the link's length times its area's cost. */
  setLinkCost(link: number, cost?: number): void {
    this.#raw.set_link_cost(position(link), cost);
  }

  /** Gives its position in `links()`. */
  addLink(link: types.NewLink): number {
    return this.#raw.add_link(link);
  }

  /** The other links keep their positions. */
  removeLink(link: number): void {
    this.#raw.remove_link(position(link));
  }

  /** A crowd that walks this mesh, with nobody in it. */
  createCrowd(): Crowd {
    return new Crowd(this.#raw.new_crowd(), () => this.#current());
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used again. */
  free(): void {
    this.#raw.free();
  }

  #changing(): Mesh {
    this.#hasUncutObstacles = true;
    return this.#raw;
  }

  #current(): Mesh {
    if (this.#hasUncutObstacles) this.#raw.commit();
    this.#hasUncutObstacles = false;
    return this.#raw;
  }
}

/** WebAssembly would take `undefined`, or a link's name, for link 0. */
function position(link: number): number {
  if (Number.isInteger(link) && link >= 0 && link < 2 ** 32) return link;
  throw new Error(`the mesh has no link ${link}`);
}
