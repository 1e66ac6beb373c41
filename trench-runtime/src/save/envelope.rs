//! What stands around a document: eight bytes that mark a save, its version, and a CRC-32 of the
//! rest. The numbers are little-endian.

use super::document::Document;
use super::{Save, SaveError, fields};

const MARK: &[u8; 8] = b"TRENCHSV";
pub(super) const VERSION: u32 = 1;

pub(super) fn seal(document: &Document) -> Result<Vec<u8>, SaveError> {
    let body = fields::encode(document).map_err(|reason| SaveError::Data { reason })?;
    let checksum = crc32fast::hash(&body);
    let bytes = [MARK, &VERSION.to_le_bytes()[..], &checksum.to_le_bytes(), &body].concat();
    if bytes.len() > Save::MAX_SIZE { Err(SaveError::TooLarge) } else { Ok(bytes) }
}

pub(super) fn open(bytes: &[u8]) -> Result<Document, SaveError> {
    if bytes.len() > Save::MAX_SIZE {
        return Err(SaveError::TooLarge);
    }
    let (version, rest) = number(bytes.strip_prefix(MARK).ok_or(SaveError::NotASave)?)?;
    match version {
        VERSION => {}
        0 => return Err(SaveError::damaged("it has no version")),
        _ => return Err(SaveError::Newer { version }),
    }
    let (checksum, body) = number(rest)?;
    if checksum != crc32fast::hash(body) {
        return Err(SaveError::damaged("it was changed or cut short after it was written"));
    }
    let document: Document = fields::decode(body).map_err(SaveError::damaged)?;
    document.validate().map_err(SaveError::damaged)?;
    Ok(document)
}

fn number(bytes: &[u8]) -> Result<(u32, &[u8]), SaveError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(SaveError::damaged("it is cut short"))?;
    Ok((u32::from_le_bytes(*number), rest))
}
