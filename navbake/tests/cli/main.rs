//! The `navbake` program, run as a user runs it.
#![cfg(feature = "cli")]

mod baking;
mod crowds;
mod engines;
mod exporting;
#[cfg(target_os = "linux")]
mod mishaps;
mod outputs;
mod pipeline;
mod platforms;
mod querying;
mod refusals;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A 20 m by 10 m yard whose eastern half is a pond, under a 6 m by 6 m deck that is 3 m up.
const YARD: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nv 20 0 10\nv 20 0 0\nf 1 2 3 4
usemtl Water\nf 4 3 5 6
usemtl Wood\nv 12 3 2\nv 12 3 8\nv 18 3 8\nv 18 3 2\nf 7 8 9 10\n";

const SETTINGS: &str = "levels = ['yard.obj']\nareas.water = { cost = 10, materials = ['Water'] }\n";
const LADDER: &str = "links = [{ name = 'ladder', id = 17, from = [9, 0, 5], to = [13, 3, 5], cost = 6 }]\n";

/// A folder to run the program in, which starts with `yard.obj` and `yard.toml`.
struct Folder(TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("yard.obj", YARD);
        folder.write("yard.toml", format!("{SETTINGS}{LADDER}"));
        folder
    }

    /// With `yard.nav` too.
    fn baked() -> Self {
        let folder = Self::new();
        folder.json("bake --config yard.toml");
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_navbake"));
        command.current_dir(&self.0).args(words.split_whitespace());
        command
    }

    fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    fn json(&self, words: &str) -> Value {
        self.run(&format!("{words} --json")).exits(0).json()
    }
}

/// Starts a process, once more if Wine itself has failed to.
fn patiently<T>(mut start: impl FnMut() -> std::io::Result<T>) -> T {
    const ERROR_INTERNAL_ERROR: i32 = 1359;
    match start() {
        Err(error) if error.raw_os_error() == Some(ERROR_INTERNAL_ERROR) => start(),
        started => started,
    }
    .unwrap()
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = patiently(|| command.output());
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn complains_of(&self, words: &[&str]) {
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{words:?} not in: {}", self.stderr);
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[track_caller]
fn assert_near(got: &Value, right: f64, margin: f64) {
    assert!((got.as_f64().unwrap() - right).abs() <= margin, "got {got}, but right is {right}");
}
