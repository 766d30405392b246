// The two dialogs, each with the button that opens it.

import { Settings } from 'navbake';
import { useRef, useState } from 'preact/hooks';

import { edit } from '../state/editing';
import { level, project, refusal } from '../state/project';

/** The whole settings file, for the keys that have no control. */
export function SettingsText() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const show = () => {
    setText(project.value?.settings.toml ?? '');
    setProblem(undefined);
    dialog.current?.showModal();
  };
  const apply = async () => {
    await edit(() => Settings.parse(text, project.value?.name));
    setProblem(refusal.value);
    if (!refusal.value) dialog.current?.close();
    refusal.value = undefined;
  };
  return (
    <>
      <button disabled={!level.value} onClick={show}>
        Edit as TOML
      </button>
      <dialog ref={dialog} aria-label="Settings as TOML">
        <h2>{project.value?.name}</h2>
        <textarea
          aria-label="TOML"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <footer>
          <button onClick={() => dialog.current?.close()}>Cancel</button>
          <button class="primary" onClick={apply}>
            Apply
          </button>
        </footer>
      </dialog>
    </>
  );
}

const KEYS = [
  ['Drag, or Shift and arrows', 'Turn the view'],
  ['Right-drag, or arrows', 'Move it'],
  ['Wheel, or + and −', 'Zoom'],
  ['F, T', 'Show all, from the side or from the top'],
  ['[, ]', 'Slice a storey off, or put one back'],
  ['1 to 6', 'Choose a tool'],
  ['Click, or Enter', 'Use it. Enter acts at the crosshair'],
  ['Esc', 'Drop what it has begun'],
  ['Ctrl Z', 'Undo a change to the settings'],
];

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button aria-label="Help" onClick={() => dialog.current?.showModal()}>
        ?
      </button>
      <dialog ref={dialog} aria-label="Help">
        <h2>Using the inspector</h2>
        <p>
          Drop OBJ, glTF, GLB, STL or PLY files on the page, with their settings and any buffers that they
          name, or a .nav. Everything runs in this tab, and nothing is sent anywhere.
        </p>
        <dl class="keys">
          {KEYS.map(([keys, action]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{action}</dd>
            </div>
          ))}
        </dl>
        <footer>
          <button class="primary" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </footer>
      </dialog>
    </>
  );
}
