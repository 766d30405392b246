// `npm run bench -- LEVEL...` times bakes and paths beside recast-navigation, and gives the download's size.

import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';

import { bake, init, Level } from 'navbake';
import * as recast from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';

/** @import { NavMesh, Point } from 'navbake' */

/** Our default agent and cells, in Recast's terms. The rest are the defaults of Recast's demo. */
const RECAST = {
  cs: 0.2,
  ch: 0.1,
  walkableSlopeAngle: 45,
  walkableRadius: 2,
  walkableHeight: 18,
  walkableClimb: 4,
  maxEdgeLen: 60,
};
/** With its default buffers, Detour would give up on long paths, and look quicker than it is. */
const DETOUR = { maxNodes: 65535, maxPathPolys: 1024, maxStraightPathPoints: 256 };
const PAIRS = 400;
/** Each time is the best of as many runs as fit. Node.js optimises WebAssembly only once it has run for a while. */
const RUNS = { least: 2, milliseconds: 1200 };

const paths = process.argv.slice(2).map((path) => resolve(process.env['INIT_CWD'] ?? '.', path));
await Promise.all([init(), recast.init()]);
if (paths.length === 0) printSizes();
const rows = (paths.length > 0 ? paths : ['../../samples/courtyard/courtyard.obj']).map(compare);
console.table(rows);
for (const ratio of /** @type {const} */ (['bake ratio', 'path ratio'])) {
  const mean = Math.exp(rows.reduce((sum, row) => sum + Math.log(row[ratio]), 0) / rows.length);
  console.log(`Geometric mean of the ${ratio}s: ${tidy(mean)}`);
}

/** @param {string} path */
function compare(path) {
  const { positions, indices } = indexed(Level.fromBytes(basename(path), readFileSync(path)).triangles());
  const ours = best(
    () => {
      const level = Level.empty().addMesh({ positions, indices });
      const { mesh } = bake(level);
      level.free();
      return mesh;
    },
    (mesh) => mesh.free(),
  );
  const generators = [
    () => generateSoloNavMesh(positions, indices, RECAST).navMesh,
    () => generateTiledNavMesh(positions, indices, { ...RECAST, tileSize: 128 }).navMesh,
  ];
  const [solo, tiled] = generators.map((generate) => best(generate, (mesh) => mesh?.destroy()));
  const theirs = solo.result && solo.milliseconds < tiled.milliseconds ? solo : tiled;
  if (!theirs.result) throw new Error(`Recast cannot bake ${path}`);
  return {
    level: basename(path),
    'bake ms': tidy(ours.milliseconds),
    'solo ms': solo.result ? tidy(solo.milliseconds) : 'fails',
    'tiled ms': tidy(tiled.milliseconds),
    'bake ratio': tidy(theirs.milliseconds / ours.milliseconds),
    ...comparePaths(ours.result, theirs.result),
  };
}

/** @type {(mesh: NavMesh, theirs: recast.NavMesh) => Record<'pairs' | 'path µs' | 'Detour µs' | 'path ratio' | 'length', number>} */
function comparePaths(mesh, theirs) {
  const query = new recast.NavMeshQuery(theirs, DETOUR);
  /** @type {(pair: Point[]) => Point[]} */
  const ourPath = ([start, goal]) => mesh.findPath(start, goal).points;
  /** @type {(pair: Point[]) => Point[]} */
  const theirPath = ([start, goal]) => query.computePath(start, goal, DETOUR).path;
  /** @type {(pair: Point[], points: Point[]) => boolean} */
  const arrives = ([, goal], points) =>
    points.length > 0 && lengthOf([points[points.length - 1], goal]) < 0.01;

  // Only pairs that both can join: an unreachable goal costs Detour a whole search, and us nothing.
  /** @type {Point[][]} */
  const pairs = [];
  for (let seed = 0; pairs.length < PAIRS && seed < 100 * PAIRS; seed += 2) {
    const pair = [seed, seed + 1].flatMap((it) => mesh.randomPoint({ seed: it }) ?? []);
    if (arrives(pair, ourPath(pair)) && arrives(pair, theirPath(pair))) pairs.push(pair);
  }
  const [ours, detour] = [ourPath, theirPath].map((find) => best(() => pairs.map(find)));
  const [ourLength, theirLength] = [ours, detour].map(({ result }) =>
    result.reduce((sum, it) => sum + lengthOf(it), 0),
  );
  return {
    pairs: pairs.length,
    'path µs': tidy((1000 * ours.milliseconds) / pairs.length),
    'Detour µs': tidy((1000 * detour.milliseconds) / pairs.length),
    'path ratio': tidy(detour.milliseconds / ours.milliseconds),
    length: tidy(ourLength / theirLength),
  };
}

/** @type {<T>(work: () => T, discard?: (result: T) => void) => { result: T, milliseconds: number }} */
function best(work, discard = () => {}) {
  const began = performance.now();
  let milliseconds = Infinity;
  for (let runs = 1; ; runs++) {
    const start = performance.now();
    const result = work();
    milliseconds = Math.min(milliseconds, performance.now() - start);
    const isOutOfTime = runs >= RUNS.least && performance.now() - began > RUNS.milliseconds;
    if (isOutOfTime) return { result, milliseconds };
    discard(result);
  }
}

/** Shares vertices between triangles, as a game's own arrays would. @param {Float32Array} triangles */
function indexed(triangles) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {number[]} */
  const positions = [];
  const indices = Uint32Array.from({ length: triangles.length / 3 }, (_, corner) => {
    const vertex = triangles.subarray(3 * corner, 3 * corner + 3);
    const number = numbers.get(vertex.join()) ?? positions.push(...vertex) / 3 - 1;
    numbers.set(vertex.join(), number);
    return number;
  });
  return { positions: new Float32Array(positions), indices };
}

/** Seen from above. @param {Point[]} points */
function lengthOf(points) {
  return points
    .slice(1)
    .reduce((sum, { x, z }, leg) => sum + Math.hypot(x - points[leg].x, z - points[leg].z), 0);
}

function printSizes() {
  const modules = [
    'wasm/baker_bg.wasm',
    'wasm/runtime_bg.wasm',
    'node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.wasm',
  ];
  const sizes = modules.map((path) => {
    const bytes = readFileSync(path);
    const [kB, gzip, brotli] = [bytes, gzipSync(bytes), brotliCompressSync(bytes)].map((it) =>
      Math.round(it.length / 1000),
    );
    return { module: basename(path), kB, gzip, brotli };
  });
  console.table(sizes);
}

/** @param {number} value */
function tidy(value) {
  return Number(value.toPrecision(3));
}
