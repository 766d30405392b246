import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { bake, init, Level, recordStages, Settings, whyAt, whyRoute } from 'navbake';

import { assertNear, assertSameBytes, at, courtyard, floor, keep, narrowDoor } from '../support.mjs';
import { assertSameMessage, navbake, programBake, read } from '../support.mjs';

await init();

function bakeFiles(files, config, profile) {
  const settings = Settings.load(config, files);
  return bake(Level.load(settings, files), profile ? settings.forProfile(profile) : settings).mesh.toBytes();
}

function assertBakesAsTheProgram(path) {
  const [[name, bytes]] = Object.entries(read(path));
  const expected = navbake({ [name]: bytes }, ['bake', name, '-o', 'out.nav'], 'out.nav').bytes;
  assertSameBytes(bake(Level.fromBytes(name, bytes)).mesh.toBytes(), expected);
}

test('the samples give the same bytes as the program, with includes and profiles', () => {
  assertSameBytes(bakeFiles(courtyard, 'courtyard.toml'), programBake(courtyard, 'courtyard.toml'));
  assertSameBytes(bakeFiles(keep, 'keep.toml'), programBake(keep, 'keep.toml'));
  assertSameBytes(bakeFiles(keep, 'keep.toml', 'ogre'), programBake(keep, 'keep.toml', 'ogre'));
});

test('so does every format', () => {
  for (const name of ['scene.obj', 'plain.glb', 'draco.glb', 'binary.stl', 'text.ply']) {
    assertBakesAsTheProgram(`navbake/tests/input/blender/${name}`);
  }
});

const levels = process.env.LEVELS;
test('so do the levels in the folder $LEVELS', { skip: !levels }, () => {
  const names = readdirSync(levels).filter((name) => !name.includes('_zup'));
  assert.ok(names.length > 0);
  names.forEach((name) => assertBakesAsTheProgram(join(levels, name)));
});

test('typed arrays give the mesh of the same triangles in a file', () => {
  const positions = new Float32Array([0, 0, 0, 0, 0, 10, 20, 0, 10, 20, 0, 0]);
  const level = Level.empty().addMesh({
    positions,
    indices: new Uint16Array([0, 1, 2, 0, 2, 3]),
    material: 'Mud',
  });
  const settings = {
    agent: { radius: 0.5, height: undefined },
    areas: { mud: { materials: ['Mud'], cost: 3 } },
  };
  const { mesh, report } = bake(level, settings);
  assertNear(mesh.counts().surfaceArea, 19 * 9, 0.2);
  assert.equal(report.triangles, 2);
  const fromFile = Level.fromBytes('floor.obj', `usemtl Mud\n${floor([0, 0], [20, 10])}`);
  assertSameBytes(mesh.toBytes(), Buffer.from(bake(fromFile, settings).mesh.toBytes()));
});

test('a level far out, with Z up, is used in its own coordinates', () => {
  const origin = at(5e6, 4e6, 100);
  const positions = [0, 0, 30, 0, 0, 30].flatMap((value, index) =>
    index % 2 ? [4e6 + value, 101] : 5e6 + value,
  );
  const { mesh } = bake(Level.empty({ up: 'z', origin }).addMesh({ positions }));
  const [start, goal] = [at(5e6 + 2.01, 4e6 + 2, 101), at(5e6 + 5.01, 4e6 + 6, 101)];
  const path = mesh.findPath(start, goal);
  assertNear(path.length, 5, 1e-3);
  assertNear(path.points[0], start, 1e-3);
  assertNear(mesh.heightAt({ ...start, z: 101.5 }), 101);
});

test('a bake reports each tile, and throwing cancels it', () => {
  const [level, seen] = [Level.fromBytes('field.obj', floor([1, 1], [100, 100])), []];
  const { report } = bake(level, {}, { onProgress: (done, total) => seen.push([done, total]) });
  assert.ok(report.tiles > 4);
  assert.deepEqual(
    seen,
    Array.from({ length: report.tiles }, (_, index) => [index + 1, report.tiles]),
  );

  const reason = new Error('no longer wanted');
  const onProgress = () => {
    throw reason;
  };
  assert.throws(
    () => bake(level, {}, { onProgress }),
    (error) => error === reason,
  );
  assert.equal(bake(level).mesh.counts().islands, 1);
  level.free();
});

test('bad input gets the message that the program gives', () => {
  const settings = "levels = ['level.obj']\n";
  const cases = [
    { 'level.obj': 'v 0 0 0\nv 1,5 0 0\n' },
    { 'level.obj': `${narrowDoor}f 1 2 99\n` },
    { 'level.obj': floor([20, 0], [0, 10]) },
    { 'level.toml': `${settings}[agent]\nraduis = 1` },
    { 'level.toml': `${settings}agent.slope = 120` },
    { 'level.toml': "levels = ['level.glb']", 'level.glb': keep['keep.glb'].subarray(0, 500) },
    { 'level.toml': "include = 'level.toml'" },
  ];
  for (const faulty of cases) {
    const files = { 'level.obj': narrowDoor, 'level.toml': settings, ...faulty };
    const { error } = navbake(files, ['bake', '-c', 'level.toml']);
    assert.throws(
      () => bakeFiles(files, 'level.toml'),
      ({ message }) => assertSameMessage(message, error),
    );
  }
});

test('bad arrays are refused', () => {
  const positions = [0, 0, 0, 0, 0, 1, 1, 0, 0];
  assert.throws(() => Level.empty().addMesh({ positions: positions.slice(1) }), /threes/);
  assert.throws(() => Level.empty().addMesh({ positions, indices: [0, 1, 3], object: 'Roof' }), /Roof/);
  assert.throws(() => Level.empty().addMesh({ positions: positions.with(0, NaN), object: 'Roof' }), /Roof/);
  assert.throws(
    () => bake(Level.empty().addMesh({ positions }), { agent: { radius: NaN } }),
    /agent\.radius/,
  );
});

test('why finds a narrow door, and its change opens it', () => {
  const [level, from, to] = [Level.fromBytes('door.obj', narrowDoor), at(3, 0, 2), at(17, 0, 9)];
  assert.equal(bake(level).mesh.findPath(from, to).status, 'unreachable');
  const answer = whyRoute(level, {}, from, to);
  assertNear(answer.at, at(10, 0, 5), 0.5);
  const words = ['why', 'door.obj', '--from', '3,0,2', '--to', '17,0,9'];
  assertSameMessage(answer.message, navbake({ 'door.obj': narrowDoor }, words).stdout.trim());
  assert.equal(
    bake(level, Settings.from({}).withChanges(answer.changes)).mesh.findPath(from, to).status,
    'complete',
  );
  assert.equal(whyAt(level, {}, at(9.8, 0, 2)).reason, 'radius');
});

test('the stages of a bake are arrays to draw', () => {
  const level = Level.fromBytes('floor.obj', floor([1, 1], [21, 11], 2));
  const [outline, rejected] = recordStages(level, {}, ['rejected', 'outlines']);
  assert.deepEqual([outline.label, rejected.stage, rejected.label], ['outline', 'rejected', 'radius']);
  assertNear(Math.max(...outline.lines), 20.6);
  assert.ok(rejected.triangles.every((value, index) => index % 3 !== 1 || value === 2));
  assert.deepEqual(recordStages(level, {}, ['voxels'], [at(90, 0, 90), at(99, 0, 99)]), []);
  assert.throws(() => recordStages(level, {}, ['voxls']), /no stage `voxls`/);
});
