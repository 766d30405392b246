//! The frame of a file: magic, version, a table of sections, and then the sections back to back.

use std::io::{Read, Seek, SeekFrom};

use super::{
    FormatError, VERSION,
    bytes::{Reader, Writer},
};

/// The high bit and the line ending show up a transfer that took the file for text.
const MAGIC: [u8; 8] = *b"\x89NAVM\r\n\x1a";
const PREAMBLE_SIZE: u64 = 16;
const ENTRY_SIZE: u64 = 16;

/// A section's name. As in PNG, a reader may skip one that it does not know if it starts in lower case.
pub(super) type Tag = [u8; 4];

pub(super) const DESCRIPTION: Tag = *b"MESH";
pub(super) const AREAS: Tag = *b"AREA";
pub(super) const LINKS: Tag = *b"LINK";
pub(super) const DIRECTORY: Tag = *b"TDIR";
pub(super) const TILES: Tag = *b"TILE";
pub(super) const INDEX: Tag = *b"hops";
pub(super) const OVERVIEW: Tag = *b"over";
const REQUIRED: [Tag; 5] = [DESCRIPTION, AREAS, LINKS, DIRECTORY, TILES];

pub(super) fn write(sections: &[(Tag, Vec<u8>)]) -> Vec<u8> {
    let mut file = Writer::default();
    file.put(MAGIC);
    file.put(VERSION.to_le_bytes());
    file.put((sections.len() as u32).to_le_bytes());
    for (tag, contents) in sections {
        file.put(*tag);
        file.put(crc32fast::hash(contents).to_le_bytes());
        file.put((contents.len() as u64).to_le_bytes());
    }
    file.put(crc32fast::hash(&file.0).to_le_bytes());
    sections.iter().for_each(|(_, contents)| file.0.extend_from_slice(contents));
    file.0
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub(super) tag: Tag,
    checksum: u32,
    pub(super) offset: u64,
    pub(super) length: u64,
}

/// An open file whose table has been read and checked.
#[derive(Debug)]
pub(super) struct Container<R> {
    source: R,
    length: u64,
    pub(super) sections: Vec<Section>,
}

impl<R: Read + Seek> Container<R> {
    pub(super) fn open(mut source: R) -> Result<Self, FormatError> {
        let mut file = Self { length: source.seek(SeekFrom::End(0))?, source, sections: Vec::new() };
        let count = file.read_preamble()?;
        let mut offset = PREAMBLE_SIZE + ENTRY_SIZE * u64::from(count) + 4;
        let header = file.read_at(0, offset)?;
        let mut table = Reader(&without_checksum(&header, "the header")?[PREAMBLE_SIZE as usize..]);
        for _ in 0..count {
            let (tag, checksum, length) = (table.take()?, table.u32()?, u64::from_le_bytes(table.take()?));
            if !tag[0].is_ascii_lowercase() && !REQUIRED.contains(&tag) {
                return Err(FormatError::UnknownSection { tag: tag.escape_ascii().to_string() });
            }
            file.sections.push(Section { tag, checksum, offset, length });
            offset = offset.saturating_add(length);
        }
        match offset.cmp(&file.length) {
            std::cmp::Ordering::Less => Err(FormatError::Malformed("bytes follow the last section")),
            std::cmp::Ordering::Equal => Ok(file),
            std::cmp::Ordering::Greater => Err(FormatError::CutOff),
        }
    }

    /// Checks the magic and the version, and gives the number of sections.
    fn read_preamble(&mut self) -> Result<u32, FormatError> {
        if self.length == 0 || !MAGIC.starts_with(&self.read_at(0, self.length.min(8))?) {
            return Err(FormatError::NotAMesh);
        }
        let numbers = self.read_at(8, 8)?;
        let mut numbers = Reader(&numbers);
        check_version(numbers.u32()?, VERSION)?;
        numbers.u32()
    }

    pub(super) fn find(&self, tag: Tag) -> Result<Section, FormatError> {
        let section = self.sections.iter().find(|section| section.tag == tag);
        section.copied().ok_or(FormatError::Malformed("a required section is missing"))
    }

    pub(super) fn read(&mut self, section: Section) -> Result<Vec<u8>, FormatError> {
        let contents = self.read_at(section.offset, section.length)?;
        if crc32fast::hash(&contents) != section.checksum {
            return Err(FormatError::Damaged { part: format!("section {}", section.tag.escape_ascii()) });
        }
        Ok(contents)
    }

    pub(super) fn read_at(&mut self, offset: u64, length: u64) -> Result<Vec<u8>, FormatError> {
        if offset.saturating_add(length) > self.length {
            return Err(FormatError::CutOff);
        }
        let length = usize::try_from(length).map_err(std::io::Error::other)?;
        let mut contents = vec![0; length];
        self.source.seek(SeekFrom::Start(offset))?;
        self.source.read_exact(&mut contents)?;
        Ok(contents)
    }
}

pub(crate) fn check_version(found: u32, supported: u32) -> Result<(), FormatError> {
    match found {
        0 => Err(FormatError::Malformed("the version is 0")),
        _ if found > supported => Err(FormatError::Newer { found, supported }),
        _ => Ok(()),
    }
}

/// Checks and drops the checksum that ends `bytes`.
pub(crate) fn without_checksum<'a>(bytes: &'a [u8], part: &str) -> Result<&'a [u8], FormatError> {
    let (contents, &checksum) = bytes.split_last_chunk().ok_or(FormatError::CutOff)?;
    if crc32fast::hash(contents) != u32::from_le_bytes(checksum) {
        return Err(FormatError::Damaged { part: part.to_owned() });
    }
    Ok(contents)
}
