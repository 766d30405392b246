import type * as wasm from '../wasm/runtime.js';
import { packScope, pointAt, type Point, type Scope } from './values.js';

/** What differs from the agent that the mesh was baked for. `reach` is that of its goals. */
export interface AgentOptions extends Scope {
  radius?: number;
  height?: number;
  /** The default is 3.5 m/s. */
  speed?: number;
  /** The default is 14 m/s². */
  acceleration?: number;
  /** Whether it waits at each link for `finishLink`, while the game animates it. */
  waitsAtLinks?: boolean;
  /** From 0 to 255. The higher of two goes first. */
  priority?: number;
  /** The groups that it is in, one bit for each. */
  groups?: number;
  /** The groups that it ignores. */
  ignores?: number;
  /** If false, the others do all the avoiding. */
  avoids?: boolean;
  /** Whether it refuses to make room while it stands. */
  holdsPosition?: boolean;
  /** It has arrived this far from its goal. */
  arrivalRadius?: number;
  /** How much further it keeps from walls and corners, where there is room. */
  cornerMargin?: number;
}

const STATES = [
  'idle',
  'planning',
  'moving',
  'crossing',
  'arrived',
  'blocked',
  'stranded',
  'driven',
] as const;

/** A `blocked` agent is as near as it can get, and a `stranded` one has lost the ground under it. */
export type AgentState = (typeof STATES)[number];

/** The columns of `rows` in `crowd.rs`. */
const ROW = { position: 0, velocity: 3, state: 6, remaining: 7, link: 8, length: 9 };

/** @internal What a crowd shares with its agents. */
class Shared {
  readonly agents = new Set<Agent>();
  #rows: Float64Array | undefined;

  constructor(
    readonly raw: wasm.Crowd,
    readonly mesh: () => wasm.Mesh,
  ) {}

  /** Read once after each change, however many agents are looked at. */
  rows(): Float64Array {
    return (this.#rows ??= this.raw.rows(this.mesh()));
  }

  changing(): wasm.Crowd {
    this.#rows = undefined;
    return this.raw;
  }
}

/** Agents that walk to their goals and avoid each other. `NavMesh.createCrowd` makes one. */
export class Crowd {
  readonly #shared: Shared;

  /** @internal */
  constructor(raw: wasm.Crowd, mesh: () => wasm.Mesh) {
    this.#shared = new Shared(raw, mesh);
  }

  get agents(): ReadonlySet<Agent> {
    return this.#shared.agents;
  }

  /** Adds an agent with no goal, on the nearest ground within 1 m. */
  add(at: Point, options: AgentOptions = {}): Agent {
    const shared = this.#shared;
    const agent = new Agent(shared, shared.changing().add(shared.mesh(), at, packOptions(options)));
    shared.agents.add(agent);
    return agent;
  }

  /** Lets time pass: a second at most. */
  step(seconds: number): void {
    this.#shared.changing().step(this.#shared.mesh(), seconds);
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used again. */
  free(): void {
    this.#shared.raw.free();
  }
}

export class Agent {
  readonly #crowd: Shared;
  readonly #id: bigint;
  readonly #row: number;

  /** @internal */
  constructor(crowd: Shared, id: bigint) {
    this.#crowd = crowd;
    this.#id = id;
    this.#row = crowd.raw.row_of(id) * ROW.length;
  }

  /** Where its feet are. */
  get position(): Point {
    return pointAt(this.#rows(), this.#row + ROW.position);
  }

  get velocity(): Point {
    return pointAt(this.#rows(), this.#row + ROW.velocity);
  }

  get state(): AgentState {
    return STATES[this.#rows()[this.#row + ROW.state]!]!;
  }

  /** How far it is from the end of its path, once it has one. */
  get remainingDistance(): number | undefined {
    return this.#optional(ROW.remaining);
  }

  /** The position in `NavMesh.links()` of the link that it is crossing. */
  get link(): number | undefined {
    return this.#optional(ROW.link);
  }

  /** To chase something, call this every frame: a small move needs no new search. */
  setGoal(goal: Point): void {
    this.#crowd.changing().set_goal(this.#crowd.mesh(), this.#id, goal);
  }

  /** Drives it from now on, in place of any goal. It slides along walls and other agents. */
  setVelocity(velocity: Point): void {
    this.#crowd.changing().set_velocity(this.#id, velocity);
  }

  stop(): void {
    this.#crowd.changing().stop(this.#id);
  }

  teleport(point: Point): void {
    this.#crowd.changing().teleport(this.#crowd.mesh(), this.#id, point);
  }

  /** Replaces all of its options. */
  setOptions(options: AgentOptions): void {
    this.#crowd.changing().set_options(this.#crowd.mesh(), this.#id, packOptions(options));
  }

  /** Puts it at the far end of the link that it is on. */
  finishLink(): void {
    this.#crowd.changing().finish_link(this.#id);
  }

  remove(): void {
    this.#crowd.changing().remove(this.#id);
    this.#crowd.agents.delete(this);
  }

  #rows(): Float64Array {
    if (!this.#crowd.agents.has(this)) throw new Error('the agent has been removed from the crowd');
    return this.#crowd.rows();
  }

  #optional(column: number): number | undefined {
    const value = this.#rows()[this.#row + column];
    return Number.isNaN(value) ? undefined : value;
  }
}

function packOptions(options: AgentOptions): unknown {
  return { ...options, scope: packScope(options) };
}
