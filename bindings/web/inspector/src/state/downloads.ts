// The files that the page gives back.

import { computed } from '@preact/signals';

import { activity, mesh, project } from './project';

/** Not while the mesh on show is that of older settings. */
export const canDownloadMesh = computed(() => mesh.value !== undefined && activity.value === undefined);

export function downloadMesh(): void {
  if (!project.value || !mesh.value) return;
  const { name, profile } = project.value;
  const ending = profile === undefined ? '.nav' : `.${profile}.nav`;
  download(name.replace(/\.toml$/i, '') + ending, mesh.value.toBytes());
}

export function downloadSettings(): void {
  if (project.value) download(project.value.name, project.value.settings.toml);
}

function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
