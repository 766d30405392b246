// Bakes, and the questions that are answered by baking.

import type { Level } from './level.js';
import { NavMesh } from './mesh.js';
import { Settings, type Change, type SettingsLike } from './settings.js';
import type { Point } from './values.js';

export interface BakeOptions {
  /** Called as each tile is finished. To cancel the bake, throw: `bake` then throws the same. */
  onProgress?: (done: number, total: number) => void;
}

/** Something doubtful in the level or the settings. */
export interface Warning {
  /** Its kind, for programs: `unmatched_pattern`, say. */
  code: string;
  message: string;
  name?: string;
  at?: Point;
}

export interface Report {
  triangles: number;
  /** Those that geometry reaches, walkable or not. */
  tiles: number;
  milliseconds: number;
  /** The names are for people, and may change. */
  stages: { name: string; milliseconds: number }[];
  /** The islands that were left out: `small_island`, `inside_solid` or `unreachable`. */
  removed: { reason: string; area: number; at: Point }[];
  warnings: Warning[];
}

export interface Bake {
  mesh: NavMesh;
  report: Report;
}

export interface Explanation {
  /** The cause, for programs: `walkable`, `radius`, `step` and the others of `navbake why`. */
  reason: string;
  /** Where the cause lies. */
  at: Point;
  message: string;
  /** Settings that together get past the cause, for `Settings.withChanges`. Often there are none. */
  changes: Change[];
  /** The smallest object whose removal opens the route. */
  object?: string;
}

/** Bakes on the calling thread. In a page, call it from a worker. */
export function bake(level: Level, settings: SettingsLike = {}, { onProgress }: BakeOptions = {}): Bake {
  const thrown: unknown[] = [];
  let report!: Report;
  const progress = (done: number, total: number) => {
    try {
      if (thrown.length === 0) onProgress?.(done, total);
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  try {
    const raw = level.raw.bake(Settings.from(settings).raw, {
      progress,
      finish: (given) => (report = given as Report),
    });
    return { mesh: new NavMesh(raw), report };
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  }
}

/** Says whether the floor at or under a point is on the mesh, and if not, what removed it. */
export function whyAt(level: Level, settings: SettingsLike, point: Point): Explanation {
  return level.raw.why_at(Settings.from(settings).raw, point);
}

/** Says what blocks a route, and what would open it. It bakes the part round the route dozens of times. */
export function whyRoute(level: Level, settings: SettingsLike, from: Point, to: Point): Explanation {
  return level.raw.why_route(Settings.from(settings).raw, from, to);
}
