// Numbers, points and failures as people read them.

import type { Point, Unit } from 'navbake';

const METRES: Record<Unit, number> = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };

/** One metre, in a unit. */
export function metreIn(unit: Unit): number {
  return 1 / METRES[unit];
}

export function amount(value: number, decimals = 2): string {
  return value.toLocaleString('en', { maximumFractionDigits: decimals });
}

export function count(number: number, noun: string): string {
  return `${amount(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${amount(milliseconds / 1000)} s`;
  if (milliseconds >= 1) return `${amount(milliseconds, milliseconds < 10 ? 1 : 0)} ms`;
  return `${amount(milliseconds * 1000, milliseconds < 0.01 ? 1 : 0)} µs`;
}

/** To two decimals, as one would type it. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}

export function spellPoint({ x, y, z }: Point): string {
  return [x, y, z].map(rounded).join(', ');
}

/** Three numbers, parted by commas or spaces, with or without the brackets of a settings file. */
export function parsePoint(text: string): Point | undefined {
  const words = text.split(/[\s,[\]]+/).filter(Boolean);
  const [x = NaN, y = NaN, z = NaN] = words.map(Number);
  return words.length === 3 && [x, y, z].every(Number.isFinite) ? { x, y, z } : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
