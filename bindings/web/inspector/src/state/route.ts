// The start and the goal, and the path between them.

import { computed, effect, signal } from '@preact/signals';
import type { PathOptions, Point } from 'navbake';

import { carved } from './obstacles';
import { openings } from './project';

/** A search is shorter than a browser's clock can tell, so it is repeated for this long. */
const TIMING_MILLISECONDS = 1;
/** The best of so many is shown, since the browser may be compiling or drawing during one. */
const TIMINGS = 4;

export const route = signal<{ start?: Point; goal?: Point }>({});
export const method = signal<NonNullable<PathOptions['method']>>('fast');

effect(() => {
  void openings.value;
  route.value = {};
});

export const found = computed(() => {
  const [mesh, { start, goal }] = [carved.value?.mesh, route.value];
  if (!mesh || !start || !goal) return undefined;
  const options = { method: method.value, partial: true };
  const path = mesh.findPath(start, goal, options);
  const draped = mesh.findPath(start, goal, { ...options, followGround: true });
  const times = Array.from({ length: TIMINGS }, () => meanTime(() => mesh.findPath(start, goal, options)));
  return { path, draped, milliseconds: Math.min(...times) };
});

function meanTime(work: () => unknown): number {
  const began = performance.now();
  for (let runs = 1; ; runs++) {
    work();
    const spent = performance.now() - began;
    if (spent >= TIMING_MILLISECONDS) return spent / runs;
  }
}
