#!/bin/sh
# Fails if, for any agent, a level bakes with a warning, breaks a route, or has changed by more than 5 square units.
# usage: check-level.sh SETTINGS.toml [APPROVED.nav]
set -eu
out=out/check
mkdir -p $out

navbake bake --config "$1" -o $out/level.nav --gltf $out/level.glb --cache $out/cache --deny-warnings
navbake export $out/level.nav -o $out/level.png --config "$1" --show storeys

# A broken route is when the picture of the changes is most wanted, so both always run.
status=0
navbake check $out/level.nav --config "$1" --all-profiles || status=$?
if [ $# -gt 1 ]; then
    navbake diff "$2" $out/level.nav --config "$1" --all-profiles --tolerance 5 \
        --gltf $out/changes.glb --png $out/changes.png || status=$?
fi
exit $status
