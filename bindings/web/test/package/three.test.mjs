import assert from 'node:assert/strict';
import { test } from 'node:test';

import { bake, init, Level } from 'navbake';
import { addScene, NavMeshHelper } from 'navbake/three';
import { Box3, BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial } from 'three';
import { Object3D, PlaneGeometry, Scene } from 'three';

import { assertNear, at } from '../support.mjs';

await init();

const named = (object, name) => Object.assign(object, { name });
const square = () => new PlaneGeometry(10, 10).rotateX(-Math.PI / 2);

test('a scene is taken as it is drawn', () => {
  const mirrored = named(new Group(), 'Pond').add(new Mesh(square().toNonIndexed()));
  mirrored.position.set(20, 2, 0);
  mirrored.scale.set(-1, 1, 1);
  const instances = new InstancedMesh(square(), new MeshBasicMaterial(), 2);
  [40, 60].forEach((x, index) => instances.setMatrixAt(index, new Matrix4().makeTranslation(x, 0, 0)));
  instances.position.y = 5;
  // The third of a box's materials is that of its top.
  const sides = [0, 1, 2, 3, 4, 5].map(
    (side) => new MeshBasicMaterial({ name: side === 2 ? 'Tiles' : 'Brick' }),
  );
  const hidden = Object.assign(new Mesh(square()).translateX(80), { visible: false });
  const marker = named(new Object3D(), 'Door').translateY(0.5);
  const scene = new Scene().add(
    mirrored,
    instances,
    new Mesh(new BoxGeometry(10, 1, 10), sides),
    hidden,
    marker,
  );

  const areas = { water: { objects: ['Pond'] }, tiles: { materials: ['Tiles'] } };
  const { mesh } = bake(addScene(Level.empty(), scene), { areas, links: [{ from: 'Door', to: [60, 5, 0] }] });
  const places = [at(0, 0.5, 0), at(20, 2, 0), at(40, 5, 0), at(60, 5, 0), at(80, 0, 0)];
  assert.deepEqual(
    places.map((place) => mesh.snap(place)?.area),
    ['tiles', 'water', 'ground', 'ground', undefined],
  );
  assert.equal(mesh.findPath(places[0], places[3]).status, 'complete');
  assert.equal(addScene(Level.empty(), scene, (it) => it === instances).triangleCount, 4);
});

test('the helper lies where the mesh does, and follows obstacles', () => {
  const level = addScene(Level.empty({ origin: at(1000, 0, 0) }), new Mesh(square()).translateX(1000));
  const { mesh } = bake(level, { agent: { radius: 0.5 } });
  const helper = new NavMeshHelper(mesh);
  assertNear(new Box3().setFromObject(helper).max, at(1004.5, 0, 4.5), 0.03);
  mesh.addObstacle({ box: { centre: at(1005, 1, 0), halfExtents: at(3, 1, 6) } });
  helper.update();
  assertNear(new Box3().setFromObject(helper).max, at(1001.5, 0, 4.5), 0.03);
});
