// What a worker can be asked, and the messages that carry it.

import { bake, recordStages, whyAt, whyRoute } from 'navbake';
import type { Level, Point, Settings, Stage } from 'navbake';

export interface Context {
  level: Level;
  settings: Settings;
  onProgress: (done: number, total: number) => void;
}

export const jobs = {
  load: ({ level }: Context) => {
    const { up, unit, origin } = level;
    return { up, unit, origin, triangles: level.triangles() };
  },
  bake: ({ level, settings, onProgress }: Context) => {
    const { mesh, report } = bake(level, settings, { onProgress });
    const bytes = mesh.toBytes();
    mesh.free();
    return { bytes, report };
  },
  stages: ({ level, settings }: Context, stages: Stage[], region?: [Point, Point]) =>
    recordStages(level, settings, stages, region),
  whyAt: ({ level, settings }: Context, point: Point) => whyAt(level, settings, point),
  whyRoute: ({ level, settings }: Context, from: Point, to: Point) => whyRoute(level, settings, from, to),
};

export type Job = keyof typeof jobs;
export type Inputs<J extends Job> = (typeof jobs)[J] extends (context: Context, ...inputs: infer I) => unknown
  ? I
  : never;
export type Output<J extends Job> = ReturnType<(typeof jobs)[J]>;

export type Files = Readonly<Record<string, ArrayBuffer | string>>;

/** What a job works on. */
export interface Subject {
  files: Files;
  /** The settings file's name and text. */
  name: string;
  toml: string;
  /** It differs whenever the level would have to be read again. */
  levelKey: string;
}

export interface Request extends Omit<Subject, 'files'> {
  module: WebAssembly.Module;
  /** Left out if the worker has them already. */
  files?: Files;
  job: Job;
  inputs: unknown[];
  /** Becomes 1 when the job should stop. Only an isolated page can share it. */
  stop?: Int32Array;
}

export type Reply =
  | { kind: 'progress'; share: number }
  | { kind: 'done'; output: unknown }
  | { kind: 'stopped' }
  /** After a crash the module's memory cannot be trusted. */
  | { kind: 'failed' | 'crashed'; message: string };
