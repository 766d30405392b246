// Makes a project of whatever files are dropped.

import { NavMesh, Settings } from 'navbake';

import courtyard from '../../../../../samples/courtyard/courtyard.obj?raw';
import courtyardSettings from '../../../../../samples/courtyard/courtyard.toml?raw';
import { messageOf } from '../format';
import type { Files } from '../worker/jobs';
import { adopt, adoptMesh, attempt, level, project } from './project';
import { route } from './route';

const LEVEL = /\.(obj|gltf|glb|stl|ply)$/i;
const SETTINGS = /\.toml$/i;
const MESH = /\.nav$/i;

/** The files of the last drop that failed, and why. The next drop may bring one that they lacked. */
let refused: { files: Files; message: string } | undefined;

export async function openSample(): Promise<void> {
  await open({ 'courtyard.obj': courtyard, 'courtyard.toml': courtyardSettings });
  route.value = { start: { x: 21, y: 0, z: 23 }, goal: { x: 13, y: 3.2, z: 3 } };
}

export function openFiles(dropped: readonly File[]): Promise<void> {
  return attempt(async () => {
    if (dropped.length === 0) return;
    const contents = dropped.map(async (file) => [file.name, await read(file)] as const);
    const wasLacking = ({ name }: File) => refused?.message.includes(`${name}: it is not among the files`);
    const earlier = dropped.some(wasLacking) ? refused?.files : {};
    const files = { ...earlier, ...Object.fromEntries(await Promise.all(contents)) };
    refused = undefined;
    await open(files).catch((error: unknown) => {
      refused = { files, message: messageOf(error) };
      throw error;
    });
  });
}

function read(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch((error: unknown) => {
    throw new Error(`cannot read ${file.name}: ${messageOf(error)}`);
  });
}

async function open(dropped: Files): Promise<void> {
  const names = Object.keys(dropped);
  const [meshName, settingsName] = [names.find((name) => MESH.test(name)), mainSettings(dropped)];
  const stored = meshName === undefined ? undefined : readMesh(meshName, dropped);
  let levels = names.filter((name) => LEVEL.test(name));
  // A file of an unknown kind is ignored beside others, as a texture is. Alone, the library says what is wrong.
  if (levels.length === 0 && !stored && settingsName === undefined) levels = names;

  const name = settingsName ?? (levels[0] ?? meshName ?? '').replace(/(\.[^.]*)?$/, '.toml');
  let settings =
    settingsName === undefined
      ? Settings.parse(stored?.settingsText ?? '', name)
      : Settings.load(name, dropped);
  if (stored && levels.length === 0) return adoptMesh({ files: dropped, name, settings }, stored);

  // Settings that come alone are for the level that is open, unless they name another.
  const current = levels.length === 0 && level.value ? project.value : undefined;
  if (!settings.table.levels) settings = settings.with('levels', current?.settings.table.levels ?? levels);
  return adopt({ files: current?.files ?? dropped, name, settings }, stored);
}

/** Of several settings files, the one that no other includes. */
function mainSettings(files: Files): string | undefined {
  const names = Object.keys(files).filter((name) => SETTINGS.test(name));
  const isWhole = (name: string, without?: string) => {
    try {
      return Settings.load(
        name,
        Object.fromEntries(names.filter((it) => it !== without).map((it) => [it, files[it]!])),
      );
    } catch {
      return false;
    }
  };
  const isIncluded = (name: string) => names.some((other) => other !== name && !isWhole(other, name));
  return names.find((name) => !isWhole(name)) ?? names.find((name) => !isIncluded(name)) ?? names[0];
}

function readMesh(name: string, files: Files): NavMesh {
  try {
    return NavMesh.fromBytes(files[name] as ArrayBuffer);
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
  }
}
