"""Bakes the courtyard, and prints the path from its gate to its tower.

python sample.py samples/courtyard/courtyard.toml
"""

import sys

import navbake

GATE, TOWER, FLOWERS = (1, 0, 12.5), (25, 3.2, 3), (4.75, 0, 17.25)

settings = navbake.Settings.load(sys.argv[1])
level = navbake.Level(settings)
mesh = navbake.bake(level, settings)
for point in mesh.find_path(GATE, TOWER).points:
    print(*point)

paths = mesh.find_paths(GATE, mesh.random_points(100, seed=1))
print(f"a walk from the gate is {paths.lengths[paths.complete].mean():.1f} m on average", file=sys.stderr)
print("the flowers:", navbake.why_at(level, FLOWERS, settings), file=sys.stderr)
