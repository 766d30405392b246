// What a click on the level does.

import { computed, effect, signal } from '@preact/signals';
import type { Point, Settings, Triple, VolumeTable } from 'navbake';

import { rounded } from '../format';
import { send, spawn, walkers } from './crowd';
import { areaKey, edit } from './editing';
import { carved, obstacles, type Cylinder } from './obstacles';
import { attempt, frame, metre, openings, project } from './project';
import { route } from './route';
import { place } from './why';

export const TOOLS = ['path', 'why', 'link', 'volume', 'obstacle', 'crowd'] as const;
export type Tool = (typeof TOOLS)[number];

/** The area that volumes get unless another is chosen. It is made when first needed, and is not walkable. */
export const BLOCKED = 'blocked';
/** How far a volume reaches below and above the points that were clicked, in metres. */
const VOLUME_REACH = { below: 0.5, above: 1 };
/** In metres. */
const OBSTACLE_HEIGHT = 1.5;

export const tool = signal<Tool>('path');
/** The first of the two clicks that make a link or a volume. */
export const anchor = signal<Point>();

export const options = {
  isOneWay: signal(false),
  volumeArea: signal(BLOCKED),
  volumeShape: signal<'box' | 'cylinder'>('box'),
  /** In metres. */
  obstacleRadius: signal(0.6),
  crowdSize: signal(25),
  crowdAction: signal<'spawn' | 'send'>('spawn'),
};

effect(() => {
  void [tool.value, openings.value];
  anchor.value = undefined;
});

effect(() => {
  void openings.value;
  options.volumeArea.value = BLOCKED;
});

const hasCrowd = computed(() => walkers.value.length > 0);
effect(() => {
  options.crowdAction.value = hasCrowd.value ? 'send' : 'spawn';
});

/** What the next click will do. */
export const prompt = computed(() => {
  const isBox = options.volumeShape.value === 'box';
  switch (tool.value) {
    case 'path':
      if (route.value.goal) return 'Click a new start, or Shift-click a goal.';
      return route.value.start ? 'Click the goal.' : 'Click the start.';
    case 'why':
      return 'Click any floor, to learn why it has mesh or none.';
    case 'link':
      return anchor.value ? 'Click where the link ends.' : 'Click where the link starts.';
    case 'volume':
      if (anchor.value) return isBox ? 'Click the opposite corner.' : 'Click the rim.';
      return isBox ? 'Click one corner.' : 'Click the centre.';
    case 'obstacle':
      return 'Click to place an obstacle, or on one to remove it. They are not baked in.';
    case 'crowd':
      return options.crowdAction.value === 'spawn' ? 'Click to spawn agents.' : 'Click where they should go.';
  }
});

export function useToolAt(point: Point, withShift = false): Promise<void> {
  return attempt(() => {
    // The mesh refuses a point that is out of range now, rather than in the middle of drawing.
    carved.value?.mesh.snap(point);
    const { start, goal } = route.value;
    switch (tool.value) {
      case 'path':
        return (route.value = start && (!goal || withShift) ? { start, goal: point } : { start: point });
      case 'why':
        return (place.value = point);
      case 'link':
        return onSecondClick(point, withLink);
      case 'volume':
        return onSecondClick(point, withVolume);
      case 'obstacle':
        return toggleObstacle(point);
      case 'crowd':
        return options.crowdAction.value === 'spawn' ? spawn(point, options.crowdSize.value) : send(point);
    }
  });
}

/** Drops whatever the tool has begun, or else what it shows. */
export function clearTool(): void {
  if (anchor.value) anchor.value = undefined;
  else if (tool.value === 'path') route.value = {};
  else if (tool.value === 'why') place.value = undefined;
}

async function onSecondClick(point: Point, add: (settings: Settings, a: Point, b: Point) => Settings) {
  const first = anchor.value;
  anchor.value = first ? undefined : point;
  if (first) await edit((settings) => add(settings, first, point));
}

function withLink(settings: Settings, from: Point, to: Point): Settings {
  const links = settings.table.links ?? [];
  let number = links.length + 1;
  while (links.some(({ name }) => name === `link ${number}`)) number++;
  const link = { name: `link ${number}`, from: triple(from), to: triple(to), profiles: ownProfiles() };
  return settings.withEntry('links', { ...link, one_way: options.isOneWay.value || undefined });
}

function withVolume(settings: Settings, one: Point, other: Point): Settings {
  const [{ up }, area] = [frame.value, options.volumeArea.value];
  const bottom = Math.min(one[up], other[up]) - VOLUME_REACH.below * metre.value;
  const top = Math.max(one[up], other[up]) + VOLUME_REACH.above * metre.value;
  const corner = (pick: typeof Math.min, height: number) =>
    triple({ x: pick(one.x, other.x), y: pick(one.y, other.y), z: pick(one.z, other.z), [up]: height });
  const volume: VolumeTable = { area, profiles: ownProfiles() };
  if (options.volumeShape.value === 'box') {
    volume.box = { min: corner(Math.min, bottom), max: corner(Math.max, top) };
  } else {
    const [radius, height] = [rounded(distanceInPlan(one, other)), rounded(top - bottom)];
    volume.cylinder = { base: triple({ ...one, [up]: bottom }), radius, height };
  }
  const isNew = area === BLOCKED && !settings.table.areas?.[BLOCKED];
  return (isNew ? settings.with(`${areaKey(area)}.walkable`, false) : settings).withEntry('volumes', volume);
}

function toggleObstacle(point: Point): void {
  // A click on an obstacle's side lands on its surface, give or take rounding.
  const [{ up }, slack] = [frame.value, 0.05 * metre.value];
  const holds = ({ base, radius, height }: Cylinder) =>
    distanceInPlan(base, point) <= radius + slack &&
    Math.abs(point[up] - base[up] - height / 2) <= height / 2 + slack;
  const hit = obstacles.value.findLast(holds);
  const [radius, height] = [options.obstacleRadius.value * metre.value, OBSTACLE_HEIGHT * metre.value];
  obstacles.value = hit
    ? obstacles.value.filter((obstacle) => obstacle !== hit)
    : [...obstacles.value, { base: point, radius, height }];
}

/** What is placed while a profile is shown is for that profile alone. */
function ownProfiles(): string[] | undefined {
  const profile = project.value?.profile;
  return profile === undefined ? undefined : [profile];
}

function distanceInPlan(one: Point, other: Point): number {
  const across = frame.value.up === 'y' ? 'z' : 'y';
  return Math.hypot(one.x - other.x, one[across] - other[across]);
}

function triple({ x, y, z }: Point): Triple {
  return [rounded(x), rounded(y), rounded(z)];
}
