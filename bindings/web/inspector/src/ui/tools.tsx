// The card of the chosen tool: what a click will do, its options, and its answer.

import type { Path } from 'navbake';

import { amount, count, duration, parsePoint, spellPoint } from '../format';
import { clearCrowd, walkers } from '../state/crowd';
import { applyChanges } from '../state/editing';
import { obstacles } from '../state/obstacles';
import { frame, level, metre, refusal, settings } from '../state/project';
import { found, method, route } from '../state/route';
import { BLOCKED, options, prompt, tool, useToolAt } from '../state/tools';
import { place, placeAnswer, routeAnswer, type Answer } from '../state/why';
import { lookAt } from '../view/viewport';
import { capitalised, Choice, Facts, Select, Slider, Toggle } from './controls';

const CARDS = {
  path: PathCard,
  why: WhyCard,
  link: LinkCard,
  volume: VolumeCard,
  obstacle: ObstacleCard,
  crowd: CrowdCard,
};

export function ToolCard() {
  const Card = CARDS[tool.value];
  return (
    <section class="card" aria-label="Tool options">
      <Card />
      <div class="prompt">
        <p>{prompt.value}</p>
        <input type="text" aria-label="Point" placeholder="or type x, y, z" onKeyDown={onTypedPoint} />
      </div>
    </section>
  );
}

function onTypedPoint({ key, shiftKey, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }) {
  if (key !== 'Enter') return;
  const point = parsePoint(currentTarget.value);
  if (point) {
    void useToolAt(point, shiftKey);
    currentTarget.value = '';
  } else refusal.value = `a point is three numbers, as in 1.5, 0, 4, but this is "${currentTarget.value}"`;
}

function PathCard() {
  const [{ start, goal }, result] = [route.value, found.value];
  if (!start || !goal) return null;
  return (
    <>
      <div class="row">
        <small aria-label="Ends">
          {spellPoint(start)} → {spellPoint(goal)}
        </small>
        <Choice
          label="Search"
          options={['fast', 'shortest'] as const}
          value={method.value}
          onChange={(it) => (method.value = it)}
        />
      </div>
      {result?.path.status === 'complete' ? (
        <Facts
          facts={{
            Length: `${amount(result.path.length)} ${frame.value.unit}`,
            Cost: amount(result.path.cost),
            'Search time': duration(result.milliseconds),
          }}
        />
      ) : (
        <NoPath path={result?.path} />
      )}
    </>
  );
}

function NoPath({ path }: { path: Path | undefined }) {
  const answer = routeAnswer.value;
  // `why` knows the level and its settings, and nothing of obstacles.
  const isOpenAsBaked = answer?.kind === 'given' && answer.explanation.reason === 'walkable';
  const offMesh = {
    start_off_mesh: 'The start is off the mesh.',
    goal_off_mesh: 'The goal is off the mesh.',
  };
  return (
    <div class="answer" role="status" aria-label="Answer">
      <h2 class="fault">No path</h2>
      {isOpenAsBaked && obstacles.value.length > 0 ? (
        <p>Obstacles block the way.</p>
      ) : (
        <Explained answer={answer} />
      )}
      {!level.value && (
        <p>{offMesh[path?.status as keyof typeof offMesh]} Open the mesh's level to learn why.</p>
      )}
    </div>
  );
}

function WhyCard() {
  const answer = placeAnswer.value;
  if (!level.value) return <p>Only a mesh is open. Open its level to ask why.</p>;
  if (!answer || !place.value) return null;
  const reason = answer.kind === 'given' ? answer.explanation.reason : undefined;
  return (
    <div class="answer" role="status" aria-label="Answer">
      <small>{spellPoint(place.value)}</small>
      {reason && <h2 class={reason === 'walkable' ? '' : 'fault'}>{capitalised(reason)}</h2>}
      <Explained answer={answer} />
    </div>
  );
}

function Explained({ answer }: { answer: Answer | undefined }) {
  if (!answer) return null;
  if (answer.kind === 'pending') return <p aria-busy>Finding out why…</p>;
  if (answer.kind === 'failed') return <p>{answer.message}</p>;
  const { message, changes, at } = answer.explanation;
  return (
    <>
      <p>{message.charAt(0).toUpperCase() + message.slice(1)}</p>
      <div class="actions">
        {changes.length > 0 && (
          <button class="primary" onClick={() => applyChanges(changes)}>
            Set {changes.map(({ key, value }) => `${key} = ${value}`).join(' and ')}
          </button>
        )}
        <button onClick={() => lookAt(at)}>Show the spot</button>
      </div>
    </>
  );
}

function LinkCard() {
  return <Toggle label="One way" signal={options.isOneWay} />;
}

function VolumeCard() {
  const { volumeArea, volumeShape } = options;
  const areas = new Set([BLOCKED, 'ground', ...Object.keys(settings.value?.table.areas ?? {})]);
  return (
    <div class="row">
      <Select
        label="Area"
        options={[...areas]}
        value={volumeArea.value}
        onChange={(it) => (volumeArea.value = it)}
      />
      <Choice
        label="Shape"
        options={['box', 'cylinder'] as const}
        value={volumeShape.value}
        onChange={(it) => (volumeShape.value = it)}
      />
    </div>
  );
}

function ObstacleCard() {
  const inUnit = (metres: number) => Number((metres * metre.value).toPrecision(3));
  return (
    <>
      <div class="row">
        <small role="status">{count(obstacles.value.length, 'obstacle')}</small>
        <button disabled={obstacles.value.length === 0} onClick={() => (obstacles.value = [])}>
          Remove all
        </button>
      </div>
      <Slider
        label="Radius"
        name="Obstacle radius"
        value={inUnit(options.obstacleRadius.value)}
        range={[inUnit(0.1), inUnit(5)]}
        unit={frame.value.unit}
        onChange={(radius) =>
          (options.obstacleRadius.value = Math.min(Math.max(radius / metre.value, 0.01), 100))
        }
      />
    </>
  );
}

function CrowdCard() {
  const { crowdAction, crowdSize } = options;
  return (
    <>
      <CrowdFacts />
      <div class="row">
        <Choice
          label="Action"
          options={['spawn', 'send'] as const}
          value={crowdAction.value}
          onChange={(it) => (crowdAction.value = it)}
        />
        <button onClick={clearCrowd}>Remove all</button>
      </div>
      {crowdAction.value === 'spawn' && (
        <Slider
          label="How many"
          value={crowdSize.value}
          range={[1, 500]}
          step={1}
          onChange={(size) => (crowdSize.value = Math.max(Math.round(size), 1))}
        />
      )}
    </>
  );
}

function CrowdFacts() {
  const inState = (...states: string[]) =>
    amount(walkers.value.filter(({ state }) => states.includes(state)).length);
  if (walkers.value.length === 0) return null;
  const Agents = amount(walkers.value.length);
  return <Facts facts={{ Agents, Arrived: inState('arrived'), Blocked: inState('blocked', 'stranded') }} />;
}
