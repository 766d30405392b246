## Loads a scene that `navbake export` wrote, and finds paths on it. In this folder:
##
##     echo 1 0 12.5 25 3.2 3 | godot --headless --script route.gd -- /path/to/courtyard.tscn
##
## For each start and goal it prints the corners as a line of JSON, or [] if there is no whole path.
extends SceneTree

## In metres. Polygons on rough ground are not flat, so Godot's calls differ on the closest point.
const NEAR: float = 0.25


func _initialize() -> void:
	var scene: PackedScene = load(OS.get_cmdline_user_args()[0])
	var map: RID = root.world_3d.navigation_map
	root.add_child(scene.instantiate())
	for _frame: int in 10:
		await physics_frame
	var numbers: PackedFloat64Array = read_numbers()
	while numbers.size() == 6:
		var start := Vector3(numbers[0], numbers[1], numbers[2])
		var goal := Vector3(numbers[3], numbers[4], numbers[5])
		print(JSON.stringify(route(map, start, goal)))
		numbers = read_numbers()
	quit()


func read_numbers() -> PackedFloat64Array:
	return OS.read_string_from_stdin(1024).split_floats(" ", false)


func route(map: RID, start: Vector3, goal: Vector3) -> Array:
	var query := NavigationPathQueryParameters3D.new()
	var result := NavigationPathQueryResult3D.new()
	query.map = map
	query.start_position = start
	query.target_position = goal
	query.path_search_max_polygons = 0
	NavigationServer3D.query_path(query, result)
	# Godot answers a goal that is out of reach with a path that stops short.
	var wanted: Vector3 = NavigationServer3D.map_get_closest_point(map, goal)
	if result.path.is_empty() or result.path[-1].distance_to(wanted) > NEAR:
		return []
	return Array(result.path).map(func(point: Vector3) -> Array: return [point.x, point.y, point.z])
