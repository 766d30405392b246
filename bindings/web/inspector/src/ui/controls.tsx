// The controls that the panels are made of. Each is a native one, so the keyboard and screen readers know it.

import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';

export function Section(props: { title: string; closed?: boolean; children: ComponentChildren }) {
  return (
    <details class="section" open={!props.closed} aria-label={props.title}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span class="swatch" style={{ background: colour }} />;
}

interface SliderProps {
  label: string;
  /** In front of the label. */
  icon?: ComponentChildren;
  /** For screen readers, where the label says too little out of its place. */
  name?: string;
  value: number;
  /** That of the slider. Any other value can be typed. */
  range: readonly [min: number, max: number];
  step?: number;
  /** Equal moves multiply the value equally. */
  logarithmic?: boolean;
  unit?: string;
  onChange: (value: number) => void;
}

export function Slider(props: SliderProps) {
  const { label, name = label, value, range, logarithmic, onChange } = props;
  const id = useId();
  const toTrack = logarithmic ? Math.log10 : Number;
  const fromTrack = (place: number) => (logarithmic ? Number((10 ** place).toPrecision(2)) : place);
  const [min, max] = [toTrack(range[0]), toTrack(range[1])];
  const filled = Math.min(Math.max((toTrack(value) - min) / (max - min) || 0, 0), 1);
  return (
    <div class="slider">
      <label for={id} title={label}>
        {props.icon}
        {label}
      </label>
      <input
        id={id}
        type="range"
        aria-label={name}
        aria-valuetext={`${value} ${props.unit ?? ''}`}
        min={min}
        max={max}
        step={props.step ?? roundStep((max - min) / (logarithmic ? 50 : 100))}
        value={toTrack(value)}
        style={{ '--filled': `${100 * filled}%` }}
        onInput={({ currentTarget }) => onChange(fromTrack(currentTarget.valueAsNumber))}
      />
      <span class="quantity">
        <NumberField
          name={`${name} value`}
          value={String(Number(value.toPrecision(6)))}
          onCommit={(text) => text !== '' && onChange(Number(text))}
        />
        <span class="unit">{props.unit}</span>
      </span>
    </div>
  );
}

/** The greatest of 1, 2 and 5 times a power of ten that is no more than `most`. */
function roundStep(most: number): number {
  const exponent = Math.floor(Math.log10(most || 1));
  const steps = [5, 2, 1].map((digit) => Number(`${digit}e${exponent}`));
  return steps.find((step) => step <= most * 1.001) ?? 1;
}

/** Keeps what is being typed, whatever else changes, until Enter or leaving it commits that. */
function NumberField(props: { name: string; value: string; onCommit: (text: string) => void }) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      step="any"
      aria-label={props.name}
      value={typed ?? props.value}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => {
        props.onCommit(currentTarget.value);
        setTyped(undefined);
      }}
    />
  );
}

interface CheckProps {
  label: string;
  name?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Check({ label, name, checked, onChange }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        aria-label={name}
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Toggle({ label, signal }: { label: string; signal: Signal<boolean> }) {
  return <Check label={label} checked={signal.value} onChange={(checked) => (signal.value = checked)} />;
}

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  onChange: (value: T) => void;
  class?: string;
  show?: (option: T) => ComponentChildren;
}

/** One of a few, as a row of buttons. */
export function Choice<T extends string | number>(props: ChoiceProps<T>) {
  const [group, { show = (option: T) => capitalised(String(option)) }] = [useId(), props];
  return (
    <div class={`choice ${props.class ?? ''}`} role="radiogroup" aria-label={props.label}>
      {props.options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          <span>{show(option)}</span>
        </label>
      ))}
    </div>
  );
}

/** One of many, from a list. */
export function Select<T extends string>({ label, options, value, onChange, show = String }: ChoiceProps<T>) {
  return (
    <label class="select">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value as T)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {show(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd aria-label={name}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ');
}
