// `navbake`: the baker, and all of the runtime.

export * from './queries.js';
export { init, type Files } from './baker-module.js';
export * from './bake.js';
export { Level, type MeshData } from './level.js';
export type * from './settings-table.js';
export { Settings, type Change, type SettingsLike } from './settings.js';
export * from './stages.js';
