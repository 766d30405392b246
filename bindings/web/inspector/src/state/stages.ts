// The bake's working, for the layers that show it. It is recorded only while one of them is on.

import { computed, effect, signal } from '@preact/signals';
import type { Point, Stage, StageGroup } from 'navbake';
import { Vector3 } from 'three';

import { messageOf } from '../format';
import { Lane } from '../worker/lane';
import { bounds, layers, surface } from './display';
import { effective } from './editing';
import { frame, level, metre, subject } from './project';

/** A level of more cells than a square with this side is recorded only round the middle of the view. */
const CELLS_ACROSS = 640;
/** That square moves in steps of this share of its side, so that most moves of the view need no new bake. */
const STRIDE = 1 / 4;

export const groups = signal<StageGroup[]>([]);
export const isRecording = signal(false);
export const recordingFailure = signal<string>();
/** The point that the view turns about, relative to the origin. */
export const viewCentre = signal(new Vector3());

const wanted = computed(() => {
  const stages: Stage[] = [];
  if (surface.value === 'voxels' || surface.value === 'regions') stages.push(surface.value);
  if (layers.barriers.value) stages.push('barriers');
  if (layers.outlines.value) stages.push('outlines');
  if (layers.rejected.value) stages.push('rejected', 'islands');
  return stages;
});

/** As text, since only a change of value should start a new recording. */
const regionKey = computed(() => {
  const [box, { up, origin }] = [bounds.value, frame.value];
  const side = CELLS_ACROSS * (effective.value.voxels?.cell_size ?? 0.2 * metre.value);
  const size = box?.getSize(new Vector3());
  if (!box || !size || size.x * size[up === 'y' ? 'z' : 'y'] <= side ** 2) return 'null';
  const centre = box.clampPoint(viewCentre.value, new Vector3());
  centre
    .divideScalar(STRIDE * side)
    .round()
    .multiplyScalar(STRIDE * side)[up] = 0;
  return JSON.stringify([-side / 2, side / 2].map((half) => centre.clone().addScalar(half).add(origin)));
});

/** The part of the level that is recorded, unless all of it is. */
export const region = computed(() =>
  wanted.value.length > 0 ? ((JSON.parse(regionKey.value) as [Point, Point] | null) ?? undefined) : undefined,
);

const lane = new Lane();
let latest = 0;

effect(() => {
  void level.value;
  groups.value = [];
});

effect(() => {
  const [own, source] = [++latest, level.value];
  isRecording.value = subject.value !== undefined && wanted.value.length > 0;
  recordingFailure.value = undefined;
  if (!subject.value || wanted.value.length === 0) {
    groups.value = [];
    return lane.cancel();
  }
  lane
    .run('stages', subject.value, wanted.value, region.value)
    // An overtaken recording that has finished anyway is still newer than what is on show.
    .then((recorded) => recorded && source === level.value && (groups.value = recorded))
    .catch((error: unknown) => {
      if (own === latest) [groups.value, recordingFailure.value] = [[], messageOf(error)];
    })
    .finally(() => own === latest && (isRecording.value = false));
});
