// Compiles the two WebAssembly modules, and writes them with their glue to `wasm/`.

import { execFileSync } from 'node:child_process';
import { copyFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

const TARGET = 'wasm32-unknown-unknown';

/** @param {string[]} words */
function cargo(...words) {
  execFileSync('cargo', words, { stdio: 'inherit' });
}

// The same versions of the same libraries as the program has, so that both bake the same bytes.
const ownLock = statSync('Cargo.lock', { throwIfNoEntry: false });
if (!ownLock || ownLock.mtimeMs < statSync('../../Cargo.lock').mtimeMs) {
  copyFileSync('../../Cargo.lock', 'Cargo.lock');
}

const crates = ['runtime', 'baker'];
for (const crate of crates) {
  cargo('rustc', '--release', '--target', TARGET, '--package', crate, '--crate-type', 'cdylib');
}
const built = resolve(process.env['CARGO_TARGET_DIR'] ?? 'target', TARGET, 'release');
cargo('run', '--package', 'bindgen', '--', 'wasm', ...crates.map((crate) => resolve(built, `${crate}.wasm`)));
