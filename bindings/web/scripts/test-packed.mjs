// Runs `test/package` as a stranger would use the package: installed from its tarball, outside the checkout.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const project = mkdtempSync(join(tmpdir(), 'navbake-'));
const env = { ...process.env, REPOSITORY: resolve('../..') };

/** @type {(program: string, words: string[], cwd?: string) => void} */
const run = (program, words, cwd = project) =>
  void execFileSync(program, words, { cwd, env, stdio: 'inherit' });

try {
  run('npm', ['pack', '--silent', '--pack-destination', project], '.');
  const tarball = `./${readdirSync(project)[0]}`;
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--silent', '--offline', '--no-audit', tarball]);
  mkdirSync(join(project, 'node_modules/@types'));
  for (const peer of ['node_modules/three', 'node_modules/@types/three']) {
    symlinkSync(resolve(peer), join(project, peer), 'junction');
  }
  cpSync('test', join(project, 'test'), { recursive: true });
  run(resolve('node_modules/.bin/tsc'), ['-p', 'test/package']);
  const tests = readdirSync('test/package').filter((name) => name.endsWith('.test.mjs'));
  run(process.execPath, ['--test', '--test-reporter=spec', ...tests.map((name) => `test/package/${name}`)]);
} finally {
  rmSync(project, { recursive: true });
}
