// Runs one job at a time, and keeps the level between them.

import { init, Level, Settings } from 'navbake';

import { messageOf } from '../format';
import { jobs, type Context, type Files, type Reply, type Request } from './jobs';

/** Progress is reported no more often than it can be seen. */
const PROGRESS_MILLISECONDS = 50;

class Stopped extends Error {}

let files: Files = {};
let loaded: { key: string; level: Level } | undefined;

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  try {
    files = request.files ?? files;
    await init(request.module);
    reply({ kind: 'done', output: run(request) });
  } catch (error) {
    if (error instanceof Stopped) reply({ kind: 'stopped' });
    else if (error instanceof WebAssembly.RuntimeError) reply({ kind: 'crashed', message: error.message });
    else reply({ kind: 'failed', message: messageOf(error) });
  }
});

function run({ name, toml, levelKey, job, inputs, stop }: Request): unknown {
  const settings = Settings.parse(toml, name);
  if (loaded?.key !== levelKey) {
    const level = Level.load(settings, files);
    loaded?.level.free();
    loaded = { key: levelKey, level };
  }
  let reported = performance.now();
  const onProgress = (done: number, total: number) => {
    if (stop && Atomics.load(stop, 0) === 1) throw new Stopped();
    if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
    reported = performance.now();
    reply({ kind: 'progress', share: done / total });
  };
  const work = jobs[job] as (context: Context, ...inputs: unknown[]) => unknown;
  return work({ level: loaded.level, settings, onProgress }, ...inputs);
}

function reply(message: Reply): void {
  postMessage(message);
}
