// The runtime alone, on meshes that the program baked. Answers are checked against plain geometry.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { init, NavMesh } from 'navbake/runtime';

import { assertNear, assertSameBytes, at, floor, programBake, read } from '../support.mjs';

/** A hall of 20 m by 10 m with a band of mud from x = 8 to x = 12, and a shelf that a ladder leads to. */
const HALL = programBake(
  {
    'hall.obj': floor([0, 0], [20, 10]) + floor([22, 0], [26, 10], 3),
    'hall.toml': `levels = ['hall.obj']
      agent.radius = 0.5
      areas.mud.cost = 3
      volumes = [{ area = 'mud', box = { min = [8, -1, -1], max = [12, 1, 11] } }]
      links = [{ name = 'ladder', id = 9007199254740993, from = [19, 0, 5], to = [23, 3, 5], cost = 7 }]`,
  },
  'hall.toml',
);
const [WEST, EAST, SHELF] = [at(2, 0, 5), at(18, 0, 5), at(25, 3, 5)];

assert.throws(() => NavMesh.fromBytes(HALL), /await init/);
await assert.rejects(init(new Uint8Array(8)));
await init();

test('a file is read, and written back the same', () => {
  const mesh = NavMesh.fromBytes(HALL);
  assert.deepEqual([mesh.up, mesh.unit, mesh.agent.radius], ['y', 'm', 0.5]);
  assert.deepEqual(mesh.areas, [
    { name: 'ground', cost: 1 },
    { name: 'mud', cost: 3 },
  ]);
  assert.equal(mesh.links()[0].id, 9007199254740993n);
  mesh.addObstacle({ cylinder: { base: WEST, radius: 1, height: 2 } });
  assert.equal(mesh.counts().islands, 2);
  assertSameBytes(mesh.toBytes(), HALL);
  assert.ok(NavMesh.fromBytes(read('tests/tests/frozen/files/v1.nav')['v1.nav']).counts().polygons > 0);
  assert.throws(() => NavMesh.fromBytes(HALL.subarray(0, 100)), /cut off/);
});

test('a path has its points, areas, links and cost', () => {
  const mesh = NavMesh.fromBytes(HALL);
  const path = mesh.findPath(WEST, SHELF, { method: 'shortest' });
  assert.equal(path.status, 'complete');
  assertNear(path.length, 17 + 5 + 2);
  assertNear(path.cost, 13 + 4 * 3 + 7 + 2);
  assert.deepEqual(path.areas, ['ground', 'mud', 'ground', 'ground', 'ground']);
  assert.deepEqual(path.links, [{ link: 0, leg: 3, reversed: false }]);
  assertNear(path.points[4], at(23, 3, 5));
  assertNear(mesh.findPath(WEST, EAST, { costs: { mud: 1 } }).cost, 16);
  assert.equal(mesh.findCheapest(at(7, 0, 5), [at(11, 0, 5), WEST]).goal, 1);
});

test('a path that fails says how', () => {
  const mesh = NavMesh.fromBytes(HALL);
  assert.equal(mesh.findPath(WEST, EAST, { exclude: ['mud'] }).status, 'unreachable');
  assertNear(mesh.findPath(WEST, EAST, { exclude: ['mud'], partial: true }).points.at(-1), at(8, 0, 5));
  assert.equal(mesh.findPath(at(2, 5, 5), EAST).status, 'start_off_mesh');
  assert.equal(mesh.findPath(WEST, at(18, 5, 5)).status, 'goal_off_mesh');
  assert.equal(mesh.findPath(WEST, at(18, 5, 5), { reach: 6 }).status, 'complete');
  assert.throws(() => mesh.findPath(WEST, [18, 0, 5]), /not a number/);
  assert.throws(() => mesh.findPath(WEST, EAST, { exclude: ['lava'] }), /no area `lava`/);
});

test('spatial queries find the walls of the hall', () => {
  const mesh = NavMesh.fromBytes(HALL);
  assertNear(mesh.snap(at(10, 0.5, 0)).point, at(10, 0, 0.5));
  assert.equal(mesh.snap(at(10, 0, 5)).area, 'mud');
  assert.notEqual(mesh.snap(SHELF).island, mesh.snap(WEST).island);
  assert.equal(mesh.snap(at(50, 0, 0)), undefined);
  assertNear(mesh.heightAt(at(24, 3.5, 5)), 3);
  assert.equal(mesh.raycast(WEST, EAST).wall, undefined);
  assertNear(mesh.raycast(WEST, at(2, 0, 30)).end, at(2, 0, 9.5));
  assertNear(mesh.moveAlongSurface(at(2, 0, 0.6), at(3, 0, 0)), at(3, 0, 0.5));
  assertNear(mesh.nearestWall(WEST).distance, 1.5);
  assert.equal(mesh.nearestWall(WEST, 1), undefined);
});

test('random points are even by area, and follow their seed', () => {
  const mesh = NavMesh.fromBytes(HALL);
  const points = Array.from({ length: 2000 }, (_, seed) => mesh.randomPoint({ seed }));
  assertNear(points.filter(({ y }) => y > 1).length / points.length, 3 / 22, 0.03);
  assert.deepEqual(mesh.randomPoint({ seed: 7 }), points[7]);
  const near = mesh.randomPointNear(WEST, 1);
  assert.ok(Math.hypot(near.x - WEST.x, near.z - WEST.z) <= 1.001);
});

test('obstacles block, move, paint and go', () => {
  const mesh = NavMesh.fromBytes(HALL);
  const obstacle = mesh.addObstacle({ box: { centre: at(5, 1, 5), halfExtents: at(0.5, 1, 6) } });
  assert.equal(mesh.findPath(WEST, EAST).status, 'unreachable');
  obstacle.move({ cylinder: { base: at(5, 0, 5), radius: 0.5, height: 2 } });
  assertNear(mesh.raycast(WEST, EAST).end, at(4, 0, 5), 0.1);
  obstacle.move({ prism: { base: [at(3, 0, 3), at(7, 0, 3), at(5, 0, 8)], height: 1 }, paint: 'mud' });
  assert.equal(mesh.snap(at(5, 0, 5)).area, 'mud');
  obstacle.remove();
  assertNear(mesh.findPath(WEST, EAST).cost, 12 + 4 * 3);
  assert.throws(() => obstacle.remove(), /no such obstacle/);
});

test('areas and links are switched, priced, added and removed', () => {
  const mesh = NavMesh.fromBytes(HALL);
  mesh.setAreaCost('mud', 2);
  mesh.setLinkCost(0, 1);
  assertNear(mesh.findPath(WEST, SHELF).cost, 13 + 4 * 2 + 1 + 2);
  mesh.setLinkEnabled(0, false);
  assert.equal(mesh.findPath(EAST, SHELF).status, 'unreachable');
  mesh.setAreaEnabled('mud', false);
  const bridge = mesh.addLink({ from: at(7, 0, 5), to: at(13, 0, 5), oneWay: true });
  assert.deepEqual(
    [mesh.findPath(WEST, EAST).status, mesh.findPath(EAST, WEST).status],
    ['complete', 'unreachable'],
  );
  mesh.removeLink(bridge);
  assert.equal(mesh.findPath(WEST, EAST).status, 'unreachable');
  assert.throws(() => mesh.removeLink('ladder'), /no link ladder/);
});

test('two agents swap places without touching, and one climbs the ladder when told', () => {
  const crowd = NavMesh.fromBytes(HALL).createCrowd();
  const [gone, one, other] = [at(5, 0, 8), WEST, EAST].map((start) => crowd.add(start));
  gone.remove();
  one.setOptions({ waitsAtLinks: true });
  one.setGoal(SHELF);
  other.setGoal(WEST);
  const walk = (seconds) => {
    for (let step = 0; step < 30 * seconds; step++) {
      crowd.step(1 / 30);
      assert.ok(Math.hypot(one.position.x - other.position.x, one.position.z - other.position.z) > 0.9);
    }
  };
  walk(15);
  assert.deepEqual([one.state, one.link, other.state, other.link], ['crossing', 0, 'arrived', undefined]);
  one.finishLink();
  walk(5);
  assertNear(one.position, SHELF, 0.3);
  assertNear(other.position, WEST, 0.3);

  other.teleport(at(4, 0, 2));
  other.setVelocity(at(1, 0, 0));
  walk(2);
  assertNear(other.position, at(6, 0, 2), 0.1);
  assert.equal(crowd.agents.size, 2);
  assert.throws(() => gone.position, /removed/);
  assert.throws(() => crowd.add(at(50, 0, 0)), /no mesh/);
});
