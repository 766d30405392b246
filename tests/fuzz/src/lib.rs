//! What the fuzz targets share.

/// Makes the last four bytes the checksum of the others, so that a mutation gets past it to the parser.
pub fn mend_last_checksum(bytes: &mut [u8]) -> Option<()> {
    let (contents, checksum) = bytes.split_last_chunk_mut()?;
    *checksum = crc32fast::hash(contents).to_le_bytes();
    Some(())
}
