import assert from 'node:assert/strict';
import { test } from 'node:test';

import { init, Settings } from 'navbake';

await init();

const TEXT = '# Ours.\n[agent]\nradius = 0.4  # shoulders\n\n[[links]]\nfrom = [0, 0, 0]\nto = [1, 0, 0]\n';
const link = { name: 'a "b"\n[c]', from: [2, 0, 0], to: 'Top' };

test('an edit changes only its own line', () => {
  const settings = Settings.parse(TEXT);
  assert.equal(settings.with('agent.radius', 0.25).toml, TEXT.replace('0.4', '0.25'));
  assert.equal(settings.with('mesh.seeds', undefined).toml, TEXT);
  assert.equal(settings.withEntry('links', link).withoutEntry('links', 1).toml, TEXT);
  assert.equal(settings.toml, TEXT);
});

test('edits work on every way of writing a table', () => {
  const spellings = [
    TEXT,
    'agent = { radius = 0.4 }\nlinks = [{ from = [0, 0, 0], to = [1, 0, 0] }]\nareas = {}',
    'agent.radius = 0.4\nareas.mud.cost = 2\n[[links]]\nfrom = [0, 0, 0]\nto = [1, 0, 0]',
  ];
  for (const text of spellings) {
    const { table } = Settings.parse(text)
      .with('agent.height', 2)
      .with('agent.radius', undefined)
      .with('areas."deep.water".cost', 0.1 + 0.2)
      .with('up', 'z')
      .with('auto_links', {})
      .withEntry('links', link)
      .withoutEntry('links', 0);
    assert.deepEqual(table.agent, { height: 2 });
    assert.equal(table.areas['deep.water'].cost, 0.1 + 0.2);
    assert.deepEqual([table.up, table.auto_links], ['z', {}]);
    assert.deepEqual(
      table.links.map(({ name, from, to }) => ({ name, from, to })),
      [link],
    );
  }
});

test('a wrong edit is refused', () => {
  assert.throws(() => Settings.parse(TEXT).with('agent.raduis', 1), /did you mean `radius`/);
  assert.throws(() => Settings.parse(TEXT).withoutEntry('links', 1), /no entry 1/);
});

test('a file reads the same however it was saved', () => {
  const windows = `\ufeff${TEXT.replaceAll('\n', '\r\n')}`;
  for (const saved of [Buffer.from(windows), Buffer.from(windows, 'utf16le'), TEXT.replaceAll('\n', '\r')]) {
    const edited = Settings.load('level.toml', { 'level.toml': saved }).with('agent.climb', 1);
    assert.deepEqual(edited.table, Settings.parse(TEXT).with('agent.climb', 1).table);
  }
});

test('a file is found by its path, or else by a name that no other has', () => {
  const files = { 'game/level.toml': "include = '../studio/agents.toml'", 'agents.toml': 'agent.radius = 2' };
  assert.equal(Settings.load('game/level.toml', files).table.agent.radius, 2);
  assert.throws(() => Settings.load('game/level.toml', { ...files, 'old/agents.toml': '' }), /several/);
});
