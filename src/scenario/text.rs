//! Reads a text file, however it was saved.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::names::nearest;
use super::{Diagnostic, backslashes};
use crate::file_system::{is_held_by_another_program, patiently};

/// The detector's setting for where a text is from, as a web domain.
const WESTERN: Option<&[u8]> = Some(b"fr");

/// On failure, the cause in plain words.
pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let read = || {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    match if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { patiently(read) } {
        Ok(bytes) if bytes.len() as u64 > limit => Err(format!("it is larger than the limit of {} MB", limit >> 20)),
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Err("there is no such file".into()),
        Err(error) if error.kind() == ErrorKind::IsADirectory => Err("it is a folder, not a file".into()),
        Err(error) if is_held_by_another_program(&error) => {
            Err("another program has it open, and lets no other read it. Close it there".into())
        }
        Err(error) => Err(error.to_string()),
    }
}

/// The one that a byte order mark names, or else whichever the library finds.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Encoding::for_bom(bytes).map_or_else(|| detector.guess(WESTERN, Utf8Detection::Allow), |(marked, _)| marked)
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// With every line ending in `\n`, and without an end-of-file mark. `None` if it holds what no text does.
pub fn plain_lines(text: &str) -> Option<String> {
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A file's path as messages show it.
pub fn shown_path(path: &Path) -> String {
    if path.is_absolute() { path.display().to_string() } else { relative_path(path, Path::new("")) }
}

/// The path from `folder` to `path`, with forward slashes, judged by their words alone.
pub fn relative_path(path: &Path, folder: &Path) -> String {
    let tidy = |path: &Path| {
        let mut tidy = PathBuf::new();
        for part in std::env::current_dir().unwrap_or_default().join(path).components() {
            if part == Component::ParentDir { _ = tidy.pop() } else { tidy.push(part) }
        }
        tidy
    };
    let relative = pathdiff::diff_paths(tidy(path), tidy(folder)).unwrap_or_else(|| path.into());
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// For a file that could not be read: what was probably meant.
pub fn with_similar_file(error: Diagnostic, path: &Path) -> Diagnostic {
    let was_misread = |written| backslashes::has_a_lone_one(written) && !backslashes::break_the_syntax_of(written);
    if error.origin.written().is_some_and(was_misread) && !path.exists() {
        return backslashes::error_at(&error.origin);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = folder.read_dir().into_iter().flatten().flatten().take(1_000).filter(|entry| entry.path().is_file());
    let mut neighbours: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    neighbours.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match nearest(&name, neighbours.iter().map(String::as_str)) {
        Some(similar) if !path.exists() => {
            error.help(format!("did you mean {}?", path.with_file_name(similar).display()))
        }
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn legacy_code_pages_are_told_apart() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251};
        let western = ["£20", "¥500", "20,00 €", "pièce", "maçã", "ñu", "2–3", "größe"];
        let others = [(WINDOWS_1251, "золото"), (SHIFT_JIS, "ゴールド"), (GBK, "玩家的初始金币数量")];
        for (encoding, word) in western.map(|word| (WINDOWS_1252, word)).into_iter().chain(others) {
            let text = format!("key;value\nname;{word}\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "name = \"Café €\"\r\nx = 1\r\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{text}");
        let saved = [
            marked.clone().into_bytes(),
            WINDOWS_1252.encode(text).0.into_owned(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            text.into(),
        ];
        for bytes in saved {
            assert_eq!(plain_lines(&decode(&bytes)).as_deref(), Some("name = \"Café €\"\nx = 1\n"));
        }
    }
}
