// The layers that come from the finished mesh.

import { computed } from '@preact/signals';
import type { Geometry, NavMesh } from 'navbake';
import { areaColour } from 'navbake/three';
import { Color, Vector3 } from 'three';

import { agentHeight, layers, storeys, surface } from '../state/display';
import { geometry } from '../state/obstacles';
import { frame, mesh } from '../state/project';
import { layer, lineMaterial, lines, RANK, surfaceMaterial, triangles } from './drawing';
import { COLOURS, ramp, series } from './palette';

const fill = surfaceMaterial(RANK.surface, { vertexColors: true });
const edge = lineMaterial(COLOURS.edge, 0.25);
const wall = lineMaterial(COLOURS.edge, 0.9);
const seam = lineMaterial(COLOURS.tile, 0.9);

/** The least and the greatest height of the mesh, from the origin. */
export const meshHeights = computed((): [number, number] => {
  const [corners, { up, origin }] = [mesh.value?.counts().bounds, frame.value];
  return corners ? [corners[0][up] - origin[up], corners[1][up] - origin[up]] : [0, 0];
});

export const meshSurface = layer(() => {
  const [shape, current] = [geometry.value, mesh.value];
  const colourOf = shape && current && colouring(shape, current);
  if (!colourOf) return undefined;
  const inner = surface.value === 'heights' ? sidesOf(shape.triangles) : shape.edges;
  return [triangles(shape.triangles, fill, colourOf), lines(inner, edge), lines(shape.walls, wall)];
});

layer(() => {
  const [shape, current] = [geometry.value, mesh.value];
  return [layers.tiles.value && shape && current && lines(tileBorders(shape, current), seam)];
});

/** The colour of each vertex, if the surface on show is one of the mesh's. */
function colouring(shape: Geometry, { areas, up }: NavMesh): ((vertex: number) => Color) | undefined {
  const heightOf = (vertex: number) => shape.triangles[3 * vertex + (up === 'y' ? 1 : 2)]!;
  switch (surface.value) {
    case 'polygons': {
      const colours = areas.map(({ name }, index) => new Color(areaColour(index, name)));
      return (vertex) => colours[shape.areas[triangleOf(vertex)]!]!;
    }
    case 'heights': {
      const [low, high] = meshHeights.value;
      return (vertex) => ramp((heightOf(vertex) - low) / (high - low));
    }
    case 'islands': {
      const colours: Color[] = [];
      return (vertex) => {
        const island = shape.islands[triangleOf(vertex)]!;
        return (colours[island] ??= series(island));
      };
    }
    case 'storeys': {
      const [floors, colours] = [storeys.value, [0, ...storeys.value].map((_, index) => series(index))];
      const isUnder = (vertex: number) => (floor: number) =>
        floor <= heightOf(vertex) + agentHeight.value / 2;
      return (vertex) => colours[Math.max(floors.findLastIndex(isUnder(vertex)), 0)]!;
    }
    default:
      return undefined;
  }
}

function triangleOf(vertex: number): number {
  return Math.floor(vertex / 3);
}

function sidesOf(corners: Float32Array): Float32Array {
  const sides = new Float32Array(2 * corners.length);
  for (let at = 0; at < corners.length; at += 9) {
    [0, 3, 3, 6, 6, 0].forEach((corner, end) => {
      sides.set(corners.subarray(at + corner, at + corner + 3), 2 * at + 3 * end);
    });
  }
  return sides;
}

/** The edges that lie along the grid of tiles, so that the grid follows every floor. */
function tileBorders({ edges }: Geometry, { tileSize, up }: NavMesh): Float32Array {
  const [borders, from, to] = [[] as number[], new Vector3(), new Vector3()];
  const isOnGrid = (value: number) => {
    const tiles = value / (tileSize ?? NaN);
    return Math.abs(tiles - Math.round(tiles)) < 1e-4;
  };
  for (let at = 0; at < edges.length; at += 6) {
    from.fromArray(edges, at);
    to.fromArray(edges, at + 3);
    const axes = ['x', up === 'y' ? 'z' : 'y'] as const;
    if (axes.some((axis) => from[axis] === to[axis] && isOnGrid(from[axis]))) borders.push(...from, ...to);
  }
  return new Float32Array(borders);
}
