import type * as wasm from '../wasm/baker.js';
import { baker, withFiles, type Files } from './baker-module.js';
import type { SettingsTable } from './settings-table.js';
import { Settings, type SettingsLike } from './settings.js';
import type { Bytes, Frame, Point, Unit, Up } from './values.js';

/** Triangles. A floor is anticlockwise seen from above. */
export interface MeshData {
  /** x, y and z of each vertex. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, the vertices are taken three at a time. */
  indices?: ArrayLike<number>;
  /** The names by which settings give it an area, or ignore it. */
  object?: string;
  material?: string;
}

/** The triangles to bake. */
export class Level implements Frame {
  readonly up: Up;
  readonly unit: Unit;
  readonly origin: Point;
  /** @internal */
  readonly raw: wasm.Level;

  private constructor(raw: wasm.Level) {
    this.raw = raw;
    ({ up: this.up, unit: this.unit, origin: this.origin } = raw.frame());
  }

  /** A level to add meshes to: by default in metres, with +Y up. */
  static empty({ up = 'y', unit = 'm', origin = { x: 0, y: 0, z: 0 } }: Partial<Frame> = {}): Level {
    return new Level(baker().Level.empty(up, unit, origin));
  }

  /** Reads an OBJ, glTF, GLB, STL or PLY file. The ending of `name` gives its format. */
  static fromBytes(
    name: string,
    content: Bytes | string,
    frame: Pick<SettingsTable, 'up' | 'unit' | 'origin' | 'flip'> = {},
  ): Level {
    return Level.load({ ...frame, levels: [name] }, { [name]: content });
  }

  /** Reads the `levels` of some settings. `files` holds them, and any buffers that a glTF file names. */
  static load(settings: SettingsLike, files: Files): Level {
    return new Level(withFiles(files, (raw) => baker().Level.load(Settings.from(settings).raw, raw)));
  }

  get triangleCount(): number {
    return this.raw.triangle_count();
  }

  /** Nine numbers for each triangle, relative to the origin. */
  triangles(): Float32Array {
    return this.raw.triangles();
  }

  addMesh({ positions, indices, object = '', material = '' }: MeshData): this {
    const corners = indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
    this.raw.add_mesh(object, material, new Float64Array(positions), new Uint32Array(corners));
    return this;
  }

  /** Gives a point a name that settings can use. */
  addMarker(name: string, point: Point): this {
    this.raw.add_marker(name, point);
    return this;
  }

  /** Removes the object or marker with this name, and says whether there was one. */
  removeObject(name: string): boolean {
    return this.raw.remove_object(name);
  }

  /** Gives its memory back now, rather than when it is collected. It cannot be used again. */
  free(): void {
    this.raw.free();
  }
}
