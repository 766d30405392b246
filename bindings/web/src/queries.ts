// All that both entry points export.

export { Agent, Crowd, type AgentOptions, type AgentState } from './crowd.js';
export type * from './mesh-types.js';
export { NavMesh, type RandomOptions } from './mesh.js';
export type { WasmSource } from './module.js';
export type { Path, PathOptions, PathStatus } from './path.js';
export type { Bytes, Frame, Point, Scope, Unit, Up } from './values.js';
