// What is drawn: the layers, and the slice of heights.

import { computed, effect, signal } from '@preact/signals';
import { Box3 } from 'three';

import { geometry } from './obstacles';
import { frame, level, mesh, metre } from './project';
import { findStoreys } from './storeys';

/** These cover the same ground, so one is shown at a time. They are in the order of the bake. */
export const SURFACES = ['voxels', 'regions', 'polygons', 'heights', 'islands', 'storeys', 'none'] as const;
export type Surface = (typeof SURFACES)[number];

export const surface = signal<Surface>('polygons');

export const layers = {
  source: signal(true),
  backFaces: signal(false),
  rejected: signal(false),
  barriers: signal(false),
  outlines: signal(false),
  tiles: signal(false),
  links: signal(true),
  volumes: signal(true),
};

/** Read once for each mesh, since an obstacle should move neither the storeys nor the camera. */
const meshTriangles = computed(() => mesh.value && geometry.peek()?.triangles);

/** The box round all that is open, in the level's axes and relative to its origin. */
export const bounds = computed(() => {
  const triangles = level.value?.triangles ?? meshTriangles.value;
  return triangles?.length ? new Box3().setFromArray(triangles) : undefined;
});

/** The least and the greatest height of all that is open. Heights here count from the origin. */
export const heights = computed((): [number, number] => {
  const [box, { up }] = [bounds.value, frame.value];
  return box ? [box.min[up], box.max[up]] : [0, 0];
});

export const agentHeight = computed(() => mesh.value?.agent.height ?? 1.8 * metre.value);

export const storeys = computed(() =>
  meshTriangles.value ? findStoreys(meshTriangles.value, frame.value.up, agentHeight.value) : [],
);

/** Only what lies between these heights is drawn, or can be clicked. */
export const slice = signal({ bottom: -Infinity, top: Infinity });

effect(() => {
  void bounds.value;
  showStorey(undefined);
});

/** The slice that shows a storey, with what leads down to it and without its ceiling. */
export function sliceOf(storey: number | undefined): { bottom: number; top: number } {
  const floor = storey === undefined ? undefined : storeys.value[storey];
  if (floor === undefined) return { bottom: -Infinity, top: Infinity };
  return {
    bottom: storey === 0 ? -Infinity : floor - agentHeight.value / 2,
    top: floor + 0.9 * agentHeight.value,
  };
}

export function showStorey(storey: number | undefined): void {
  slice.value = sliceOf(storey);
}

/** Moves the top of the slice to the next storey up or down. */
export function stepSlice(direction: 1 | -1): void {
  const tops = [...storeys.value.map((_, storey) => sliceOf(storey).top), Infinity];
  const { top } = slice.value;
  const next = direction > 0 ? tops.find((it) => it > top) : tops.findLast((it) => it < top);
  slice.value = { bottom: -Infinity, top: next ?? top };
}
