// What each stage of a bake made, to draw.

import type { Level } from './level.js';
import { Settings, type SettingsLike } from './settings.js';
import type { Point } from './values.js';

/** In the order of the bake. `docs/stages.md` has a picture of each. */
export type Stage =
  'ground' | 'barriers' | 'voxels' | 'regions' | 'outlines' | 'rejected' | 'polygons' | 'heights' | 'islands';

/** Things of one kind that a stage made. Points are three numbers each, relative to the level's origin. */
export interface StageGroup {
  stage: Stage;
  /** What they are, such as the reason why cells were rejected. Labels are for people, and may change. */
  label: string;
  /** Three points for each triangle. */
  triangles: Float32Array;
  /** Two points for each line. */
  lines: Float32Array;
}

/** Bakes, and gives what some stages made. `region` is two opposite corners, and a large level needs one. */
export function recordStages(
  level: Level,
  settings: SettingsLike,
  stages: readonly Stage[],
  region?: readonly [Point, Point],
): StageGroup[] {
  return level.raw.stages(Settings.from(settings).raw, [...stages], region).map((raw) => {
    const { stage, label, triangles, lines } = raw;
    raw.free();
    return { stage: stage as Stage, label, triangles, lines };
  });
}
