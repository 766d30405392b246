// The page: a header, the settings on the left, the view in the middle, and its layers on the right.

import { useEffect, useRef, useState } from 'preact/hooks';

import { count, duration } from '../format';
import { canDownloadMesh, downloadMesh, downloadSettings } from '../state/downloads';
import { canUndo, undo } from '../state/editing';
import { openFiles } from '../state/opening';
import { activity, bakeFailure, level, mesh, progress, project, report } from '../state/project';
import { Help, SettingsText } from './dialogs';
import { LayersPanel } from './layers';
import { ReportPanel } from './report';
import { SettingsPanel } from './settings';
import { Stage } from './stage';
import icon from '../../icon.svg';

export function App() {
  const isDragging = useDrops();
  return (
    <>
      <Header />
      <aside class="panel left" aria-label="Settings">
        <SettingsPanel />
      </aside>
      <Stage />
      <aside class="panel right" aria-label="View">
        <LayersPanel />
        <ReportPanel />
      </aside>
      {isDragging && <div class="drop">Drop a level, its settings or a .nav. They stay on this machine.</div>}
    </>
  );
}

function Header() {
  const picker = useRef<HTMLInputElement>(null);
  const files = level.value && project.value?.settings.table.levels;
  const names = files?.map((entry) => (typeof entry === 'string' ? entry : entry.file)).join(', ');
  const title = names ?? Object.keys(project.value?.files ?? {}).join(', ');
  return (
    <header>
      <h1>
        <img src={icon} alt="" />
        navbake <span>inspector</span>
      </h1>
      <button onClick={() => picker.current?.click()}>Open…</button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void openFiles([...(currentTarget.files ?? [])]);
          // So that choosing the same file again, after an edit, reads it again.
          currentTarget.value = '';
        }}
      />
      <span class="title" title={title}>
        {title}
      </span>
      <Status />
      <button disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <SettingsText />
      <button disabled={!project.value} onClick={downloadSettings}>
        Download settings
      </button>
      <button class="primary" disabled={!canDownloadMesh.value} onClick={downloadMesh}>
        Download .nav
      </button>
      <Help />
    </header>
  );
}

function Status() {
  const isBusy = activity.value !== undefined || !project.value;
  return (
    <output class="status" aria-label="Status" aria-busy={isBusy}>
      {statusText()}
      {isBusy && <progress aria-label="Progress" value={activity.value === 'baking' ? progress.value : 0} />}
    </output>
  );
}

function statusText(): string {
  if (activity.value === 'baking') return `Baking… ${Math.round(100 * progress.value)}%`;
  if (activity.value === 'reading' || !project.value) return 'Reading…';
  if (bakeFailure.value || !mesh.value) return 'No mesh';
  const polygons = count(mesh.value.counts().polygons, 'polygon');
  return report.value ? `${polygons} in ${duration(report.value.milliseconds)}` : `${polygons}, as opened`;
}

/** Opens files that are dropped anywhere, and says whether some are over the page now. */
function useDrops(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    addEventListener('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setDragging(false));
    addEventListener('drop', (event) => {
      setDragging(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void openFiles([...event.dataTransfer.files]);
    });
  }, []);
  return isDragging;
}
