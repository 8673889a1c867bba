//! Zip files, in memory. `docs/files.md` gives their limits.

use crate::finding::{Finding, Kind, Span};
use crate::{limits, syntax};
use std::io::{Cursor, Read, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub(crate) struct Entry {
    /// The path inside the zip, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The files in a zip, less the hidden ones that an operating system adds.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Entry>, Finding> {
    if bytes.len() > limits::ZIP_BYTES {
        return Err(syntax::too_large(limits::ZIP_BYTES));
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(&why))?;
    if zip.len() > limits::ZIP_FILES {
        return Err(over_limit(&format!("{} files", limits::ZIP_FILES)));
    }

    let mut entries = Vec::new();
    let mut room = limits::ZIP_BYTES;
    let mut packed = 0_u64;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|why| damaged(&why))?;
        let name = file.name().replace('\\', "/");
        if name.ends_with('/') || is_hidden(&name) {
            continue;
        }

        // Files that share their bytes would have those unpacked again and again.
        packed = packed.saturating_add(file.compressed_size());
        if packed > bytes.len() as u64 {
            return Err(damaged(&"its files overlap"));
        }

        let mut contents = Vec::new();
        let unpacked = file.take(room as u64 + 1).read_to_end(&mut contents);
        unpacked.map_err(|why| damaged(&format!("in {name}, {why}")))?;
        let too_much = || over_limit(&format!("{} MiB when unpacked", limits::ZIP_BYTES >> 20));
        room = room.checked_sub(contents.len()).ok_or_else(too_much)?;
        entries.push(Entry { name, bytes: contents });
    }
    Ok(entries)
}

pub(crate) fn is_hidden(path: &str) -> bool {
    let mut parts = path.split('/');
    parts.any(|part| part == "__MACOSX" || part.starts_with('.') && !matches!(part, "." | ".."))
}

fn damaged(why: &dyn std::fmt::Display) -> Finding {
    let finding = Kind::Syntax.at(Span::default(), format!("this is not a whole zip file: {why}"));
    finding.help("zip its files again, with no password")
}

fn over_limit(limit: &str) -> Finding {
    let finding = Kind::Limit.at(
        Span::default(),
        format!("this zip holds more than the limit of {limit}"),
    );
    finding.help("leave out what is not needed")
}

/// The same files always give the same bytes.
pub(crate) fn write(entries: &[Entry]) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        zip.start_file(&entry.name, options)?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(name: &str, bytes: Vec<u8>) -> Entry {
        let name = name.to_owned();
        Entry { name, bytes }
    }

    #[test]
    fn files_come_back_without_those_that_a_system_adds() {
        let names = ["tür/a.mission", "__MACOSX/a", "tür/.DS_Store", "packs\\b.toml"];
        let zip = write(&names.map(|name| entry(name, name.into()))).unwrap();

        let files: Vec<_> = read(&zip).unwrap().into_iter().map(|it| (it.name, it.bytes)).collect();
        assert_eq!(
            files,
            [
                (names[0].into(), names[0].into()),
                ("packs/b.toml".into(), names[3].into())
            ]
        );
    }

    #[test]
    fn a_small_zip_cannot_unpack_past_the_limit() {
        let half = || vec![0; limits::ZIP_BYTES / 2 + 1];
        let zip = write(&[entry("a", half()), entry("b", half())]).unwrap();
        assert!(zip.len() < 1 << 20);
        assert_eq!(read(&zip).err().unwrap().kind, Kind::Limit);
    }

    #[test]
    fn a_zip_that_is_cut_short_is_named_as_damaged() {
        let zip = write(&[entry("a", vec![1; 100])]).unwrap();
        let finding = read(&zip[..zip.len() - 10]).err().unwrap();
        assert!(finding.message.starts_with("this is not a whole zip file"));
    }
}
