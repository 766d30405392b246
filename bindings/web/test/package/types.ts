// Not run: it shows that the packed declarations are whole, and that they refuse mistakes.

import { bake, init, Level, Settings, whyRoute, type Path } from 'navbake';
import { NavMesh } from 'navbake/runtime';
import { addScene, NavMeshHelper } from 'navbake/three';
import { Scene, Vector3 } from 'three';

await init();
const [scene, point] = [new Scene(), new Vector3()];
const level = addScene(Level.empty(), scene);
const mesh: NavMesh = bake(level, { agent: { radius: 0.5 }, areas: { mud: { cost: 3 } } }).mesh;
scene.add(new NavMeshHelper(mesh));

export const path: Path = mesh.findPath(point, point, { exclude: ['mud'] });
export const eased: Settings = Settings.from({}).withChanges(whyRoute(level, {}, point, point).changes);
export const speed: number = mesh.createCrowd().add(point).velocity.x;

// @ts-expect-error: the key is `radius`.
bake(level, { agent: { raduis: 0.5 } });
// @ts-expect-error: there may be no mesh there.
export const area: string = mesh.snap(point).area;
