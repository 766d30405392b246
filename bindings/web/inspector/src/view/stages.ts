// The layers that show the bake's working: voxels, regions, barriers, outlines and rejected cells.

import { computed, effect } from '@preact/signals';
import type { Stage, StageGroup } from 'navbake';
import { Color, DoubleSide } from 'three';

import { layers, surface } from '../state/display';
import { groups, viewCentre } from '../state/stages';
import { layer, lineMaterial, lines, RANK, segmentPen, surfaceMaterial, triangles } from './drawing';
import { BARRIERS, COLOURS, REASONS, series } from './palette';
import { cameraMoves, focus } from './viewport';

const cellFill = surfaceMaterial(RANK.surface, { vertexColors: true, side: DoubleSide });
const rejectedFill = surfaceMaterial(RANK.cells, { vertexColors: true });
const grid = lineMaterial(COLOURS.edge, 0.3);
const outlinePen = segmentPen(COLOURS.outline, 2);
const barrierPens = new Map([...BARRIERS].map(([label, colour]) => [label, segmentPen(colour, 2.5)]));

function groupsOf(...stages: Stage[]): StageGroup[] {
  return groups.value.filter(({ stage, label }) => stages.includes(stage) && label !== 'kept');
}

/** The cells that get no mesh, and the islands that were removed. */
export const rejected = computed(() => (layers.rejected.value ? groupsOf('rejected', 'islands') : []));
export const barriers = computed(() => (layers.barriers.value ? groupsOf('barriers') : []));

effect(() => {
  void cameraMoves.value;
  viewCentre.value = focus();
});

layer(() => {
  if (surface.value === 'regions')
    return [filled(groupsOf('regions'), cellFill, (_, index) => series(index))];
  const spans = surface.value === 'voxels' ? groupsOf('voxels') : [];
  return [
    filled(spans, cellFill, () => new Color(COLOURS.voxel)),
    ...spans.map((it) => lines(it.lines, grid)),
  ];
});

layer(() => [
  filled(rejected.value, rejectedFill, ({ label }) => new Color(REASONS.get(label) ?? COLOURS.fault)),
]);
layer(() => barriers.value.map((group) => barrierPens.get(group.label)?.(group.lines)));
layer(() => (layers.outlines.value ? groupsOf('outlines').map((group) => outlinePen(group.lines)) : []));

/** One object for all the groups, of which a city has thousands. */
function filled(
  all: StageGroup[],
  fill: typeof cellFill,
  colourOf: (group: StageGroup, index: number) => Color,
) {
  const positions = new Float32Array(all.reduce((sum, group) => sum + group.triangles.length, 0));
  const [owners, colours] = [new Uint32Array(positions.length / 3), all.map(colourOf)];
  let at = 0;
  all.forEach((group, index) => {
    positions.set(group.triangles, at);
    owners.fill(index, at / 3, (at += group.triangles.length) / 3);
  });
  return at > 0 && triangles(positions, fill, (vertex) => colours[owners[vertex]!]!);
}
