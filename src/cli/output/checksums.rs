//! The list, in each folder that `sim` writes to, of the files that it wrote there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::place::set_aside;
use crate::file_system::{patiently, real_path};

const LIST: &str = ".sim-checksums";

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub checksum: String,
    /// In a default folder, the path from there to the scenario that the file is about. Elsewhere empty.
    pub scenario: String,
}

pub struct Checksums {
    path: PathBuf,
    by_name: BTreeMap<String, Entry>,
}

impl Checksums {
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(LIST)
    }

    /// A line that cannot be read is passed over, which leaves its file a stranger's.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let path = Self::path_in(folder);
        // A killed run may have moved it aside.
        let bytes = match patiently(|| fs::read(if path.exists() { path.clone() } else { set_aside(&path) })) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other?,
        };
        let entry = |row: csv::StringRecord| {
            Some((row.get(0)?.into(), Entry { checksum: row.get(1)?.into(), scenario: row.get(2)?.into() }))
        };
        let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&bytes[..]).into_records();
        Ok(Self { by_name: rows.flatten().filter_map(entry).collect(), path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn entry_of(&self, file: &Path) -> Option<&Entry> {
        // On Windows and macOS, it may have been asked for in another case than it has on disk.
        self.by_name.get(&name_of(file)).or_else(|| self.by_name.get(&name_of(&real_path(file)?)))
    }

    /// Each file gets its new entry, or has none from now on. Those that have gone are forgotten.
    pub fn update<'a>(&mut self, files: impl Iterator<Item = (&'a Path, Option<Entry>)>) {
        self.by_name.retain(|name, _| self.path.with_file_name(name).exists());
        for (file, entry) in files {
            match entry {
                Some(entry) => self.by_name.insert(name_of(file), entry),
                None => self.by_name.remove(&name_of(file)),
            };
        }
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut rows = csv::Writer::from_writer(out);
        self.by_name
            .iter()
            .try_for_each(|(name, entry)| rows.write_record([name, &entry.checksum, &entry.scenario]))?;
        rows.flush()
    }
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A file's CRC-32 and its length.
pub fn checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut sum) =
        (BufReader::with_capacity(1 << 16, patiently(|| File::open(path))?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        sum.update(bytes);
        file.consume(length);
    }
    Ok(format!("{:08x}-{}", sum.finalize(), file.get_ref().metadata()?.len()))
}
