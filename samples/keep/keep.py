"""Models a small keep, and exports it as keep.glb with Blender's own glTF exporter.

Run it with `blender --background --python keep.py`, or with `python keep.py` after `pip install bpy`.
Everything that keep.toml refers to is named here, so nothing there changes when something here moves.
"""
from math import radians
from pathlib import Path

import bpy


def box(name, low, high, turn=0, parent=None):
    """A box between two corners. Blender's +Z is up, and the exporter turns that into +Y."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=[(a + b) / 2 for a, b in zip(low, high)])
    made = bpy.context.object
    made.name, made.parent = name, parent
    made.scale = [b - a for a, b in zip(low, high)]
    made.rotation_euler.z = radians(turn)
    return made


def empty(name, at, parent=None):
    bpy.ops.object.empty_add(location=at)
    made = bpy.context.object
    made.name, made.parent = name, parent
    return made


bpy.ops.wm.read_factory_settings(use_empty=True)
box("Ground", (0, 0, -0.5), (32, 24, 0))
empty("Spawn", (3, 12, 0))
empty("Throne", (20, 12, 0))

# A wall right across, with a postern that is too narrow for an ogre, and a gate that is not.
for name, south, north in (("South", 0, 4), ("Middle", 5.2, 15), ("North", 19, 24)):
    box(f"Wall_{name}", (10, south, 0), (10.6, north, 3.5))
box("Fence", (10.6, 8, 0), (24, 8.3, 1))

# The ladders' ends are children of the tower, so they move and turn with it.
tower = empty("Tower", (26, 17, 0))
tower.rotation_euler.z = radians(20)
box("Tower_Body", (-3, -3, 0), (3, 3, 4), parent=tower)
for side, (x, y) in (("west", (-1, 0)), ("south", (0, -1))):
    empty(f"Ladder_{side}_foot", (3.6 * x, 3.6 * y, 0), tower)
    empty(f"Ladder_{side}_top", (2.4 * x, 2.4 * y, 4), tower)

# Volumes are ordinary meshes that reach through the floor.
box("Mud_Gate", (4, 14, -0.5), (9, 19, 0.5), turn=30)
bpy.ops.mesh.primitive_cylinder_add(vertices=16, radius=1.5, depth=2, location=(16, 13, 0))
bpy.context.object.name = "Fire_Pit"

bpy.ops.export_scene.gltf(filepath=str(Path(__file__).resolve().with_name("keep.glb")), export_apply=True)
