// The view, and what floats over it: the tools, their answers, and pins on the level.

import type { Point } from 'navbake';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { crowdGoal } from '../state/crowd';
import { bakeFailure, refusal } from '../state/project';
import { route } from '../state/route';
import { anchor, tool, TOOLS } from '../state/tools';
import { place, placeAnswer, routeAnswer, type Answer } from '../state/why';
// oxlint-disable-next-line import/no-unassigned-import -- it adds itself to the scene
import '../view/crowd';
import { listen } from '../view/input';
import { cameraMoves, canvas, showAll, startViewport, toScreen } from '../view/viewport';
import { capitalised, Choice } from './controls';
import { ToolCard } from './tools';

export function Stage() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    canvas.tabIndex = 0;
    canvas.role = 'application';
    canvas.ariaLabel = 'The level. Arrows move the view, and Enter uses the tool at its middle.';
    startViewport(host.current!);
    listen();
  }, []);
  return (
    <main>
      <div class="viewport" ref={host} />
      <div class="crosshair" />
      <Pins />
      <div class="toolbar">
        <Choice
          label="Tool"
          options={TOOLS}
          value={tool.value}
          onChange={(it) => (tool.value = it)}
          show={(it) => (
            <>
              <kbd aria-hidden>{TOOLS.indexOf(it) + 1}</kbd>
              {capitalised(it)}
            </>
          )}
        />
        <div>
          <button onClick={() => showAll()}>Show all</button>
          <button onClick={() => showAll('top')}>From above</button>
        </div>
      </div>
      <Problems />
      <ToolCard />
    </main>
  );
}

function Problems() {
  return (
    <div class="problems">
      {refusal.value && (
        <p class="problem">
          <span role="alert">{refusal.value}</span>
          <button class="quiet" aria-label="Dismiss" onClick={() => (refusal.value = undefined)}>
            ×
          </button>
        </p>
      )}
      {bakeFailure.value && (
        <p class="problem">
          <span role="alert">{bakeFailure.value}</span>
        </p>
      )}
    </div>
  );
}

function Pins() {
  return (
    <>
      <Pin at={route.value.start} label="Start" />
      <Pin at={route.value.goal} label="Goal" />
      <Pin at={anchor.value} label="From here" kind="plain" />
      <Pin at={crowdGoal.value} label="Crowd's goal" kind="plain" />
      <Cause answer={routeAnswer.value} />
      {tool.value === 'why' && <Cause answer={placeAnswer.value} asked={place.value} />}
    </>
  );
}

function Cause({ answer, asked }: { answer: Answer | undefined; asked?: Point }) {
  if (answer?.kind !== 'given') return <Pin at={asked} label="?" kind="plain" />;
  const { at, reason } = answer.explanation;
  if (reason === 'walkable') return <Pin at={asked} label="Walkable" kind="plain" />;
  return <Pin at={at} label={capitalised(reason)} kind="fault" />;
}

function Pin({ at, label, kind = '' }: { at: Point | undefined; label: string; kind?: string }) {
  void cameraMoves.value;
  const pixel = at && toScreen(at);
  if (!pixel) return null;
  return (
    <div class={`pin ${kind}`} style={{ left: `${pixel.x}px`, top: `${pixel.y}px` }}>
      <span>{label}</span>
    </div>
  );
}
