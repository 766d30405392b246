// A crowd, which moves on to each new mesh, and is stepped only while someone in it is on the way.

import { effect, signal } from '@preact/signals';
import type { AgentState, Crowd, Point } from 'navbake';

import { carved } from './obstacles';
import { mesh, metre, openings } from './project';

export const MOST_AGENTS = 2000;
/** Longer steps would make agents jump, so on a slow machine time slows down instead. */
const LONGEST_STEP_SECONDS = 1 / 30;
const MOST_STEPS_IN_FRAME = 6;
/** Slower than this, in metres a second, an agent counts as standing. */
const STANDING = 0.01;

export interface Walker {
  position: Point;
  velocity: Point;
  state: AgentState;
}

export const walkers = signal<readonly Walker[]>([]);
export const crowdGoal = signal<Point>();

let crowd: Crowd | undefined;
let lastFrame: number | undefined;

effect(() => {
  void openings.value;
  clearCrowd();
});

effect(() => {
  crowd?.free();
  crowd = mesh.value?.createCrowd();
  if (!crowd) return;
  for (const { position } of walkers.peek()) {
    if (mesh.peek()?.snap(position)) crowd.add(position);
  }
  send(crowdGoal.peek());
});

// An obstacle that comes or goes may push agents aside, or open their way.
effect(() => void (carved.value && wake()));

export function spawn(centre: Point, number: number): void {
  const ground = carved.value?.mesh;
  if (!crowd || !ground?.snap(centre)) throw new Error('there is no mesh there for a crowd to stand on');
  if (crowd.agents.size + number > MOST_AGENTS)
    throw new Error(`a crowd here has at most ${MOST_AGENTS} agents`);
  // A circle in which they cover about a quarter of the ground.
  const radius = 2 * Math.sqrt(number) * Math.max(ground.agent.radius, 0.1 * metre.value);
  for (let added = 0; added < number; added++) {
    crowd.add(ground.randomPointNear(centre, radius, { seed: crowd.agents.size }) ?? centre);
  }
  send(crowdGoal.value);
}

export function send(goal: Point | undefined): void {
  crowdGoal.value = goal;
  if (goal) crowd?.agents.forEach((agent) => agent.setGoal(goal));
  publish();
  wake();
}

export function clearCrowd(): void {
  crowd?.agents.forEach((agent) => agent.remove());
  crowdGoal.value = undefined;
  walkers.value = [];
}

function publish(): void {
  walkers.value = Array.from(crowd?.agents ?? [], ({ position, velocity, state }) => ({
    position,
    velocity,
    state,
  }));
}

function wake(): void {
  if (lastFrame !== undefined || !crowd?.agents.size) return;
  lastFrame = performance.now();
  requestAnimationFrame(advance);
}

function advance(): void {
  const seconds = (performance.now() - (lastFrame ?? 0)) / 1000;
  lastFrame = undefined;
  if (!crowd) return;
  const steps = Math.min(Math.ceil(seconds / LONGEST_STEP_SECONDS), MOST_STEPS_IN_FRAME);
  for (let step = 0; step < steps; step++) crowd.step(Math.min(seconds / steps, LONGEST_STEP_SECONDS));
  publish();
  if (walkers.value.some(isBusy)) wake();
}

function isBusy({ state, velocity: { x, y, z } }: Walker): boolean {
  return ['planning', 'moving', 'crossing'].includes(state) || Math.hypot(x, y, z) > STANDING * metre.value;
}
