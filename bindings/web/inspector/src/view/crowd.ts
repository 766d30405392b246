// The crowd's agents, as one instanced body that is moved in place.

import { effect } from '@preact/signals';
import type { AgentState } from 'navbake';
import { CapsuleGeometry, Color, InstancedMesh, Matrix4, Vector3 } from 'three';

import { MOST_AGENTS, walkers } from '../state/crowd';
import { agentHeight } from '../state/display';
import { mesh, metre } from '../state/project';
import { RANK, surfaceMaterial } from './drawing';
import { uprighting } from './overlays';
import { COLOURS } from './palette';
import { local, redraw, world } from './viewport';

/** One unit in radius and in height, standing on zero. */
const body = new CapsuleGeometry(1, 3, 3, 10).scale(1, 1 / 5, 1).translate(0, 0.5, 0);
const bodies = new InstancedMesh(body, surfaceMaterial(RANK.level, { flatShading: false }), MOST_AGENTS);
bodies.frustumCulled = false;
bodies.setColorAt(0, new Color());
world.add(bodies);

effect(() => {
  const radius = Math.max(mesh.value?.agent.radius ?? 0, 0.1 * metre.value);
  const [size, turn, matrix] = [new Vector3(radius, agentHeight.value, radius), uprighting(), new Matrix4()];
  walkers.value.forEach(({ position, state }, index) => {
    bodies.setMatrixAt(index, matrix.compose(local(position), turn, size));
    bodies.setColorAt(index, new Color(colourOf(state)));
  });
  bodies.count = walkers.value.length;
  bodies.visible = bodies.count > 0;
  bodies.instanceMatrix.needsUpdate = bodies.instanceColor!.needsUpdate = true;
  redraw();
});

function colourOf(state: AgentState): number {
  if (state === 'blocked' || state === 'stranded') return COLOURS.fault;
  return state === 'arrived' ? COLOURS.arrived : COLOURS.moving;
}
