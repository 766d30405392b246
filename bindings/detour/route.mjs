// As route.cpp, with npm's build of Detour:  echo 1 0 12.5  25 3.2 3 | node route.mjs courtyard.bin
import { readFileSync } from "node:fs";
import { NavMeshQuery, importNavMesh, init } from "recast-navigation";

await init();
const { navMesh } = importNavMesh(readFileSync(process.argv[2]));
const query = new NavMeshQuery(navMesh, { maxNodes: 65535 });

/** @param {number[]} numbers */
function snap([x, y, z]) {
  return query.findNearestPoly({ x, y, z }, { halfExtents: { x: 1, y: 1, z: 1 } });
}

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const numbers = line.trim().split(/\s+/).map(Number);
  const [start, goal] = [snap(numbers), snap(numbers.slice(3))];
  const { path } = query.computePath(start.nearestPoint, goal.nearestPoint, { maxPathPolys: 4096 });
  const [end, wanted] = [path.at(-1), goal.nearestPoint];
  // Detour answers a goal that is out of reach with a path that stops short.
  const arrives = end && Math.hypot(end.x - wanted.x, end.y - wanted.y, end.z - wanted.z) < 0.01;
  console.log(JSON.stringify(start.nearestRef && goal.nearestRef && arrives ? path.map(({ x, y, z }) => [x, y, z]) : []));
}
