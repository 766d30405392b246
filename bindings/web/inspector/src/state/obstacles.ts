// Obstacles. They belong to the running game and not to the bake, so each new mesh gets them again.

import { computed, effect, signal } from '@preact/signals';
import type { NavMesh, Obstacle, Point } from 'navbake';

import { mesh, openings } from './project';

export interface Cylinder {
  base: Point;
  radius: number;
  height: number;
}

export const obstacles = signal<readonly Cylinder[]>([]);

effect(() => {
  void openings.value;
  obstacles.value = [];
});

const handles = new WeakMap<NavMesh, Map<Cylinder, Obstacle>>();

/** The mesh with the obstacles in it. It is a new object whenever either has changed. */
export const carved = computed(() => {
  const [current, wanted] = [mesh.value, obstacles.value];
  if (!current) return undefined;
  const placed = handles.get(current) ?? new Map<Cylinder, Obstacle>();
  handles.set(current, placed);
  for (const [cylinder, handle] of placed) {
    if (wanted.includes(cylinder)) continue;
    handle.remove();
    placed.delete(cylinder);
  }
  for (const cylinder of wanted) {
    if (!placed.has(cylinder)) placed.set(cylinder, current.addObstacle({ cylinder }));
  }
  return { mesh: current };
});

export const geometry = computed(() => carved.value?.mesh.geometry());
