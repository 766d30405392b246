// The plain values that every part of the package shares.

/** A point in the coordinates of the level's files, or a direction. A three.js `Vector3` is one. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export type Up = 'y' | 'z';
export type Unit = 'm' | 'cm' | 'mm' | 'in' | 'ft';

/** A level's axes and unit. Arrays of 32-bit floats count from `origin`, and everything else from zero. */
export interface Frame {
  readonly up: Up;
  readonly unit: Unit;
  readonly origin: Point;
}

/** A file's content. */
export type Bytes = Uint8Array | ArrayBuffer;

/** Which ground a query may use, and at what cost. */
export interface Scope {
  /** Costs by area name, in place of the mesh's own. */
  costs?: Readonly<Record<string, number>>;
  /** The names of areas to keep out of. */
  exclude?: readonly string[];
  /** How far a point may be from the mesh. The default is 1 m each way. */
  reach?: number | { across: number; below: number; above: number };
}

/** @internal The form that the module reads. */
export function packScope(scope: Scope | undefined): unknown {
  if (!scope) return undefined;
  const { costs = {}, exclude = [], reach } = scope;
  const reaches =
    typeof reach === 'object' ? [reach.across, reach.below, reach.above] : [reach, reach, reach];
  return { costs: Object.entries(costs), exclude, reach: reach === undefined ? undefined : reaches };
}

/** @internal */
export function toUint8Array(bytes: Bytes): Uint8Array {
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

/** @internal The three numbers from `at` on. */
export function pointAt(numbers: Float64Array, at: number): Point {
  return { x: numbers[at]!, y: numbers[at + 1]!, z: numbers[at + 2]! };
}
