// What the bake made, what it warns of, and where its time went.

import type { Warning } from 'navbake';

import { amount, duration } from '../format';
import { carved } from '../state/obstacles';
import { frame, level, report } from '../state/project';
import { lookAt } from '../view/viewport';
import { Facts, Section } from './controls';

/** A level with a fault in every object would otherwise bury the page. */
const MOST_WARNINGS = 50;

export function ReportPanel() {
  const mesh = carved.value?.mesh;
  if (!mesh) return null;
  const { polygons, tiles, islands, surfaceArea } = mesh.counts();
  const uncut = mesh.carveErrors().map((message) => ({ code: 'uncut', message }));
  const warnings = [...(report.value?.warnings ?? []), ...uncut];
  return (
    <>
      {warnings.length > 0 && (
        <Section title={`Warnings (${warnings.length})`}>
          <Warnings warnings={warnings.slice(0, MOST_WARNINGS)} />
        </Section>
      )}
      <Section title="Mesh">
        <Facts
          facts={{
            Polygons: amount(polygons),
            Islands: amount(islands),
            Tiles: amount(tiles),
            Links: amount(mesh.links().length),
            Surface: `${amount(surfaceArea, 0)} ${frame.value.unit}²`,
            Triangles: level.value ? amount(level.value.triangles.length / 9) : '–',
          }}
        />
      </Section>
      {report.value && (
        <Section title="Bake time" closed>
          <Times stages={report.value.stages} />
        </Section>
      )}
    </>
  );
}

function Warnings({ warnings }: { warnings: Warning[] }) {
  return (
    <ul class="warnings">
      {warnings.map(({ message, at }, index) => (
        <li key={index}>
          {message}{' '}
          {at && (
            <button class="quiet" onClick={() => lookAt(at)}>
              Show
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Times({ stages }: { stages: { name: string; milliseconds: number }[] }) {
  const longest = Math.max(...stages.map(({ milliseconds }) => milliseconds));
  return stages.map(({ name, milliseconds }) => (
    <div class="time" key={name}>
      {name}
      <span style={{ width: `${(100 * milliseconds) / longest}%` }} />
      <small>{duration(milliseconds)}</small>
    </div>
  ));
}
