// The canvas and its camera. The scene is in metres with +Y up; `world` holds the level in its own axes and unit.

import { effect, signal } from '@preact/signals';
import type { Point } from 'navbake';
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Plane,
  Raycaster,
} from 'three';
import { Scene, Sphere, Vector2, Vector3, WebGLRenderer, type Object3D } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { bounds, slice } from '../state/display';
import { frame, metre } from '../state/project';

/** Towards the camera, in the two set views. From above it is not quite upright, which would have no heading. */
const VIEWS = { oblique: new Vector3(0.3, 0.85, 1).normalize(), top: new Vector3(0, 1, 1e-4) };
/** How far in front of the level's middle the oblique view looks, as a share of the level's radius. */
const BACK_OFF = 0.22;

export const canvas = document.createElement('canvas');
export const world = new Group();
/** The slice, for every material that it cuts. */
export const slicePlanes = [new Plane(new Vector3(0, -1, 0)), new Plane(new Vector3(0, 1, 0))] as const;
/** Counts up whenever a point of the level has moved on the screen. */
export const cameraMoves = signal(0);

const camera = new PerspectiveCamera(35);
const controls = new OrbitControls(camera, canvas);
const sun = new DirectionalLight(0xffffff, 1.3);
const scene = new Scene().add(world, sun, new HemisphereLight(0xffffff, 0x30343c, 2));
const extent = new Sphere(new Vector3(), 10);
let renderer: WebGLRenderer | undefined;
let isDrawDue = false;

/** Throws if the browser has no WebGL. */
export function startViewport(host: HTMLElement): void {
  renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.localClippingEnabled = true;
  host.prepend(canvas);
  sun.position.set(-0.6, 1, 0.35);
  Object.assign(controls, {
    zoomToCursor: true,
    screenSpacePanning: false,
    keyPanSpeed: 30,
    keyRotateSpeed: 10,
  });
  controls.listenToKeyEvents(canvas);
  controls.addEventListener('change', onCameraMove);
  canvas.addEventListener('webglcontextrestored', redraw);
  new ResizeObserver(() => resize(host)).observe(host);
  resize(host);

  effect(() => {
    world.rotation.x = frame.value.up === 'z' ? -Math.PI / 2 : 0;
    world.scale.setScalar(1 / metre.value);
    world.updateMatrixWorld();
  });
  effect(() => void (bounds.value && showAll()));
  effect(() => {
    // A shader cannot be trusted with infinity.
    const [{ bottom, top }, far] = [slice.value, 1e15];
    slicePlanes[0].constant = Math.min(top / metre.value, far);
    slicePlanes[1].constant = Math.min(-bottom / metre.value, far);
    redraw();
  });
}

/** Frames are drawn only on request, so an idle page costs nothing. */
export function redraw(): void {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    renderer?.render(scene, camera);
  });
}

/** Backs the camera off until every corner of the level's box is in view. */
export function showAll(view: keyof typeof VIEWS = 'oblique'): void {
  const box = bounds.peek()?.clone().applyMatrix4(world.matrixWorld);
  if (!box) return;
  box.getBoundingSphere(extent);
  controls.target.copy(extent.center);
  camera.position.copy(extent.center).add(VIEWS[view]);
  camera.lookAt(extent.center);
  const [toCamera, spread] = [
    camera.quaternion.clone().invert(),
    Math.tan(MathUtils.degToRad(camera.fov / 2)),
  ];
  const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
    const corner = new Vector3(
      box[bits & 1 ? 'max' : 'min'].x,
      box[bits & 2 ? 'max' : 'min'].y,
      box[bits & 4 ? 'max' : 'min'].z,
    );
    const { x, y, z } = corner.sub(extent.center).applyQuaternion(toCamera);
    return z + (1.05 * Math.max(Math.abs(x) / camera.aspect, Math.abs(y))) / spread;
  });
  camera.position.copy(extent.center).addScaledVector(VIEWS[view], Math.max(...distances, 1));
  if (view === 'oblique') {
    // Perspective makes the near half the larger, and the tool's card covers the bottom of the view.
    const back = VIEWS[view]
      .clone()
      .setY(0)
      .setLength(BACK_OFF * extent.radius);
    for (const point of [camera.position, controls.target]) point.add(back);
  }
  controls.update();
  onCameraMove();
}

/** Brings a point of the level to the middle of the view, from no further than a room away. */
export function lookAt(point: Point): void {
  const offset = camera.position.clone().sub(controls.target).clampLength(0, 30);
  controls.target.copy(world.localToWorld(local(point)));
  camera.position.copy(controls.target).add(offset);
  controls.update();
}

export function zoom(factor: number): void {
  camera.position.lerp(controls.target, 1 - 1 / factor);
  controls.update();
}

/** The point that the camera turns about, as `world` holds it. */
export function focus(): Vector3 {
  return world.worldToLocal(controls.target.clone());
}

/** A point of the level, as `world` holds it. */
export function local(point: Point): Vector3 {
  return new Vector3().copy(point).sub(frame.peek().origin);
}

/** Where a point of the level is on the canvas, in CSS pixels, if it is in view. */
export function toScreen(point: Point): Vector2 | undefined {
  const { x, y, z } = world.localToWorld(local(point)).project(camera);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
  return new Vector2(((1 + x) / 2) * canvas.clientWidth, ((1 - y) / 2) * canvas.clientHeight);
}

/** The point of some objects that is seen at a pixel of the canvas. */
export function pick(x: number, y: number, objects: Object3D[]): Point | undefined {
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight), camera);
  world.updateMatrixWorld();
  const hits = ray.intersectObjects(objects);
  const hit = hits.find(({ point }) => slicePlanes.every((plane) => plane.distanceToPoint(point) >= 0));
  return hit && world.worldToLocal(hit.point).add(frame.peek().origin);
}

function resize({ clientWidth, clientHeight }: HTMLElement): void {
  renderer?.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer?.setSize(clientWidth, clientHeight, false);
  camera.aspect = clientWidth / Math.max(clientHeight, 1);
  onCameraMove();
}

/** Keeps the depth buffer's range tight, for a room as for a city. */
function onCameraMove(): void {
  camera.near = Math.max(controls.getDistance() / 100, 0.01);
  camera.far = camera.position.distanceTo(extent.center) + 2 * extent.radius + 10;
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  cameraMoves.value = cameraMoves.peek() + 1;
  redraw();
}
