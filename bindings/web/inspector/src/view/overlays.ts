// What is drawn over the mesh: links, volumes, obstacles and the path.

import type { Anchor, Link, Point, VolumeTable } from 'navbake';
import { CylinderGeometry, MathUtils, Mesh, QuadraticBezierCurve3, Quaternion, Vector3 } from 'three';

import { agentHeight, layers } from '../state/display';
import { carved, obstacles } from '../state/obstacles';
import { frame, settings, project } from '../state/project';
import { found } from '../state/route';
import { layer, pen, RANK, surfaceMaterial } from './drawing';
import { COLOURS } from './palette';
import { local } from './viewport';

const ARC_SEGMENTS = 12;
const CIRCLE_SEGMENTS = 32;

const linkPen = pen(COLOURS.link, 2.5);
const looseLinkPen = pen(COLOURS.fault, 2.5);
const volumePen = pen(COLOURS.tile, 1.25);
const pathPen = pen(COLOURS.path, 4);
const partialPathPen = pen(COLOURS.fault, 2.5);
const solid = surfaceMaterial(RANK.level, { color: COLOURS.obstacle, flatShading: false });

layer(() => {
  const links = (layers.links.value && carved.value?.mesh.links()) || [];
  const strokes = (attached: boolean) =>
    links.filter((link) => link.attached === attached).flatMap(linkStrokes);
  return [linkPen(strokes(true)), looseLinkPen(strokes(false))];
});

layer(() => {
  const volumes = (layers.volumes.value && settings.value?.table.volumes) || [];
  const isShown = ({ profiles }: VolumeTable) =>
    profiles?.includes(project.value?.profile ?? 'default') ?? true;
  return [volumePen(volumes.filter(isShown).flatMap(volumeStrokes))];
});

export const obstacleSolids = layer(() =>
  obstacles.value.map(({ base, radius, height }) => {
    const cylinder = new Mesh(new CylinderGeometry(radius, radius, height, CIRCLE_SEGMENTS), solid);
    cylinder.position.copy(local(base)).addScaledVector(upward(), height / 2);
    cylinder.quaternion.copy(uprighting());
    return cylinder;
  }),
);

layer(() => {
  const path = found.value?.draped;
  if (!path) return undefined;
  const [points, linkLegs] = [path.points.map(local), new Set(path.links.map(({ leg }) => leg))];
  const legs = points
    .slice(1)
    .map((to, leg) => (linkLegs.has(leg) ? arc(points[leg]!, to) : [points[leg]!, to]));
  return [(path.status === 'complete' ? pathPen : partialPathPen)(legs)];
});

export function upward(): Vector3 {
  return frame.value.up === 'y' ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1);
}

/** Stands one of three.js's solids, whose axis is Y, on the level's floor. */
export function uprighting(): Quaternion {
  return new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), upward());
}

function arc(from: Vector3, to: Vector3): Vector3[] {
  const peak = from
    .clone()
    .lerp(to, 0.5)
    .addScaledVector(upward(), from.distanceTo(to) / 3);
  return new QuadraticBezierCurve3(from, peak, to).getPoints(ARC_SEGMENTS);
}

/** An arc, a bar across each end that is as wide as the link, and an arrowhead at each end that it leads to. */
function linkStrokes({ from, to, oneWay, width }: Link): Vector3[][] {
  const points = arc(local(from), local(to));
  const across = local(to).sub(local(from)).cross(upward());
  if (across.lengthSq() === 0) across.setX(1);
  const size = agentHeight.value / 5;
  const beside = (point: Vector3, by: number) => point.clone().add(across.clone().setLength(by));
  const arrowhead = ([tip, before]: Vector3[]) => {
    const neck = before!.clone().sub(tip!).setLength(size).add(tip!);
    return [beside(neck, size / 2), tip!, beside(neck, -size / 2)];
  };
  const bars =
    width > 0 ? [from, to].map((end) => [-0.5, 0.5].map((side) => beside(local(end), side * width))) : [];
  return [points, arrowhead(points.toReversed()), ...(oneWay ? [] : [arrowhead(points)]), ...bars];
}

/** The rings at its bottom and top, and posts between them. One that is placed by name is left out. */
function volumeStrokes(volume: VolumeTable): Vector3[][] {
  const prism = prismOf(volume);
  if (!prism) return [];
  const [{ up }, { ring, height }] = [frame.value, prism];
  const roof = Math.max(...ring.map((corner) => corner[up])) + height;
  const top = ring.map((corner) => Object.assign(corner.clone(), { [up]: roof }));
  const every = volume.cylinder ? CIRCLE_SEGMENTS / 4 : 1;
  const posts = ring.map((corner, index) => [corner, top[index]!]).filter((_, index) => index % every === 0);
  return [[...ring, ring[0]!], [...top, top[0]!], ...posts];
}

function prismOf({ box, cylinder, prism }: VolumeTable): { ring: Vector3[]; height: number } | undefined {
  const anchors = box ? [box.min, box.max] : cylinder ? [cylinder.base] : (prism?.base ?? []);
  const points = anchors.flatMap((anchor) => pointOf(anchor) ?? []).map(local);
  const [[first, second], { up }] = [points, frame.value];
  if (!first || points.length < anchors.length) return undefined;
  if (cylinder) {
    const spoke = (index: number) =>
      new Vector3(cylinder.radius).applyAxisAngle(upward(), (2 * Math.PI * index) / CIRCLE_SEGMENTS);
    return {
      ring: Array.from({ length: CIRCLE_SEGMENTS }, (_, index) => spoke(index).add(first)),
      ...cylinder,
    };
  }
  if (!box || !second) return { ring: points, height: prism?.height ?? 0 };
  const far = Object.assign(second.clone(), { [up]: first[up] });
  const [centre, turn] = [first.clone().lerp(far, 0.5), MathUtils.degToRad(box.turn ?? 0)];
  const corners = [first, first.clone().setX(far.x), far, far.clone().setX(first.x)];
  const ring = corners.map((corner) => corner.clone().sub(centre).applyAxisAngle(upward(), turn).add(centre));
  return { ring, height: second[up] - first[up] };
}

function pointOf(anchor: Anchor): Point | undefined {
  return typeof anchor === 'string' ? undefined : new Vector3(...anchor);
}
