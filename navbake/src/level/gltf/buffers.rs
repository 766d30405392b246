//! The bytes behind a glTF document: the GLB container, buffers, and views, compressed or not.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use meshoptimizer_rs::{Workspace, codec};

use super::document::{Compressed, Document, item};

/// A file's JSON and, if it is a GLB with one, its binary chunk.
pub(super) fn split(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    if !file.starts_with(b"glTF") {
        return Ok((file, None));
    }
    let cut_off = || "the GLB file is cut off".to_owned();
    let (header, mut rest) = file.split_first_chunk::<12>().ok_or_else(cut_off)?;
    if header[4..8] != 2_u32.to_le_bytes() {
        return Err("only glTF 2 can be read".into());
    }
    let (mut json, mut binary) = (None, None);
    while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        let (chunk, after) = after.split_at_checked(length).ok_or_else(cut_off)?;
        match kind {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or_else(cut_off)?, binary))
}

/// Reads up to so many bytes of a file that a document names.
pub(super) type ReadBeside<'a> = &'a dyn Fn(&Path, u64) -> io::Result<Vec<u8>>;

/// Reads each buffer, and decompresses each view, when it is first needed.
pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document,
    path: &'a Path,
    binary: Option<&'a [u8]>,
    read: ReadBeside<'a>,
    buffers: Vec<OnceCell<Result<Cow<'a, [u8]>, String>>>,
    views: Vec<OnceCell<Result<Vec<u8>, String>>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document,
        path: &'a Path,
        binary: Option<&'a [u8]>,
        read: ReadBeside<'a>,
    ) -> Self {
        let buffers = vec![OnceCell::new(); document.buffers.len()];
        Self {
            document,
            path,
            binary,
            read,
            buffers,
            views: vec![OnceCell::new(); document.buffer_views.len()],
        }
    }

    /// The other files that have been read.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let read = self.document.buffers.iter().zip(&self.buffers).filter(|(_, bytes)| bytes.get().is_some());
        let uris = read.filter_map(|(buffer, _)| buffer.uri.as_deref());
        uris.filter(|uri| !uri.starts_with("data:")).map(|uri| self.beside(uri))
    }

    /// A view's bytes, and its stride if it states one.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>), String> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        let bytes = match &view.extensions.meshopt {
            Some(compressed) => self.views[index].get_or_init(|| self.decompress(compressed)).as_deref()?,
            None => self.slice(view.buffer, view.byte_offset, view.byte_length)?,
        };
        Ok((bytes, view.byte_stride))
    }

    fn slice(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8], String> {
        let bytes = item(&self.buffers, "buffer", buffer)?.get_or_init(|| self.load(buffer)).as_deref()?;
        let slice = bytes.get(offset..).and_then(|rest| rest.get(..length));
        slice.ok_or_else(|| {
            format!("a view runs past the end of buffer {buffer}, which has {} bytes", bytes.len())
        })
    }

    fn load(&self, index: usize) -> Result<Cow<'a, [u8]>, String> {
        let buffer = &self.document.buffers[index];
        let Some(uri) = &buffer.uri else {
            let own = self.binary.filter(|_| index == 0);
            return own.map(Cow::Borrowed).ok_or_else(|| format!("buffer {index} has no data"));
        };
        let bytes = if let Some(data) = uri.strip_prefix("data:") {
            let encoded = data.split_once(";base64,").map_or(data, |(_, encoded)| encoded);
            let bytes = base64::prelude::BASE64_STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
            bytes.map_err(|error| format!("buffer {index} is not base64: {error}"))?
        } else if uri.contains("://") {
            return Err(format!("buffer {index} is at {uri:.200}, but only a path to a file can be read"));
        } else {
            let path = self.beside(uri);
            let bytes = (self.read)(&path, buffer.byte_length);
            bytes.map_err(|error| format!("cannot read its buffer {}: {error}", path.display()))?
        };
        Ok(Cow::Owned(bytes))
    }

    fn beside(&self, uri: &str) -> PathBuf {
        self.path.with_file_name(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
    }

    fn decompress(&self, view: &Compressed) -> Result<Vec<u8>, String> {
        let Compressed { count, byte_stride: stride, .. } = *view;
        let source = self.slice(view.buffer, view.byte_offset, view.byte_length)?;
        // No stream shrinks more than about 1024 to 1, so a larger claim takes no memory.
        if count.saturating_mul(stride) / 2048 > source.len() {
            return Err(format!("{} bytes of meshopt data cannot hold {count} elements", source.len()));
        }
        let decode = match view.mode.as_str() {
            "ATTRIBUTES" => codec::decode_vertex_buffer,
            "TRIANGLES" => codec::decode_index_buffer,
            "INDICES" => codec::decode_index_sequence,
            other => return Err(format!("the meshopt mode {other:.40} is unknown")),
        };
        let (workspace, damaged) =
            (&mut Workspace::default(), |error| format!("its meshopt data is damaged: {error}"));
        let mut bytes = decode(count, stride, source, workspace).map_err(damaged)?;
        let filter = match view.filter.as_deref() {
            None | Some("NONE") => return Ok(bytes),
            Some("QUATERNION") => codec::decode_filter_quat,
            Some("EXPONENTIAL") => codec::decode_filter_exp,
            Some(other) => return Err(format!("the meshopt filter {other:.40} is not one for positions")),
        };
        filter(&mut bytes, count, stride, workspace).map_err(damaged)?;
        Ok(bytes)
    }
}
