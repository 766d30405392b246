//! Files in memory, which stand in for the disk.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

/// Some files by their paths.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(PathBuf, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.push((path.into(), bytes));
    }
}

impl Files {
    /// The file at this path or, since a browser tells of no folders, the only one of that name.
    pub(crate) fn read(&self, path: &Path) -> io::Result<&[u8]> {
        let namesakes: Vec<_> =
            self.0.iter().filter(|(known, _)| known.file_name() == path.file_name()).collect();
        match (namesakes.iter().find(|(known, _)| known == path), &namesakes[..]) {
            (Some((_, bytes)), _) | (None, [(_, bytes)]) => Ok(bytes),
            (None, []) => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the files given")),
            (None, _) => {
                Err(io::Error::other("several of the files given have that name, and none has that path"))
            }
        }
    }
}
