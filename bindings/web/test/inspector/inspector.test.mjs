// Each job that the inspector is for, done in a browser. The program judges what comes out.

import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';

import { assertNear, assertSameBytes, courtyard, floor, keep, narrowDoor } from '../support.mjs';
import { assertSameMessage, navbake, programBake } from '../support.mjs';
import { Inspector } from './page.mjs';

const inspector = await Inspector.start();
const { page } = inspector;
after(() => inspector.stop());
afterEach(() => assert.deepEqual(inspector.mishaps.splice(0), []));

const answer = () => inspector.labelled('Answer').textContent();
const alert = () => page.getByRole('alert').first().textContent();

/** Downloads both files, and has the program bake the one into the other. */
async function assertProgramAgrees(files, profile) {
  const [settings, mesh] = [
    await inspector.download('Download settings'),
    await inspector.download('Download .nav'),
  ];
  assertSameBytes(
    mesh.bytes,
    programBake({ ...files, [settings.name]: settings.bytes }, settings.name, profile),
  );
  return settings.bytes.toString();
}

test('it opens on the courtyard, with the path that the program finds', async () => {
  await inspector.load();
  const mesh = programBake(courtyard, 'courtyard.toml');
  const words = ['path', 'in.nav', '--from', '21,0,23', '--to', '13,3.2,3', '--json'];
  const expected = JSON.parse(navbake({ 'in.nav': mesh }, words).stdout);
  assertNear(await inspector.figure('Length'), expected.length);
  assertNear(await inspector.figure('Cost'), expected.cost);
  assert.ok((await inspector.figure('Search time')) > 0);
  assert.equal(await assertProgramAgrees(courtyard), courtyard['courtyard.toml'].toString());
});

test('each layer changes the picture', async () => {
  const pictures = [await inspector.picture()];
  for (const surface of ['Voxels', 'Regions', 'Heights', 'Islands', 'Storeys', 'None']) {
    await inspector.choose(surface);
    pictures.push(await inspector.picture());
  }
  for (const layer of [
    'Rejected cells',
    'Barriers',
    'Outlines',
    'Tiles',
    'Links',
    'Volumes',
    'Back faces',
    'Source',
  ]) {
    await inspector.labelled(layer).and(page.getByRole('checkbox')).click();
    pictures.push(await inspector.picture());
    await inspector.labelled(layer).and(page.getByRole('checkbox')).click();
  }
  assert.equal(new Set(pictures).size, pictures.length);
  await inspector.choose('Polygons');
  assert.ok((await inspector.picture()) === pictures[0]);
});

test('rejected cells are told apart by reason', async () => {
  await inspector.labelled('Rejected cells').check();
  await inspector.settle();
  const legend = await inspector.labelled('Rejected for').textContent();
  for (const reason of ['Radius', 'Blocked area', 'Inside solid']) assert.ok(legend.includes(reason), legend);
  await inspector.labelled('Rejected cells').uncheck();
});

test('the slice cuts away a roof, and clicks reach the floor under it', async () => {
  await inspector.button('From above').click();
  const [hall] = await inspector.pixels([11, 0, 6]);
  await inspector.choose('Why');
  await inspector.click(hall);
  assert.match(await answer(), /^[\d.]+, 3\.2, /);
  await inspector.choose('1');
  await inspector.click(hall);
  assert.match(await answer(), /^[\d.]+, 0, /);
});

test('sliders rebake as they move, and undo goes back', async () => {
  await inspector.load();
  const [surface, cost] = [await inspector.figure('Surface'), await inspector.figure('Cost')];
  const { x, y, width } = await inspector.labelled('Radius').boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 9);
  await page.mouse.down();
  await page.mouse.move(x + 0.35 * width, y + 9, { steps: 3 });
  await inspector.settle();
  assert.ok((await inspector.figure('Surface')) < surface - 20);
  await page.mouse.up();
  await assertProgramAgrees(courtyard);
  await inspector.button('Undo').click();
  await inspector.labelled('Cost of road').press('End');
  await inspector.settle();
  assert.equal(await inspector.figure('Surface'), surface);
  assert.ok((await inspector.figure('Cost')) > cost + 10);
  assert.match(await assertProgramAgrees(courtyard), /^# Settings for the courtyard[^]*cost = 100\n/);
});

test('with no path, why marks the door and its change opens it', async () => {
  await inspector.drop({ 'door.obj': narrowDoor });
  await inspector.button('From above').click();
  const [start, goal, door, byWall] = await inspector.pixels([3, 0, 3], [17, 0, 3], [10, 0, 5], [9.8, 0, 2]);
  await inspector.choose('Path');
  await inspector.click(start, goal);
  assert.match(await answer(), /^No path.*a radius of 0\.2\d* m passes/);
  const [x, y] = await inspector.pin(/^(?!Start|Goal)/);
  assert.ok(Math.hypot(x - door[0], y - door[1]) < 20);
  await page.getByRole('button', { name: /^Set agent\.radius/ }).click();
  await inspector.settle();
  assertNear(await inspector.figure('Length'), 2 * Math.hypot(7, 2), 0.3);
  await assertProgramAgrees({ 'door.obj': narrowDoor });

  await inspector.choose('Why');
  await inspector.click(byWall);
  assert.match(await answer(), /Radius/);
});

test('links, volumes and obstacles are placed by clicking', async () => {
  const files = { 'yards.obj': floor([0, 0], [9, 10]) + floor([11, 0], [20, 10]) };
  await inspector.drop(files);
  await inspector.button('From above').click();
  const spots = [
    [8, 0, 3],
    [12, 0, 3],
    [14, 0, 5],
    [18, 0, 8],
    [5, 0, 3],
  ];
  const [west, east, corner, opposite, onPath] = await inspector.pixels(...spots);
  await inspector.click(west, east);
  const surface = await inspector.figure('Surface');
  await inspector.choose('Volume');
  await inspector.click(corner, opposite);
  assertNear(surface - (await inspector.figure('Surface')), 4.8 * 3.8, 1.5);
  assert.match(await assertProgramAgrees(files), /\[\[links\]\]/);

  await inspector.choose('Path');
  await inspector.type([2, 0, 3], [18, 0, 3]);
  assertNear(await inspector.figure('Length'), 16);
  for (const [least, most] of [
    [16.2, 17],
    [15.9, 16.1],
  ]) {
    await inspector.choose('Obstacle');
    await inspector.click(onPath);
    await inspector.choose('Path');
    assertNear(await inspector.figure('Length'), (least + most) / 2, (most - least) / 2);
  }
  await inspector.button('Remove link 1').click();
  await inspector.settle();
  assert.match(await answer(), /No path/);
});

test('a crowd is spawned, outlives a rebake, and arrives', async () => {
  await inspector.drop({ 'yard.obj': floor([0, 0], [20, 10]) });
  await inspector.button('From above').click();
  const [here, there] = await inspector.pixels([5, 0, 4], [15, 0, 4]);
  await inspector.choose('Crowd');
  await inspector.enter('How many value', 6);
  await inspector.click(here);
  await inspector.enter('Climb value', 0.5);
  assert.deepEqual([await inspector.figure('Agents'), await inspector.figure('Arrived')], [6, 0]);
  await inspector.click(there);
  await page.locator('dd[aria-label=Arrived]', { hasText: '6' }).waitFor();
});

test('a bad file gets the message of the program, and the page keeps working', async () => {
  const polygons = await inspector.figure('Polygons');
  const cases = [
    ['bad.obj', 'v 0 0 0\nv 1,5 0 0\n', ['bake']],
    ['bad.glb', keep['keep.glb'].subarray(0, 500), ['bake']],
    ['bad.fbx', 'Kaydara', ['bake']],
    ['bad.toml', '[agent]\nraduis = 1', ['bake', '-c']],
    ['bad.nav', 'no mesh at all', ['info']],
  ];
  for (const [name, content, words] of cases) {
    await inspector.drop({ [name]: content });
    assertSameMessage(await alert(), navbake({ [name]: content }, [...words, name]).error);
    assert.equal(await inspector.figure('Polygons'), polygons);
    await inspector.button('Dismiss').click();
  }
  await inspector.drop({ 'wide.toml': 'agent.radius = 2' });
  assertNear(await inspector.figure('Surface'), 16 * 6, 1);
});

test('a level with no floor stays open, so that its settings can be mended', async () => {
  await inspector.drop({ 'reversed.obj': floor([20, 0], [0, 10]) });
  assert.match(await alert(), /^reversed\.obj: nothing is walkable/);
  assert.ok(await inspector.button('Download .nav').isDisabled());
  await inspector.labelled('Flip faces').check();
  await inspector.settle();
  assertNear(await inspector.figure('Surface'), 19.2 * 9.2, 1);
});

test('glTF comes with its includes and profiles, in one drop or two', async () => {
  const { 'keep.glb': glb, ...settings } = keep;
  await inspector.drop(settings);
  assert.match(await alert(), /keep\.glb/);
  await inspector.button('Dismiss').click();
  await inspector.drop({ 'keep.glb': glb });
  assertSameBytes((await inspector.download('Download .nav')).bytes, programBake(keep, 'keep.toml'));
  await inspector.labelled('Profile').selectOption('ogre');
  await inspector.enter('Radius value', 1.1);
  assert.match(await assertProgramAgrees({ 'keep.glb': glb }, 'ogre'), /\[profiles\.ogre\]\nradius = 1\.1/);
});

test('a .nav opens alone, and gives paths', async () => {
  const mesh = programBake({ 'a.obj': floor([0, 0], [20, 10]), 'a.toml': "levels = ['a.obj']" }, 'a.toml');
  await page.locator('input[type=file]').setInputFiles({ name: 'a.nav', mimeType: '', buffer: mesh });
  await page.getByText('as opened').waitFor();
  await inspector.choose('Path');
  await inspector.type([1, 0, 1], [4, 0, 5]);
  assertNear(await inspector.figure('Length'), 5);
  assert.ok(await inspector.labelled('Radius').isDisabled());
  assertSameBytes((await inspector.download('Download .nav')).bytes, mesh);
});

test('names from files stay text', async () => {
  const name = '<img src=x onerror=alert(1)>".[a]';
  const [key, file] = [JSON.stringify(name), '<b>level.obj'];
  const files = { [file]: floor([0, 0], [20, 10]) };
  const toml = `areas.${key}.materials = [${key}]\nlinks = [{ name = ${key}, from = [1, 0, 1], to = [50, 0, 1] }]`;
  await inspector.drop({ ...files, 'names.toml': toml });
  await inspector.enter(`Cost of ${name} value`, 3);
  for (const list of ['.area', '.placed', '.warnings']) {
    assert.ok((await page.locator(list).last().textContent()).includes(name.slice(0, 20)), list);
  }
  assert.equal(await page.locator('img[src=x], b').count(), 0);
  // Not every file system allows such a name, so the program's copy goes by another.
  const settings = (await inspector.download('Download settings')).bytes.toString().replace(file, 'a.obj');
  const expected = programBake({ 'a.obj': files[file], 'a.toml': settings }, 'a.toml');
  assertSameBytes((await inspector.download('Download .nav')).bytes, expected);
});

test('the whole file can be edited as TOML', async () => {
  await inspector.drop({ 'yard.obj': floor([0, 0], [20, 10]) });
  await inspector.button('Edit as TOML').click();
  await inspector.labelled('TOML').fill("levels = ['yard.obj']\nradius = 2");
  await inspector.button('Apply').click();
  assert.match(await alert(), /^yard\.toml, line 2: unknown key `radius`/);
  await inspector.labelled('TOML').fill("levels = ['yard.obj']\nagent.radius = 2");
  await inspector.button('Apply').click();
  await inspector.settle();
  assertNear(await inspector.figure('Surface'), 16 * 6, 1);
});

test('a path is found from the keyboard alone', async () => {
  await inspector.choose('Why');
  await inspector.button('Help').focus();
  for (let tabs = 0; !(await page.evaluate(() => document.activeElement.matches('canvas'))); tabs++) {
    assert.ok(tabs < 50, 'Tab never reaches the view');
    await page.keyboard.press('Tab');
  }
  for (const key of ['1', 't', 'Enter', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await inspector.settle();
  assert.match(await inspector.labelled('Ends').textContent(), /^10, 0, 5 → 1\d(\.\d+)?, 0, 5$/);
  assert.ok((await inspector.figure('Length')) > 0.5);
});

test('a long bake shows progress, leaves the page free, and is cancelled by a newer one', async () => {
  const files = { 'plain.obj': floor([0, 0], [1500, 1500]) };
  await inspector.drop({ ...files, 'plain.toml': 'agent.radius = 8\nvoxels.tile_cells = 32' });
  // Some 200,000 tiles, of which the first few per cent are enough.
  await inspector.labelled('Radius value').fill('0.2');
  await inspector.labelled('Radius value').press('Enter');
  await page.waitForFunction(() => document.querySelector('progress')?.value > 0);
  assert.ok(await inspector.button('Download .nav').isDisabled());
  // Had the older bake finished, its mesh would have been shown meanwhile.
  await page.evaluate(() => {
    const surface = document.querySelector('dd[aria-label=Surface]');
    window.shown = new Set();
    const note = () => window.shown.add(surface.textContent);
    new MutationObserver(note).observe(surface, { subtree: true, characterData: true, childList: true });
  });
  await inspector.enter('Radius value', 10);
  assert.equal(await page.evaluate(() => window.shown.size), 1);
  assertNear(await inspector.figure('Surface'), 1480 * 1480, 1000);
});
