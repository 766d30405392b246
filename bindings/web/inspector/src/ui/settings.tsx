// The controls that change the bake.

import type { SettingsTable, Unit, Up } from 'navbake';
import { areaColour } from 'navbake/three';

import { areaKey, edit, effective, set, showProfile } from '../state/editing';
import { activity, frame, level, mesh, metre, project, settings } from '../state/project';
import { css } from '../view/palette';
import { capitalised, Check, Section, Select, Slider, Swatch } from './controls';

type Table = 'agent' | 'voxels' | 'mesh' | 'auto_links';

/** A number in the settings. Its range and its usual value are in metres, or in what `measure` says. */
interface Knob {
  key: string;
  label: string;
  range: [number, number];
  usual: number;
  measure?: 'degrees' | 'area';
}

const AGENT: Knob[] = [
  { key: 'radius', label: 'Radius', range: [0.1, 2], usual: 0.4 },
  { key: 'height', label: 'Height', range: [0.2, 5], usual: 1.8 },
  { key: 'climb', label: 'Climb', range: [0, 2], usual: 0.4 },
  { key: 'slope', label: 'Slope', range: [0, 89], usual: 45, measure: 'degrees' },
];
const FOOTING: Knob[] = [
  { key: 'max_gap', label: 'Widest gap', range: [0, 1], usual: 0.2 },
  { key: 'min_tread', label: 'Least tread', range: [0, 1], usual: 0.2 },
  { key: 'ledge_margin', label: 'Ledge margin', range: [0, 2], usual: 0.4 },
];
const VOXELS: Knob[] = [{ key: 'cell_size', label: 'Cell size', range: [0.05, 1], usual: 0.2 }];
const MESH: Knob[] = [
  { key: 'height_tolerance', label: 'Height error', range: [0.01, 0.5], usual: 0.1 },
  { key: 'min_island_area', label: 'Least island', range: [0, 50], usual: 2, measure: 'area' },
];
const AUTO_LINKS: Knob[] = [
  { key: 'drop_height', label: 'Drop', range: [0, 10], usual: 2.5 },
  { key: 'jump_distance', label: 'Jump', range: [0, 6], usual: 2 },
  { key: 'climb_height', label: 'Climb up', range: [0, 4], usual: 0 },
];

const UNITS: Unit[] = ['m', 'cm', 'mm', 'in', 'ft'];
/** No profile has this name. */
const MAIN_AGENT = '';

export function SettingsPanel() {
  return (
    <fieldset disabled={!level.value || activity.value === 'reading'}>
      {project.value && !level.value && (
        <p class="note">Only a mesh is open. Open its level to change the bake.</p>
      )}
      <Section title="Agent">
        <Profiles />
        <Knobs table="agent" knobs={AGENT} />
      </Section>
      <Section title="Area costs">
        <Areas />
      </Section>
      <Section title="Links and volumes">
        <Placed />
        <AutoLinks />
      </Section>
      <Section title="Level">
        <LevelFrame />
      </Section>
      <Section title="Fine tuning" closed>
        <Knobs table="agent" knobs={FOOTING} />
        <Knobs table="voxels" knobs={VOXELS} />
        <Knobs table="mesh" knobs={MESH} />
      </Section>
    </fieldset>
  );
}

function Knobs({ table, knobs }: { table: Table; knobs: Knob[] }) {
  const { unit } = frame.value;
  const valueIn = (from: SettingsTable | undefined, key: string) =>
    (from?.[table] as Record<string, number> | undefined)?.[key];
  return knobs.map(({ key, label, range: [min, max], usual, measure }) => {
    const scale = measure === 'degrees' ? 1 : metre.value ** (measure === 'area' ? 2 : 1);
    const inUnit = (metres: number) => Number((metres * scale).toPrecision(2));
    return (
      <Slider
        key={key}
        label={label}
        value={valueIn(settings.value?.table, key) ?? valueIn(effective.value, key) ?? usual * scale}
        range={[inUnit(min), inUnit(max)]}
        unit={measure === 'degrees' ? '°' : measure === 'area' ? `${unit}²` : unit}
        onChange={(value) => set(`${table}.${key}`, value)}
      />
    );
  });
}

function Profiles() {
  const names = Object.keys(project.value?.settings.table.profiles ?? {});
  if (names.length === 0) return null;
  return (
    <Select
      label="Profile"
      options={[MAIN_AGENT, ...names]}
      value={project.value?.profile ?? MAIN_AGENT}
      show={(name) => name || 'Main agent'}
      onChange={(name) => showProfile(name || undefined)}
    />
  );
}

function Areas() {
  const given = new Map(Object.entries(settings.value?.table.areas ?? {}));
  const baked = new Map(mesh.value?.areas.map(({ name, cost }) => [name, cost]));
  return [...new Set(['ground', ...baked.keys(), ...given.keys()])].map((name, index) => {
    const { cost = baked.get(name) ?? 1, walkable = true } = given.get(name) ?? {};
    return (
      <div class={walkable ? 'area' : 'area shut'} key={name}>
        <Slider
          label={name}
          name={`Cost of ${name}`}
          icon={<Swatch colour={css(areaColour(index, name))} />}
          value={cost}
          range={[0.1, 100]}
          step={0.05}
          logarithmic
          onChange={(value) => set(`${areaKey(name)}.cost`, value)}
        />
        <input
          type="checkbox"
          title="Walkable"
          aria-label={`${name} is walkable`}
          checked={walkable}
          onChange={({ currentTarget }) => set(`${areaKey(name)}.walkable`, currentTarget.checked)}
        />
      </div>
    );
  });
}

function Placed() {
  const { links = [], volumes = [] } = project.value?.settings.table ?? {};
  const shapes = ['box', 'cylinder', 'prism', 'objects'] as const;
  const entries = [
    ...links.map(({ name, one_way }, index) => {
      return {
        list: 'links' as const,
        index,
        name: name || `link ${index + 1}`,
        kind: one_way ? 'one-way link' : 'link',
      };
    }),
    ...volumes.map((volume, index) => {
      return {
        list: 'volumes' as const,
        index,
        name: volume.area,
        kind: shapes.find((shape) => volume[shape]),
      };
    }),
  ];
  if (entries.length === 0) return <p class="note">Place some with the Link and Volume tools.</p>;
  return (
    <ul class="placed">
      {entries.map(({ list, index, name, kind }) => (
        <li key={`${list} ${index}`}>
          <span title={name}>{name}</span>
          <small>{kind}</small>
          <button
            class="quiet"
            aria-label={`Remove ${name}`}
            onClick={() => edit((it) => it.withoutEntry(list, index))}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

function AutoLinks() {
  const limits = settings.value?.table.auto_links;
  // A profile that has none keeps the table, with every limit at zero.
  const isOn =
    limits !== undefined && !(limits.jump_rise === 0 && limits.drop_height === 0 && !limits.jump_distance);
  const off = project.value?.profile === undefined ? undefined : false;
  return (
    <>
      <Check
        label="Find drops, jumps and climbs"
        checked={isOn}
        onChange={(on) => set('auto_links', on ? {} : off)}
      />
      {isOn && <Knobs table="auto_links" knobs={AUTO_LINKS} />}
    </>
  );
}

function LevelFrame() {
  const [{ up, unit }, table] = [frame.value, settings.value?.table];
  return (
    <div class="pairs">
      <Select<Up>
        label="Up"
        options={['y', 'z']}
        value={up}
        show={capitalised}
        onChange={(it) => set('up', it)}
      />
      <Select label="Unit" options={UNITS} value={unit} onChange={(it) => set('unit', it)} />
      <Check label="Flip faces" checked={!!table?.flip} onChange={(on) => set('flip', on || undefined)} />
      <Check
        label="Two-sided"
        checked={!!table?.two_sided}
        onChange={(on) => set('two_sided', on || undefined)}
      />
    </div>
  );
}
