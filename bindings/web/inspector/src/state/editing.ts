// Changes to the settings, and the way back from them.

import { computed, effect, signal } from '@preact/signals';
import { Settings, type Change, type SettingsTable } from 'navbake';

import { adopt, attempt, mesh, openings, project, type Draft } from './project';

const MOST_UNDOS = 100;

/** The drafts to go back to, each with the key whose change ended it. */
const history = signal<readonly { draft: Draft; key?: string }[]>([]);
export const canUndo = computed(() => history.value.length > 0);

effect(() => {
  void openings.value;
  history.value = [];
});

/** The settings that the mesh was baked with, in which every default is filled in. */
export const effective = computed((): SettingsTable => {
  try {
    return Settings.parse(mesh.value?.settingsText ?? '').table;
  } catch {
    // A game that builds its own mesh may store any text there.
    return {};
  }
});

/** Changes of one `key` in a row, as from a moving slider, are undone together. */
export function edit(change: (settings: Settings) => Settings, key?: string): Promise<void> {
  return attempt(async () => {
    const draft = project.value;
    if (!draft?.level) throw new Error('only a mesh is open: open its level to change the settings');
    const settings = change(draft.settings);
    const profile = Object.keys(settings.table.profiles ?? {}).find((name) => name === draft.profile);
    await adopt({ ...draft, settings, profile });
    if (key === undefined || key !== history.value.at(-1)?.key) {
      history.value = [...history.value, { draft, key }].slice(-MOST_UNDOS);
    }
  });
}

export function undo(): Promise<void> {
  const last = history.value.at(-1);
  history.value = history.value.slice(0, -1);
  return attempt(() => last && adopt(last.draft));
}

export function showProfile(profile: string | undefined): Promise<void> {
  return attempt(() => project.value && adopt({ ...project.value, profile }));
}

/** Sets a dotted key for the agent that is shown. */
export function set(key: string, value: unknown): Promise<void> {
  return edit((settings) => settings.with(ownKey(key), value), ownKey(key));
}

export function applyChanges(changes: readonly Change[]): Promise<void> {
  return edit((settings) =>
    settings.withChanges(changes.map(({ key, value }) => ({ key: ownKey(key), value }))),
  );
}

/** The key of an area's own table. */
export function areaKey(area: string): string {
  return `areas.${quoted(area)}`;
}

/** Where the profile that is shown keeps a key, if profiles can have their own. */
function ownKey(key: string): string {
  const profile = project.value?.profile;
  if (profile === undefined || !/^(agent|voxels|mesh|auto_links|areas)\b/.test(key)) return key;
  return `profiles.${quoted(profile)}.${key.replace(/^agent\./, '')}`;
}

/** TOML's strings are JSON's, but that they also escape DEL. */
function quoted(name: string): string {
  return JSON.stringify(name).replaceAll('\x7f', '\\u007f');
}
