import { packScope, pointAt, type Point, type Scope } from './values.js';

export interface PathOptions extends Scope {
  /** `fast`, the default, is nearly the cheapest. `shortest` is exact where all ground costs the same. */
  method?: 'fast' | 'shortest';
  /** Whether a goal that cannot be reached gives a path to the nearest point that can. */
  partial?: boolean;
  /** Whether to add a point wherever the ground's slope changes. */
  followGround?: boolean;
  /** How much further than the agent's radius to keep from walls, where there is room. */
  margin?: number;
}

const STATUSES = ['complete', 'partial', 'start_off_mesh', 'goal_off_mesh', 'unreachable'] as const;

export type PathStatus = (typeof STATUSES)[number];

export interface Path {
  status: PathStatus;
  /** The ends, the corners, and a point wherever the area changes. Empty unless complete or partial. */
  points: Point[];
  /** The area of each leg. Leg `i` runs from point `i` to point `i + 1`. */
  areas: string[];
  /** The legs that take links. `link` is a position in `NavMesh.links()`. */
  links: { link: number; leg: number; reversed: boolean }[];
  length: number;
  /** Each leg's length seen from above times its area's cost, plus the costs of the links. */
  cost: number;
}

/** @internal */
export function packPathOptions(options: PathOptions | undefined): unknown {
  if (!options) return undefined;
  const { method = 'fast', partial = false, followGround = false, margin = 0 } = options;
  if (method !== 'fast' && method !== 'shortest') {
    throw new Error(`the method is ${JSON.stringify(method)}, but must be "fast" or "shortest"`);
  }
  return { scope: packScope(options), shortest: method === 'shortest', partial, followGround, margin };
}

/** @internal Reads what `pack` in `paths.rs` wrote. */
export function unpackPath(packed: Float64Array, areas: readonly { name: string }[]): Path {
  const status = STATUSES[packed[0]!]!;
  const path: Path = { status, points: [], areas: [], links: [], length: packed[1]!, cost: packed[2]! };
  const points = packed[3]!;
  const links = packed[4]!;
  let at = 5;
  for (let i = 0; i < points; i++, at += 3) path.points.push(pointAt(packed, at));
  for (let i = 1; i < points; i++, at++) path.areas.push(areas[packed[at]!]!.name);
  for (let i = 0; i < links; i++, at += 3) {
    path.links.push({ link: packed[at]!, leg: packed[at + 1]!, reversed: packed[at + 2] === 1 });
  }
  return path;
}
