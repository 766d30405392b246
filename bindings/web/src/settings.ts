import type * as wasm from '../wasm/baker.js';
import { baker, withFiles, type Files } from './baker-module.js';
import type { SettingsTable } from './settings-table.js';

/** Settings, or an object with the keys of a settings file. */
export type SettingsLike = Settings | SettingsTable;

/** A new value for one setting: its dotted key, and the value as TOML. */
export interface Change {
  key: string;
  value: string;
}

type List = 'levels' | 'volumes' | 'links' | 'routes';

/** A settings file. An edit gives a copy, and keeps the file's comments and layout. */
export class Settings {
  /** @internal */
  readonly raw: wasm.Settings;
  #table: SettingsTable | undefined;

  private constructor(raw: wasm.Settings) {
    this.raw = raw;
  }

  /** Reads TOML. Messages give it the name `path`, and the files that it lists lie beside that. */
  static parse(toml: string, path = 'settings'): Settings {
    return new Settings(baker().Settings.parse(path, toml));
  }

  /** Reads one of some files. If it includes others, they are merged into one text. */
  static load(path: string, files: Files): Settings {
    return new Settings(withFiles(files, (raw) => baker().Settings.load(path, raw)));
  }

  static from(settings: SettingsLike): Settings {
    if (settings instanceof Settings) return settings;
    return new Settings(baker().Settings.from_table(plain(settings)));
  }

  /** The text, which the program bakes to the same mesh. */
  get toml(): string {
    return this.raw.text();
  }

  /** The values, with each short form spelled out. Defaults that depend on the level are left out. */
  get table(): SettingsTable {
    return (this.#table ??= JSON.parse(this.raw.to_json()) as SettingsTable);
  }

  /** The settings of one of the `profiles`. */
  forProfile(name: string): Settings {
    return new Settings(this.raw.for_profile(name));
  }

  /** Sets a dotted key, such as `agent.radius` or `areas."deep water".cost`. `undefined` removes it. */
  with(key: string, value: unknown): Settings {
    return new Settings(this.raw.with_value(key, plain(value)));
  }

  /** Makes the changes that an `Explanation` offers. */
  withChanges(changes: readonly Change[]): Settings {
    return new Settings(this.raw.with_lines(changes.map(({ key, value }) => [key, value])));
  }

  /** Adds to the end of a list. */
  withEntry<L extends List>(list: L, entry: NonNullable<SettingsTable[L]>[number]): Settings {
    return new Settings(this.raw.with_entry(list, plain(entry)));
  }

  withoutEntry(list: List, index: number): Settings {
    if (!Number.isInteger(index) || index < 0) throw new Error(`\`${list}\` has no entry ${index}`);
    return new Settings(this.raw.without_entry(list, index));
  }
}

/** Leaves out keys that are `undefined` or `null`, for which TOML has no word. */
function plain(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined && item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item)]));
}
