// What the tests of the package and of the page share: the samples, small levels, and the program as a judge.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';

export const repository = process.env.REPOSITORY ?? resolve('../..');
const program = process.env.NAVBAKE ?? join(repository, 'target/debug/navbake');

/** Files of the repository, by their bare names. */
export function read(...paths) {
  return Object.fromEntries(paths.map((path) => [basename(path), readFileSync(resolve(repository, path))]));
}

export const courtyard = read('samples/courtyard/courtyard.obj', 'samples/courtyard/courtyard.toml');
export const keep = read('samples/keep/keep.glb', 'samples/keep/keep.toml', 'samples/keep/studio.toml');

/** Runs the program in a folder with these files. Gives what it printed, its error, and the file `output`. */
export function navbake(files, words, output) {
  const cwd = mkdtempSync(join(tmpdir(), 'navbake-'));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    const { stdout, stderr, status, error } = spawnSync(program, words, { cwd, encoding: 'utf8' });
    assert.ifError(error);
    if (!output) return { stdout, error: stderr.match(/^error: (.*)/m)?.[1] };
    assert.equal(status, 0, stderr);
    return { bytes: readFileSync(join(cwd, output)) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The `.nav` that the program bakes from a settings file. */
export function programBake(files, config, profile) {
  return navbake(files, ['bake', '-c', config, '-o', 'out.nav'], profile ? `out.${profile}.nav` : 'out.nav')
    .bytes;
}

export function assertSameBytes(actual, expected) {
  assert.ok(expected.equals(actual), `${actual.length} bytes differ from the ${expected.length} expected`);
}

/** The same words, but that the program may give a flag where the library names a setting. */
export function assertSameMessage(ours, programs) {
  const escaped = ours.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  assert.match(programs, new RegExp(`^${escaped.replace(/`[^`]*`/g, '($&|--[a-z-]+( \\S+)?)')}$`));
  return true;
}

export function assertNear(actual, expected, tolerance = 0.02) {
  if (typeof expected === 'object')
    return [...'xyz'].forEach((axis) => assertNear(actual[axis], expected[axis], tolerance));
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export const at = (x, y, z) => ({ x, y, z });

/** OBJ for a level rectangle that faces up. */
export function floor([x0, z0], [x1, z1], y = 0) {
  return `v ${x0} ${y} ${z0}\nv ${x0} ${y} ${z1}\nv ${x1} ${y} ${z1}\nv ${x1} ${y} ${z0}\nf -4 -3 -2 -1\n`;
}

/** OBJ for a wall 3 m high, with no thickness. */
export function wall([x0, z0], [x1, z1]) {
  return `v ${x0} 0 ${z0}\nv ${x1} 0 ${z1}\nv ${x1} 3 ${z1}\nv ${x0} 3 ${z0}\nf -4 -3 -2 -1\n`;
}

/** A floor of 20 m by 10 m, split at x = 10 by a wall with a door at z = 5 that is 0.6 m wide. */
export const narrowDoor = floor([0, 0], [20, 10]) + wall([10, 0], [10, 4.7]) + wall([10, 5.3], [10, 10]);
