// Loads a WebAssembly module, and remembers which one holds the runtime.

import { read } from '#read';

import type { Mesh } from '../wasm/runtime.js';

/** Where a module comes from, if not from beside the package's own files. */
export type WasmSource = URL | BufferSource | Response | WebAssembly.Module;

type Start = (options: { module_or_path: Promise<unknown> }) => Promise<unknown>;

/** Either module will do, since the baker's holds the runtime too. */
let runtime: typeof Mesh | undefined;

/** @internal Makes the `init` of a module. Calls share one load, and one that fails may be tried again. */
export function loader(start: Start, meshes: typeof Mesh): (source: WasmSource) => Promise<void> {
  let loading: Promise<void> | undefined;
  const load = async (source: WasmSource) => {
    await start({ module_or_path: Promise.resolve(source instanceof URL ? read(source) : source) });
    runtime ??= meshes;
  };
  return (source) =>
    (loading ??= load(source).catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** @internal */
export function loadedRuntime(): typeof Mesh {
  if (!runtime) throw new Error('the runtime is not loaded: first `await init()`');
  return runtime;
}
