// The keys of a settings file. `docs/settings.md` explains each.

import type { Unit, Up } from './values.js';

export type Triple = readonly [x: number, y: number, z: number];

/** A point, or the name of something in the level. */
export type Anchor = Triple | string;

export interface LevelTable {
  file: string;
  up?: Up;
  unit?: Unit;
  scale?: number | Triple;
  turn?: number;
  translate?: Anchor;
}

export interface AgentTable {
  radius?: number;
  height?: number;
  climb?: number;
  slope?: number;
  max_gap?: number;
  min_tread?: number;
  ledge_margin?: number;
}

export interface VoxelsTable {
  cell_size?: number;
  cell_height?: number;
  tile_cells?: number;
}

export interface MeshTable {
  height_tolerance?: number;
  min_island_area?: number;
  remove_inside_solids?: boolean;
  seeds?: readonly Anchor[];
}

export interface Patterns {
  materials?: readonly string[];
  objects?: readonly string[];
}

export interface AreaTable extends Patterns {
  cost?: number;
  walkable?: boolean;
  slope?: number;
}

export interface BoxTable {
  min: Anchor;
  max: Anchor;
  turn?: number;
}

/** It has exactly one of the four shapes. */
export interface VolumeTable {
  area: string;
  box?: BoxTable;
  cylinder?: { base: Anchor; radius: number; height: number };
  prism?: { base: readonly Anchor[]; height: number };
  objects?: readonly string[];
  profiles?: readonly string[];
}

export interface LinkTable {
  from: Anchor;
  to: Anchor;
  name?: string;
  id?: number | bigint;
  width?: number;
  one_way?: boolean;
  cost?: number;
  area?: string;
  profiles?: readonly string[];
}

export interface AutoLinksTable {
  drop_height?: number;
  jump_distance?: number;
  jump_rise?: number;
  climb_height?: number;
  min_detour?: number;
  spacing?: number;
  max_width?: number;
}

export interface RouteTable {
  from: Anchor;
  to: Anchor;
  name?: string;
  max_length?: number;
  reachable?: boolean;
  profiles?: readonly string[];
}

export interface ProfileTable extends AgentTable {
  voxels?: VoxelsTable;
  mesh?: MeshTable;
  auto_links?: boolean | AutoLinksTable;
  areas?: Readonly<Record<string, Omit<AreaTable, keyof Patterns>>>;
}

export interface SettingsTable {
  levels?: readonly (string | LevelTable)[];
  up?: Up;
  unit?: Unit;
  origin?: Triple;
  flip?: boolean;
  two_sided?: boolean;
  bounds?: BoxTable | string;
  ignore?: Patterns;
  agent?: AgentTable;
  profiles?: Readonly<Record<string, ProfileTable>>;
  voxels?: VoxelsTable;
  mesh?: MeshTable;
  areas?: Readonly<Record<string, AreaTable>>;
  volumes?: readonly VolumeTable[];
  links?: readonly LinkTable[];
  auto_links?: AutoLinksTable;
  routes?: readonly RouteTable[];
}
