// `navbake/runtime`: meshes, paths, obstacles and crowds, without the baker.

import start, { Mesh } from '../wasm/runtime.js';
import { loader, type WasmSource } from './module.js';

export * from './queries.js';

const load = loader(start, Mesh);

/** Loads the runtime. Await it before anything else. */
export function init(source?: WasmSource): Promise<void> {
  return load(source ?? new URL('../wasm/runtime_bg.wasm', import.meta.url));
}
