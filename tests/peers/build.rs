//! Compiles `recast_peer.cpp` against the system's Recast and Detour.

use std::{env, process::Command};

fn main() {
    let program = format!("{}/recast-peer", env::var("OUT_DIR").expect("cargo sets OUT_DIR"));
    let built = Command::new(env::var("CXX").unwrap_or("c++".into()))
        .args(["-O2", "-std=c++17", "-Wall", "-Wextra", "-isystem", "/usr/include/recastnavigation"])
        .args(["recast_peer.cpp", "-lRecast", "-lDetour", "-lDetourCrowd", "-o", &program])
        .status();
    assert!(built.is_ok_and(|status| status.success()), "this needs a C++ compiler and librecast-dev");
    println!("cargo::rerun-if-changed=recast_peer.cpp");
    println!("cargo::rustc-env=RECAST_PEER={program}");
}
