// Answers from `why`: for a route that has no path, and for a place that was clicked.

import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Explanation, Point } from 'navbake';

import { messageOf } from '../format';
import { Lane } from '../worker/lane';
import { activity, bakeFailure, openings, subject } from './project';
import { found, route } from './route';

export type Answer =
  { kind: 'pending' } | { kind: 'failed'; message: string } | { kind: 'given'; explanation: Explanation };

export const place = signal<Point>();

effect(() => {
  void openings.value;
  place.value = undefined;
});

const hasNoPath = computed(() =>
  found.value ? found.value.path.status !== 'complete' : !!bakeFailure.value,
);

export const routeAnswer = answers((lane) => {
  const { start, goal } = route.value;
  if (!subject.value || !start || !goal || !hasNoPath.value) return undefined;
  // The mesh on show is about to be replaced, and its bake needs the processor more.
  return activity.value ? Promise.resolve(undefined) : lane.run('whyRoute', subject.value, start, goal);
});

export const placeAnswer = answers((lane) => {
  return subject.value && place.value ? lane.run('whyAt', subject.value, place.value) : undefined;
});

/** Asks again, in a worker of its own, whenever a signal changes that `ask` has read. */
function answers(
  ask: (lane: Lane) => Promise<Explanation | undefined> | undefined,
): ReadonlySignal<Answer | undefined> {
  const [lane, answer] = [new Lane(), signal<Answer>()];
  effect(() => {
    let isCurrent = true;
    const asked = ask(lane);
    answer.value = asked && { kind: 'pending' };
    asked?.then(
      (explanation) => isCurrent && explanation && (answer.value = { kind: 'given', explanation }),
      (error: unknown) => isCurrent && (answer.value = { kind: 'failed', message: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
      lane.cancel();
    };
  });
  return answer;
}
