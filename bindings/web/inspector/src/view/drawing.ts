// What layers are made of, and how one follows the state.

import { effect } from '@preact/signals';
import { BufferAttribute, BufferGeometry, Group, LineBasicMaterial, LineSegments, Mesh } from 'three';
import { MeshLambertMaterial, type Color, type Material, type Object3D, type Vector3 } from 'three';
import type { MeshLambertMaterialParameters } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

import { agentHeight } from '../state/display';
import { metre } from '../state/project';
import { redraw, slicePlanes, world } from './viewport';

/** Of things that lie on the same floor, those of a higher rank are drawn in front. */
export const RANK = { level: 0, surface: 1, cells: 1.25, lines: 1.5, strokes: 2 };

/**
 * How far towards the camera a rank of 1 is pulled, in metres. A mesh may lie a little under its floor, and this
 * shows it without moving it on the screen. It is less than the radius, so nothing shows through a wall.
 */
const pull = { value: 0 };
effect(() => void (pull.value = agentHeight.value / metre.value / 8));

/** A part of the scene that is made again whenever a signal changes that `draw` has read. */
export function layer(draw: () => (Object3D | false | undefined)[] | undefined): Group {
  const group = new Group();
  world.add(group);
  effect(() => {
    for (const object of draw() ?? []) if (object) group.add(object);
    redraw();
    return () => {
      // Materials are shared, and outlive their layers.
      group.traverse((object) => (object as Partial<Mesh>).geometry?.dispose());
      group.clear();
    };
  });
  return group;
}

export function surfaceMaterial(
  rank: number,
  parameters: MeshLambertMaterialParameters,
): MeshLambertMaterial {
  return ranked(new MeshLambertMaterial({ flatShading: true, ...parameters }), rank);
}

export function lineMaterial(color: number, opacity = 1): LineBasicMaterial {
  return ranked(new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false }), RANK.lines);
}

/** Three points for each triangle, and what gives each of those points its colour. */
export function triangles(
  positions: Float32Array,
  material: Material,
  colourOf?: (vertex: number) => Color,
): Mesh {
  const geometry = geometryOf(positions);
  if (colourOf) {
    const colours = new Float32Array(positions.length);
    for (let vertex = 0; 3 * vertex < positions.length; vertex++)
      colourOf(vertex).toArray(colours, 3 * vertex);
    geometry.setAttribute('color', new BufferAttribute(colours, 3));
  }
  return new Mesh(geometry, material);
}

/** Two points for each line, which is a pixel wide. */
export function lines(positions: Float32Array, material: Material): LineSegments {
  return new LineSegments(geometryOf(positions), material);
}

/** Makes a pen for wide lines, of two points each. */
export function segmentPen(color: number, linewidth: number): (ends: Float32Array) => LineSegments2 {
  const material = strokeMaterial(color, linewidth);
  return (ends) => new LineSegments2(new LineSegmentsGeometry().setPositions(ends), material);
}

/** Makes a pen for wide lines through points. They show faintly where they are hidden, or sliced away. */
export function pen(color: number, linewidth: number): (polylines: Vector3[][]) => Group | undefined {
  const seen = strokeMaterial(color, linewidth);
  const hidden = new LineMaterial({ color, linewidth: linewidth / 2, transparent: true, opacity: 0.45 });
  Object.assign(hidden, { depthTest: false, depthWrite: false });
  return (polylines) => {
    const ends = polylines.flatMap((points) => points.slice(1).flatMap((to, index) => [points[index]!, to]));
    if (ends.length === 0) return undefined;
    const geometry = new LineSegmentsGeometry().setPositions(ends.flatMap((end) => end.toArray()));
    const strokes = [hidden, seen].map((material) => new LineSegments2(geometry, material));
    strokes.forEach((stroke, index) => (stroke.renderOrder = 1 + index));
    return new Group().add(...strokes);
  };
}

function strokeMaterial(color: number, linewidth: number): LineMaterial {
  const material = new LineMaterial({
    color,
    linewidth,
    transparent: true,
    clippingPlanes: [...slicePlanes],
  });
  // This shader places its own vertices, so it is the ends that are pulled.
  material.uniforms['pull'] = pull;
  material.vertexShader = `uniform float pull;\n${material.vertexShader}`.replace(
    /vec4 (start|end) = modelViewMatrix[^;]*;/g,
    (line, end: string) => `${line} ${pulling(end, RANK.strokes)}`,
  );
  return material;
}

function geometryOf(positions: Float32Array): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
}

function ranked<M extends Material>(material: M, rank: number): M {
  material.clippingPlanes = [...slicePlanes];
  material.customProgramCacheKey = () => String(rank);
  material.onBeforeCompile = (shader) => {
    shader.uniforms['pull'] = pull;
    shader.vertexShader = `uniform float pull;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `$&\nvec4 pulled = mvPosition; ${pulling('pulled', rank)} gl_Position = projectionMatrix * pulled;`,
    );
  };
  return material;
}

/** GLSL that moves a point in view space along its own line of sight. Far off, depth is coarse and it moves more. */
function pulling(point: string, rank: number): string {
  return `${point}.xyz *= 1.0 - ${rank.toFixed(2)} * min(pull / length(${point}.xyz) + 1e-4, 0.1);`;
}
