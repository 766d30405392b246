// Clicks and keys.

import type { Point } from 'navbake';

import { stepSlice } from '../state/display';
import { undo } from '../state/editing';
import { refusal } from '../state/project';
import { clearTool, tool, TOOLS, useToolAt } from '../state/tools';
import { seenSides, source } from './level';
import { meshSurface } from './mesh';
import { obstacleSolids } from './overlays';
import { canvas, pick, showAll, zoom } from './viewport';

/** A pointer that has moved further than this, in pixels, has turned the view and not clicked. */
const CLICK_SLOP = 4;
const ZOOM_STEP = 1.25;

const SHORTCUTS: Record<string, () => void> = {
  ...Object.fromEntries(TOOLS.map((name, index) => [index + 1, () => (tool.value = name)])),
  f: () => showAll(),
  t: () => showAll('top'),
  '+': () => zoom(ZOOM_STEP),
  '=': () => zoom(ZOOM_STEP),
  '-': () => zoom(1 / ZOOM_STEP),
  '[': () => stepSlice(-1),
  ']': () => stepSlice(1),
  escape: () => (refusal.value ? (refusal.value = undefined) : clearTool()),
};

export function listen(): void {
  let pressed = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', ({ x, y }) => (pressed = { x, y }));
  canvas.addEventListener('click', ({ x, y, offsetX, offsetY, shiftKey }) => {
    if (Math.hypot(x - pressed.x, y - pressed.y) <= CLICK_SLOP) act(offsetX, offsetY, shiftKey);
  });
  canvas.addEventListener('keydown', ({ key, shiftKey }) => {
    if (key === 'Enter') act(canvas.clientWidth / 2, canvas.clientHeight / 2, shiftKey);
  });
  addEventListener('keydown', onKey);
}

function onKey(event: KeyboardEvent): void {
  const typing = 'textarea, select, dialog *, input:is([type=text], [type=number])';
  if (event.target instanceof Element && event.target.matches(typing)) return;
  const key = event.key.toLowerCase();
  // Some keyboards need AltGr for brackets, which reads as Control and Alt.
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  if (!isCommand) SHORTCUTS[key]?.();
  else if (key === 'z' && !event.shiftKey) void undo();
}

function act(x: number, y: number, withShift: boolean): void {
  const point = pointAt(x, y);
  if (point) void useToolAt(point, withShift);
}

/** What is on show there or, failing that, any face of the level: a floor that looks down is not drawn. */
function pointAt(x: number, y: number): Point | undefined {
  const solids = tool.value === 'obstacle' ? [obstacleSolids] : [];
  const seen = [...seenSides(), ...meshSurface.children.slice(0, 1), ...solids];
  return pick(x, y, seen) ?? pick(x, y, [source]);
}
