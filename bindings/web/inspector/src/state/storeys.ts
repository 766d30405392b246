// Finds the heights at which a mesh has most of its floor.

import { Triangle } from 'three';

/** A floor smaller than this share of the largest is a table top or a landing, not a storey. */
const LEAST_SHARE = 0.03;
/** Unless it is this large, in squares of the agent's height: a tower's floors are small beside a city's streets. */
const SURE_AREA = 60;
const MOST_STOREYS = 40;
/** Heights are binned this many times finer than the agent's. */
const BINS_IN_HEIGHT = 4;

/**
 * The heights of the storeys, from the lowest. Level ground is binned by height, and the fullest bins are taken
 * in turn, but none within the agent's height of one taken before.
 */
export function findStoreys(triangles: Float32Array, up: 'y' | 'z', agentHeight: number): number[] {
  const [bins, triangle] = [new Map<number, { area: number; moment: number }>(), new Triangle()];
  for (let at = 0; at < triangles.length; at += 9) {
    const corners = [triangle.a, triangle.b, triangle.c];
    const heights = corners.map((corner, index) => corner.fromArray(triangles, at + 3 * index)[up]);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const [area, key] = [triangle.getArea(), Math.round((low * BINS_IN_HEIGHT) / agentHeight)];
    if (high - low > agentHeight / BINS_IN_HEIGHT || area === 0) continue;
    const bin = bins.get(key) ?? { area: 0, moment: 0 };
    bins.set(key, { area: bin.area + area, moment: bin.moment + area * low });
  }
  const fullest = [...bins.values()].toSorted((a, b) => b.area - a.area);
  const least = Math.min(LEAST_SHARE * (fullest[0]?.area ?? 0), SURE_AREA * agentHeight ** 2);
  const storeys: number[] = [];
  for (const { area, moment } of fullest) {
    if (area < least || storeys.length === MOST_STOREYS) break;
    if (storeys.every((taken) => Math.abs(taken - moment / area) >= agentHeight)) storeys.push(moment / area);
  }
  return storeys.toSorted((a, b) => a - b);
}
