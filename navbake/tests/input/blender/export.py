"""Exports one small scene in every format that is read. Needs `pip install bpy`; the files here are from 5.0."""
from pathlib import Path

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_grid_add(x_subdivisions=3, y_subdivisions=3, size=8)
floor = bpy.context.object
floor.shape_key_add()
hump = floor.shape_key_add()
hump.data[5].co.z = 2
hump.value = 0.25

bpy.ops.object.armature_add(location=(4, 0, 0))
hinge = bpy.context.object
bpy.ops.mesh.primitive_cube_add(location=(6, 0, 0), scale=(2, 1, 0.1))
bridge = bpy.context.object
bridge.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
bridge.modifiers.new("Hinge", "ARMATURE").object = hinge
bridge.parent = hinge
hinge.pose.bones[0].rotation_mode = "XYZ"
hinge.pose.bones[0].rotation_euler = (0, 0, 0.4)
bpy.context.view_layer.update()


def to(name):
    return {"filepath": str(Path(__file__).resolve().with_name(name))}


posed = {"export_rest_position_armature": False, "export_current_frame": True, "export_animations": False}
y_up = {"up_axis": "Y", "forward_axis": "NEGATIVE_Z"}
bpy.ops.wm.obj_export(**to("scene.obj"), export_materials=False, export_uv=False, export_normals=False)
bpy.ops.export_scene.gltf(**to("plain.glb"), **posed)
bpy.ops.export_scene.gltf(**to("draco.glb"), **posed, export_draco_mesh_compression_enable=True)
for name, is_text in (("binary", False), ("text", True)):
    bpy.ops.wm.stl_export(**to(f"{name}.stl"), **y_up, ascii_format=is_text)
    bpy.ops.wm.ply_export(**to(f"{name}.ply"), **y_up, ascii_format=is_text)
