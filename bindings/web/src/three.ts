// `navbake/three`: takes a three.js scene in, and draws a mesh. It loads no WebAssembly of its own.

import { BufferAttribute, BufferGeometry, Color, Group, LineBasicMaterial, LineSegments } from 'three';
import { Matrix4, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { ColorRepresentation, InstancedMesh, Object3D } from 'three';

import type { Level } from './level.js';
import type { NavMesh } from './mesh.js';

/**
 * Adds the visible meshes under `root` to a level, as they are posed in world space.
 *
 * Settings know each by its material's name, and by its own or else its nearest named ancestor's.
 * A named object with no children and no geometry becomes a marker.
 */
export function addScene(level: Level, root: Object3D, include: (mesh: Mesh) => boolean = () => true): Level {
  root.updateWorldMatrix(true, true);
  root.traverseVisible((object) => {
    if (isMesh(object)) {
      if (include(object)) addMesh(level, object);
    } else if (object.name && object.children.length === 0 && !('geometry' in object)) {
      level.addMarker(object.name, object.getWorldPosition(new Vector3()));
    }
  });
  return level;
}

/** Not `instanceof`, which fails where a page has two copies of three.js. */
function isMesh(object: Object3D): object is Mesh {
  return 'isMesh' in object;
}

function addMesh(level: Level, mesh: Mesh): void {
  const count = mesh.geometry.getAttribute('position')?.count ?? 0;
  const vertices = Array.from({ length: count }, (_, index) => mesh.getVertexPosition(index, new Vector3()));
  const [object, parts, vertex] = [nameOf(mesh), partsOf(mesh, count), new Vector3()];
  for (const matrix of placements(mesh)) {
    const positions = new Float64Array(3 * count);
    vertices.forEach((local, index) =>
      vertex
        .copy(local)
        .applyMatrix4(matrix)
        .toArray(positions, 3 * index),
    );
    for (const { material, indices } of parts) {
      // A mirror image winds the other way, and its floors would face down.
      const wound = matrix.determinant() < 0 ? indices.toReversed() : indices;
      level.addMesh({ positions, indices: wound, object, material });
    }
  }
}

function nameOf(object: Object3D | null): string {
  return object ? object.name || nameOf(object.parent) : '';
}

function placements(mesh: Mesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const { count, instanceMatrix, matrixWorld } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, index) =>
    new Matrix4().fromArray(instanceMatrix.array, 16 * index).premultiply(matrixWorld),
  );
}

/** The triangles that are drawn with each material. */
function partsOf(
  { geometry, material }: Mesh,
  vertices: number,
): { material: string; indices: Uint32Array }[] {
  const all = geometry.index?.array ?? Uint32Array.from({ length: vertices }, (_, index) => index);
  const { drawRange } = geometry;
  const groups = Array.isArray(material)
    ? geometry.groups
    : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return groups.map(({ start, count, materialIndex = 0 }) => {
    const end = Math.min(start + count, drawRange.start + drawRange.count);
    const indices = new Uint32Array(all.subarray(Math.max(start, drawRange.start), end));
    return { material: [material].flat()[materialIndex]?.name ?? '', indices };
  });
}

/** Easy to tell apart, and the same as in the program's pictures. */
const AREA_COLOURS = [
  0x63c28b, 0xe6c26e, 0xe58bb5, 0xa78be0, 0xb07d55, 0x3fd0c9, 0xc3d94e, 0xf28e6b, 0x8798ab,
];
const WATER = 0x4ba3e3;

/** The ground is green, and no other area is. Water in any colour but blue would mislead. */
export function areaColour(index: number, name: string): number {
  if (index > 0 && name.toLowerCase() === 'water') return WATER;
  return AREA_COLOURS[index === 0 ? 0 : 1 + ((index - 1) % (AREA_COLOURS.length - 1))]!;
}

/** Draws a mesh: its surface in the colours of its areas, its polygons' edges and its boundary. */
export class NavMeshHelper extends Group {
  readonly surface = new Mesh(
    new BufferGeometry(),
    // The offset keeps it in front of the floor that it lies on.
    new MeshBasicMaterial({ vertexColors: true, polygonOffset: true, polygonOffsetFactor: -1 }),
  );
  readonly edges = lines(0.2);
  readonly walls = lines(1);

  constructor(
    readonly mesh: NavMesh,
    readonly colourOf: (area: number, name: string) => ColorRepresentation = areaColour,
  ) {
    super();
    this.position.copy(mesh.origin);
    this.add(this.surface, this.edges, this.walls);
    // Lines take no offset, so they are lifted instead: by about 2 cm for a person.
    for (const object of [this.edges, this.walls]) object.position[mesh.up] = mesh.agent.height / 100;
    this.update();
  }

  /** Draws it again, after obstacles have changed. */
  update(): void {
    const { triangles, areas, edges, walls } = this.mesh.geometry();
    const palette = this.mesh.areas.map(({ name }, index) => new Color(this.colourOf(index, name)));
    const colours = new Float32Array(triangles.length);
    for (let vertex = 0; vertex < 3 * areas.length; vertex++) {
      palette[areas[Math.floor(vertex / 3)]!]!.toArray(colours, 3 * vertex);
    }
    replaceGeometry(this.surface, triangles).setAttribute('color', new BufferAttribute(colours, 3));
    replaceGeometry(this.edges, edges);
    replaceGeometry(this.walls, walls);
  }

  dispose(): void {
    for (const { geometry, material } of [this.surface, this.edges, this.walls]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

function lines(opacity: number): LineSegments<BufferGeometry, LineBasicMaterial> {
  const material = new LineBasicMaterial({ color: 0x142028, opacity, transparent: opacity < 1 });
  return new LineSegments(new BufferGeometry(), material);
}

function replaceGeometry(object: Mesh | LineSegments, positions: Float32Array): BufferGeometry {
  object.geometry.dispose();
  return (object.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)));
}
