// What is open: the files, their settings and their level, and the mesh that comes of those.

import { batch, computed, signal } from '@preact/signals';
import { NavMesh, type Frame, type Report, type Settings } from 'navbake';

import { messageOf, metreIn } from '../format';
import type { Files, Output, Subject } from '../worker/jobs';
import { Lane } from '../worker/lane';

export interface Draft {
  files: Files;
  /** The settings file's name. */
  name: string;
  settings: Settings;
  /** The profile that is shown, if it is not the main agent. */
  profile?: string;
}

export interface Project extends Draft {
  /** There is none if only a `.nav` was opened. */
  level?: Output<'load'>;
}

export const project = signal<Project>();
export const mesh = signal<NavMesh>();
/** That of `mesh`, unless it was opened rather than baked. */
export const report = signal<Report>();
/** Counts up when other files are opened, to tell that points in the old level mean nothing now. */
export const openings = signal(0);

export const activity = signal<'reading' | 'baking'>();
/** How far the running bake has come, from 0 to 1. */
export const progress = signal(0);
/** Why the settings give no mesh. */
export const bakeFailure = signal<string>();
/** Why the last thing that the user did was refused. */
export const refusal = signal<string>();

export const level = computed(() => project.value?.level);
/** The settings of the agent that is shown. */
export const settings = computed(() => project.value && settingsOf(project.value));
/** What workers need to know, if there is a level to work on. */
export const subject = computed(() => (project.value?.level ? subjectOf(project.value) : undefined));
export const frame = computed(
  (): Frame => level.value ?? mesh.value ?? { up: 'y', unit: 'm', origin: { x: 0, y: 0, z: 0 } },
);
/** One metre, in the level's unit. */
export const metre = computed(() => metreIn(frame.value.unit));

const lane = new Lane((share) => (progress.value = share));
/** The number of the latest change, which alone may end the activity. */
let latest = 0;

/** Runs something that the user asked for, and shows why if it is refused. */
export async function attempt(action: () => unknown): Promise<void> {
  refusal.value = undefined;
  try {
    await action();
  } catch (error) {
    refusal.value = messageOf(error);
  }
}

/**
 * Makes a draft the project, and bakes it unless it comes with a mesh.
 * If its level cannot be read, this throws and the project stays as it was.
 */
export async function adopt(draft: Draft, stored?: NavMesh): Promise<void> {
  const [wanted, before] = [subjectOf(draft), project.value];
  let source = before?.level;
  if (wanted.levelKey !== subject.value?.levelKey) {
    source = await read(wanted);
    if (!source) return;
  }
  batch(() => {
    if (source !== before?.level || stored) show(stored);
    if (draft.files !== before?.files || stored) openings.value++;
    project.value = { ...draft, level: source };
    if (stored) interrupt();
    else void rebake(wanted);
  });
}

/** Shows a mesh that has no level. */
export function adoptMesh(draft: Draft, stored: NavMesh): void {
  batch(() => {
    interrupt();
    show(stored);
    openings.value++;
    project.value = draft;
  });
}

async function read(wanted: Subject): Promise<Output<'load'> | undefined> {
  const [own, wasBaking] = [++latest, activity.value !== undefined];
  activity.value = 'reading';
  try {
    const source = await lane.run('load', wanted);
    return own === latest ? source : undefined;
  } catch (error) {
    if (own !== latest) return undefined;
    // The old project stays, and reading may have cancelled its bake.
    if (wasBaking && subject.value) void rebake(subject.value);
    else activity.value = undefined;
    throw error;
  }
}

async function rebake(wanted: Subject): Promise<void> {
  const own = ++latest;
  activity.value = 'baking';
  progress.value = 0;
  try {
    const baked = await lane.run('bake', wanted);
    // An overtaken bake that has finished anyway is still newer than what is on show.
    const isOfUse =
      own === latest || (activity.value === 'baking' && wanted.levelKey === subject.value?.levelKey);
    if (baked && isOfUse) show(NavMesh.fromBytes(baked.bytes), baked.report);
  } catch (error) {
    if (own === latest) show(undefined, undefined, messageOf(error));
  }
  if (own === latest) activity.value = undefined;
}

function interrupt(): void {
  latest++;
  lane.cancel();
  activity.value = undefined;
}

function show(newMesh?: NavMesh, newReport?: Report, failure?: string): void {
  const old = mesh.value;
  batch(() => {
    mesh.value = newMesh;
    report.value = newReport;
    bakeFailure.value = failure;
  });
  // Later, since whatever follows the mesh has yet to let go of it if this is inside a batch.
  queueMicrotask(() => old?.free());
}

function settingsOf({ settings: all, profile }: Draft): Settings {
  return profile === undefined ? all : all.forProfile(profile);
}

const fileNumbers = new WeakMap<Files, number>();
let lastFileNumber = 0;

function subjectOf(draft: Draft): Subject {
  const { files, name } = draft;
  if (!fileNumbers.has(files)) fileNumbers.set(files, ++lastFileNumber);
  const { levels, up, unit, origin, flip } = draft.settings.table;
  const levelKey = JSON.stringify([fileNumbers.get(files), levels, up, unit, origin, flip]);
  return { files, name, toml: settingsOf(draft).toml, levelKey };
}
