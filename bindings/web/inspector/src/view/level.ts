// The level's own triangles. They are not drawn from behind unless asked for, so one looks into rooms from outside.

import { computed, effect } from '@preact/signals';
import { BackSide, Mesh, type Object3D } from 'three';

import { layers } from '../state/display';
import { level, settings } from '../state/project';
import { layer, RANK, surfaceMaterial, triangles } from './drawing';
import { COLOURS } from './palette';
import { redraw } from './viewport';

const front = surfaceMaterial(RANK.level, { color: COLOURS.source });
const back = surfaceMaterial(RANK.level, { side: BackSide });

const isTwoSided = computed(() => settings.value?.table.two_sided ?? false);

export const source = layer(() => {
  const faces = level.value && triangles(level.value.triangles, front);
  return faces && [faces, new Mesh(faces.geometry, back)];
});

effect(() => {
  front.visible = layers.source.value;
  back.visible = layers.source.value && (layers.backFaces.value || isTwoSided.value);
  back.color.set(isTwoSided.value ? COLOURS.source : COLOURS.backFace);
  redraw();
});

/** The sides of the level that are on show. */
export function seenSides(): Object3D[] {
  return source.children.filter((_, side) => [front, back][side]?.visible);
}
