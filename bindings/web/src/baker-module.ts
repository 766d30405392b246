// The baker's module, behind a check that it has been loaded.

import start, * as wasm from '../wasm/baker.js';
import { loader, type WasmSource } from './module.js';
import { toUint8Array, type Bytes } from './values.js';

/** Files by their paths. One that is not at the path asked for is found by its name, if no other has that. */
export type Files = Readonly<Record<string, Bytes | string>>;

const load = loader(start, wasm.Mesh);
let isLoaded = false;

/** Loads the baker, with the runtime. Await it before anything else. */
export async function init(source?: WasmSource): Promise<void> {
  await load(source ?? new URL('../wasm/baker_bg.wasm', import.meta.url));
  isLoaded = true;
}

/** @internal */
export function baker(): typeof wasm {
  if (!isLoaded) throw new Error('the baker is not loaded: first `await init()`');
  return wasm;
}

/** @internal Lends the module a copy of some files. */
export function withFiles<T>(files: Files, use: (files: wasm.Files) => T): T {
  const copy = new (baker().Files)();
  try {
    for (const [path, content] of Object.entries(files)) {
      copy.add(path, typeof content === 'string' ? new TextEncoder().encode(content) : toUint8Array(content));
    }
    return use(copy);
  } finally {
    copy.free();
  }
}
