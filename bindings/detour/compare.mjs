// Holds another engine's paths on an exported mesh to navbake's own:  node compare.mjs MESH.nav LIMIT COMMAND…
//
// The command reads pairs and prints paths, as route.cpp does. It must reach the same goals, by paths whose total
// length is within LIMIT times ours. The mesh has +Y up and one cost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const PAIRS = 400;
const [mesh, limit, program, ...words] = process.argv.slice(2);

/** @type {(program: string, words: string[], input?: string) => string} */
const run = (program, words, input) => execFileSync(program, words, { input, encoding: "utf8", maxBuffer: 2 ** 30 });

/** The middle of each height triangle. */
function places() {
  run("navbake", ["export", mesh, "-o", `${mesh}.obj`]);
  const lines = readFileSync(`${mesh}.obj`, "utf8").split("\n").map((line) => line.split(" "));
  /** @param {string} kind */
  const rows = (kind) => lines.filter(([first]) => first === kind).map((line) => line.slice(1).map(Number));
  const vertices = rows("v");
  return rows("f").map((face) => [0, 1, 2].map((axis) => face.reduce((sum, at) => sum + vertices[at - 1][axis], 0) / 3));
}

/** Seen from above. @param {number[][]} points */
function length(points) {
  return points.slice(1).reduce((sum, [x, , z], at) => sum + Math.hypot(x - points[at][0], z - points[at][2]), 0);
}

const all = places();
// Strides that are prime scatter the pairs, and are the same on every run.
const pairs = Array.from({ length: PAIRS }, (_, at) => [7919, 104729].flatMap((stride) => all[(at * stride) % all.length]));
const text = pairs.map((pair) => `${pair.join(" ")}\n`).join("");
writeFileSync(`${mesh}.pairs`, text);

/** @type {{status: string, points: number[][]}[]} */
const ours = JSON.parse(run("navbake", ["path", mesh, "--pairs", `${mesh}.pairs`, "--search", "shortest", "--json"])).paths;
/** @type {number[][][]} */
const theirs = run(program, words, text).split("\n").filter((line) => line.startsWith("[")).map((line) => JSON.parse(line));

assert.equal(theirs.length, PAIRS);
const disputed = pairs.filter((_, at) => (ours[at].status === "complete") !== theirs[at].length > 0);
assert.equal(disputed.length, 0, `only one side finds a path for ${disputed.length} pairs, such as ${disputed[0]}`);
const [own, other] = [ours.map((path) => path.points), theirs].map((paths) => paths.map(length).reduce((a, b) => a + b));
console.log(`${theirs.filter((path) => path.length > 0).length} of ${PAIRS} goals reached by both, at ${(other / own).toFixed(4)} times our length`);
assert.ok(other > 0.99 * own && other < Number(limit) * own);
