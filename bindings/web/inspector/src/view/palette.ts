// The colours that the view and its legend share.

import { Color } from 'three';

export const COLOURS = {
  source: 0xaab0b8,
  backFace: 0xb5655f,
  edge: 0x10202a,
  tile: 0xffffff,
  link: 0xb980ff,
  path: 0xff7a1a,
  fault: 0xff5264,
  obstacle: 0xf0a04b,
  moving: 0xffffff,
  arrived: 0x3d7bff,
  voxel: 0x7fcfb4,
  outline: 0x1546ff,
};

/** Why ground has no mesh. */
export const REASONS = new Map([
  ['radius', 0xf5a623],
  ['slope', 0xf0435a],
  ['headroom', 0x3d7bff],
  ['blocked_area', 0xb05cf0],
  ['small_island', 0xf7e96b],
  ['inside_solid', 0x8a5a3c],
  ['unreachable', 0xff8fd0],
]);

export const BARRIERS = new Map([
  ['wall', 0xe0192d],
  ['ledge', 0xff7a1a],
  ['step', 0x8e3fd6],
  ['border', 0x00d5ff],
]);

const HEIGHT_RAMP = [0x4460d8, 0x2fb6c8, 0x6fd06a, 0xf3d34a, 0xf2683c];

/** One of an endless series. Turning by the golden angle keeps any few in a row well apart. */
export function series(index: number): Color {
  return new Color().setHSL((0.42 + index * 0.381966) % 1, 0.6, 0.52 + 0.07 * (index % 3), 'srgb');
}

/** The colour of a height, from 0 for the lowest to 1 for the highest. */
export function ramp(share: number): Color {
  const place = Math.min(Math.max(share || 0, 0), 1) * (HEIGHT_RAMP.length - 1);
  return new Color(HEIGHT_RAMP[Math.floor(place)]).lerp(new Color(HEIGHT_RAMP[Math.ceil(place)]), place % 1);
}

export function css(colour: Color | number): string {
  return new Color(colour).getStyle();
}
