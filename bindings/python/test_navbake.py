"""The installed wheel, on floors whose answers are known."""

import math
import multiprocessing
import pickle
import signal
import sys
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import navbake

QUAD = [[0, 1, 2], [0, 2, 3]]
WEST, EAST, ISLAND = (2, 0, 2), (18, 0, 2), (32, 0, 2)


def floor(first, last, near=0, far=4):
    return np.array([[first, 0, near], [first, 0, far], [last, 0, far], [last, 0, near]], dtype=np.float32)


def river(toml=""):
    """Two banks and a bridge, 20 m long and 4 m wide in all, and an island."""
    settings = navbake.Settings(
        "voxels.tile_cells = 32\nareas.planks = { cost = 3, materials = ['Wood'] }\n" + toml
    )
    level = navbake.Level(settings)
    level.add_mesh(floor(8, 12), QUAD, name="Bridge", material="Wood")
    for first, last in [(0, 8), (12, 20), (30, 34)]:
        level.add_mesh(floor(first, last), QUAD)
    return level, settings


@pytest.fixture(scope="module")
def mesh():
    return navbake.bake(*river())


def test_a_path_has_its_length_and_the_costs_asked_for(mesh):
    path = mesh.find_path(WEST, EAST)
    assert (path.status, path.length, path.cost) == (
        "complete",
        pytest.approx(16, abs=0.01),
        pytest.approx(24, abs=0.1),
    )
    assert mesh.areas == {"ground": 1, "planks": 3}
    assert mesh.find_path(WEST, EAST, costs={"planks": 1}, shortest=True).cost == pytest.approx(16)
    assert mesh.find_path(WEST, EAST, costs={"planks": math.inf}).status == "unreachable"
    assert_allclose(mesh.find_path(WEST, ISLAND, partial=True).points[-1], [19.6, 0, 2], atol=0.05)
    assert [mesh.find_path((2, 3, 2), EAST, reach=reach).status for reach in (None, 4)] == [
        "off_mesh",
        "complete",
    ]


@pytest.mark.parametrize("margin", [0, 1])
def test_a_path_rounds_a_corner_at_the_radius_and_the_margin(margin):
    level = navbake.Level()
    level.add_mesh(floor(0, 12), QUAD)
    level.add_mesh(floor(0, 4, 4, 12), QUAD)
    points = navbake.bake(level).find_path((10, 0, 2), (2, 0, 10), margin=margin).points
    # The mesh may square the corner, which puts it at up to the diagonal of the radius.
    assert 0.93 * (0.4 + margin) <= np.linalg.norm(points - (4, 0, 4), axis=1).min() <= 0.57 + 1.1 * margin


def test_a_batch_gives_arrays_that_agree_with_geometry(mesh):
    goals = mesh.random_points(300, seed=5)
    assert_array_equal(goals, mesh.random_points(300, seed=5))
    paths = mesh.find_paths(WEST, np.asfortranarray(goals), costs={"planks": 1})
    near = goals[:, 0] < 20
    assert 200 < near.sum() < 290
    assert_array_equal(paths.complete, near)
    assert_allclose(paths.lengths, np.where(near, np.linalg.norm(goals - WEST, axis=1), np.inf), atol=1e-3)
    assert_allclose(paths.costs, paths.lengths, atol=1e-3)
    for path, points in zip(paths, np.split(paths.points, paths.offsets[1:-1]), strict=True):
        assert_array_equal(path.points, points)
    assert_array_equal(paths[-1].points, paths[299].points)
    assert len(mesh.find_paths(WEST, [])) == 0


def test_snaps_and_rays_stop_at_the_edge_and_give_nan_off_the_mesh(mesh):
    assert_allclose(mesh.snap([[2, 0.5, 0], [25, 0, 2]]), [[2, 0, 0.4], [np.nan] * 3], atol=0.02)
    ends, arrived = mesh.raycast([WEST, WEST, (25, 0, 2)], [EAST, ISLAND, EAST])
    assert_allclose(ends, [EAST, [19.6, 0, 2], [np.nan] * 3], atol=0.02)
    assert arrived.tolist() == [True, False, False]


def test_points_are_those_of_the_level_whatever_its_axes_and_origin():
    far = np.array([5e6, 7e6, 100])
    settings = navbake.Settings(f"up = 'z'\norigin = {far.tolist()}")
    level = navbake.Level(settings)
    level.add_mesh(far + [[0, 0, 0], [9, 0, 0], [9, 5, 0], [0, 5, 0]], QUAD)
    mesh = navbake.bake(level, settings)
    ends = far + [[1.01, 1, 0], [7, 4.02, 0]]
    assert_allclose(mesh.find_path(*ends).points, ends, rtol=0, atol=1e-4)
    corners, areas = mesh.triangles()
    upwards = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2]
    assert [upwards.sum() / 2, mesh.surface_area] == pytest.approx([8.2 * 4.2] * 2, rel=0.01)
    assert areas.tolist() == [0] * len(corners)


def test_markers_make_links_and_why_names_the_gap():
    level, settings = river("links = [{ name = 'ferry', from = 'Quay', to = [31, 0, 2] }]")
    level.add_marker("Quay", (19, 0, 2))
    assert navbake.bake(level, settings).find_path(EAST, ISLAND).links == [("ferry", 1)]
    level.remove("Bridge")
    level.add_mesh(floor(8, 12, 1.7, 2.3), QUAD, material="Wood")
    answer = navbake.why_route(level, WEST, EAST, settings)
    assert (answer.reason, float(answer.changes["agent.radius"]) < 0.3) == ("radius", True)
    assert [navbake.why_at(level, at, settings).reason for at in (WEST, (25, 0, 2))] == [
        "walkable",
        "no_geometry",
    ]


def test_files_pickles_and_the_cache_keep_the_bytes(mesh, tmp_path):
    mesh.save(tmp_path / "río.nav")
    copies = [navbake.Mesh.load(tmp_path / "río.nav"), pickle.loads(pickle.dumps(mesh))]
    copies += [navbake.bake(*river(), cache=tmp_path / "cache") for _ in range(2)]
    assert [bytes(copy) for copy in copies] == [bytes(mesh)] * 4
    assert any((tmp_path / "cache").iterdir())
    (tmp_path / "floor.obj").write_text("v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n")
    assert navbake.Level.load(tmp_path / "floor.obj").triangle_count == 2


def test_progress_counts_and_an_exception_or_ctrl_c_cancels():
    calls = []
    navbake.bake(*river(), progress=lambda *counts: calls.append(counts))
    assert calls == [(done + 1, len(calls)) for done in range(max(len(calls), 4))]
    with pytest.raises(ZeroDivisionError):
        navbake.bake(*river(), progress=lambda done, _: 1 / (2 - done))
    # A job that a shell runs in the background starts out deaf to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        navbake.bake(*river(), progress=lambda *_: signal.raise_signal(signal.SIGINT))


def test_another_thread_runs_during_a_batch(mesh):
    goals, seen, stage = mesh.random_points(100), [], ["before"]
    go = threading.Event()
    other = threading.Thread(target=lambda: go.wait() and seen.append(stage[0]))
    interval = sys.getswitchinterval()
    # From here on, the other thread runs only if this one lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        stage[0] = "during"
        for _ in range(1000):
            if not seen:
                mesh.find_paths(WEST, goals)
        stage[0] = "after"
        other.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == ["during"]


def crossing(mesh):
    return mesh.find_paths(WEST, EAST).lengths[0]


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_child_has_threads_of_its_own(mesh):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(crossing, [mesh]).get(timeout=120) == crossing(mesh)


def test_a_warning_has_its_code():
    with pytest.warns(navbake.BakeWarning, match="Mud") as caught:
        navbake.bake(*river("areas.mud.materials = ['Mud']"))
    assert (caught[0].message.code, caught[0].filename) == ("unmatched_pattern", __file__)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda _: navbake.Settings("agent.radious = 1"), ValueError, "radius"),
        (lambda _: navbake.Level.load("absent.obj"), FileNotFoundError, "absent.obj"),
        (lambda _: navbake.Mesh.load("absent.nav"), FileNotFoundError, "absent.nav"),
        (lambda _: navbake.Mesh.load(__file__), ValueError, "test_navbake.py"),
        (lambda _: navbake.Level().add_mesh(floor(0, 1), [[0, 1, -1]]), ValueError, "not three indices"),
        (lambda _: navbake.Level().add_mesh(floor(0, 1), [[0, 1, 2, 3]]), ValueError, "shape"),
        (lambda _: navbake.Level().add_mesh(floor(0, 1), [[0, 1, 4]], name="Hut"), ValueError, "Hut"),
        (lambda _: navbake.Level().remove("Hut"), KeyError, "Hut"),
        (
            lambda _: navbake.bake(river()[0], navbake.Settings("agent.radius = 3")),
            navbake.BakeError,
            "walkable",
        ),
        (lambda mesh: mesh.find_paths([WEST] * 2, [EAST] * 3), ValueError, "2 starts, but 3 goals"),
        (lambda mesh: mesh.find_paths(WEST, [EAST, [math.nan] * 3]), ValueError, "row 1"),
        (lambda mesh: mesh.find_path(WEST, EAST, costs={"plank": 2}), ValueError, "planks"),
    ],
)
def test_bad_input_names_its_cause(mesh, call, kind, words):
    with pytest.raises(kind, match=words):
        call(mesh)
