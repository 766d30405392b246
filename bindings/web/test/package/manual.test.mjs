// Runs each JavaScript snippet of the manual, in a folder with the courtyard and its mesh.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { courtyard, programBake, read } from '../support.mjs';

test('the snippets of the manual run', () => {
  // Inside the project that installed the package, which is itself temporary.
  const cwd = mkdtempSync('manual-');
  writeFileSync(join(cwd, 'courtyard.obj'), courtyard['courtyard.obj']);
  writeFileSync(join(cwd, 'courtyard.nav'), programBake(courtyard, 'courtyard.toml'));
  const pages = Object.values(read('docs/web.md', 'bindings/web/README.md')).join('');
  const snippets = [...pages.matchAll(/```js\r?\n([^]*?)```/g)];
  assert.ok(snippets.length > 0);
  for (const [, input] of snippets) {
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], { cwd, input });
    assert.equal(status, 0, `${input}\n${stderr}`);
  }
});
