// The controls that change what is drawn.

import type { StageGroup } from 'navbake';

import { amount, rounded } from '../format';
import { heights, layers, showStorey, slice, sliceOf, storeys, surface, SURFACES } from '../state/display';
import { frame } from '../state/project';
import { isRecording, recordingFailure, region } from '../state/stages';
import { meshHeights } from '../view/mesh';
import { BARRIERS, COLOURS, css, ramp, REASONS, series } from '../view/palette';
import { barriers, rejected } from '../view/stages';
import { capitalised, Choice, Section, Slider, Swatch, Toggle } from './controls';

/** Stands for every storey at once. */
const ALL = -1;

export function LayersPanel() {
  return (
    <>
      <Section title="Layers">
        <Choice
          label="Surface"
          class="surfaces"
          options={SURFACES}
          value={surface.value}
          onChange={(it) => (surface.value = it)}
        />
        {surface.value === 'heights' && <HeightLegend />}
        <div class="pairs">
          <Toggle label="Source" signal={layers.source} />
          <Toggle label="Back faces" signal={layers.backFaces} />
          <Toggle label="Rejected cells" signal={layers.rejected} />
          <Toggle label="Barriers" signal={layers.barriers} />
          <Toggle label="Outlines" signal={layers.outlines} />
          <Toggle label="Tiles" signal={layers.tiles} />
          <Toggle label="Links" signal={layers.links} />
          <Toggle label="Volumes" signal={layers.volumes} />
        </div>
        <Legend title="Rejected for" groups={rejected.value} colours={REASONS} />
        <Legend title="Barriers at" groups={barriers.value} colours={BARRIERS} />
        <Recording />
      </Section>
      <Section title="Height slice">
        <Storeys />
        <Cut label="Top" end="top" />
        <Cut label="Bottom" end="bottom" />
      </Section>
    </>
  );
}

function Legend(props: { title: string; groups: StageGroup[]; colours: Map<string, number> }) {
  if (props.groups.length === 0) return null;
  return (
    <ul class="legend" aria-label={props.title}>
      {props.groups.map(({ label }) => (
        <li key={label}>
          <Swatch colour={css(props.colours.get(label) ?? COLOURS.fault)} />
          {capitalised(label)}
        </li>
      ))}
    </ul>
  );
}

function Recording() {
  const note = region.value && 'On a level this large, the stages are shown round the middle of the view.';
  const text = isRecording.value ? 'Recording the stages…' : (recordingFailure.value ?? note);
  if (!text) return null;
  return (
    <p class="note" aria-busy={isRecording.value}>
      {text}
    </p>
  );
}

/** The height of the origin, from which the view's heights count. */
function base(): number {
  return frame.value.origin[frame.value.up];
}

function HeightLegend() {
  const [low, high] = meshHeights.value.map((height) => `${amount(base() + height, 1)} ${frame.value.unit}`);
  const colours = [0, 0.25, 0.5, 0.75, 1].map((share) => css(ramp(share)));
  return (
    <div class="ramp">
      {low}
      <span style={{ background: `linear-gradient(to right, ${colours.join()})` }} />
      {high}
    </div>
  );
}

function Storeys() {
  if (storeys.value.length < 2) return null;
  const options = [ALL, ...storeys.value.keys()];
  const isShown = (storey: number) => {
    const { bottom, top } = sliceOf(storey);
    return bottom === slice.value.bottom && top === slice.value.top;
  };
  const show = (storey: number) => (
    <>
      {storey !== ALL && surface.value === 'storeys' && <Swatch colour={css(series(storey))} />}
      {storey === ALL ? 'All storeys' : storey + 1}
    </>
  );
  return (
    <Choice
      label="Storey"
      options={options}
      value={options.find(isShown)}
      show={show}
      onChange={showStorey}
    />
  );
}

/** One end of the slice. At the end of its track it cuts nothing. */
function Cut({ label, end }: { label: string; end: 'top' | 'bottom' }) {
  const [low, high] = [Math.floor(base() + heights.value[0]), Math.ceil(base() + heights.value[1])];
  const cut = (height: number) => {
    if (end === 'top' && height >= high) return Infinity;
    return end === 'bottom' && height <= low ? -Infinity : height - base();
  };
  return (
    <Slider
      label={label}
      value={rounded(Math.min(Math.max(base() + slice.value[end], low), high))}
      range={[low, high]}
      // A step that divides the range, so that both ends can be reached.
      step={Math.min(10 ** Math.floor(Math.log10((high - low || 1) / 50)), 1)}
      unit={frame.value.unit}
      onChange={(height) => (slice.value = { ...slice.value, [end]: cut(height) })}
    />
  );
}
