//! Splices text into a file's own bytes, in its own encoding and with its own line ends.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::scenario::resolved::{section, set_table};
use crate::scenario::text::{decode, encoding_of, plain_lines};
use crate::scenario::{Origin, Override, parse};

/// What a file would hold.
pub struct Rewritten {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Each line's number from 1, and its text before and after.
    pub changed: Vec<(usize, [String; 2])>,
    pub added: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

pub struct TextFile {
    path: PathBuf,
    bytes: Arc<Vec<u8>>,
    /// As loading sees it, with every line ending in `\n`.
    pub text: String,
}

impl TextFile {
    pub fn new(path: &Path, bytes: Arc<Vec<u8>>) -> Option<Self> {
        Some(Self { path: path.into(), text: plain_lines(&decode(&bytes))?, bytes })
    }

    /// The same stretch as in the text that was parsed, in which a word processor's quotes may have been made plain.
    pub fn span_like(&self, parsed: &str, span: &Range<usize>) -> Option<Range<usize>> {
        let like = |offset: usize| match parsed.len() == self.text.len() {
            true => self.text.is_char_boundary(offset).then_some(offset),
            false => {
                let starts = self.text.char_indices().map(|(at, _)| at);
                starts.chain([self.text.len()]).nth(parsed.get(..offset)?.chars().count())
            }
        };
        Some(like(span.start)?..like(span.end)?)
    }

    /// Of splices that overlap, the first counts. `None` unless the new bytes read as just the text that was meant.
    pub fn rewritten(&self, mut splices: Vec<Splice>, added: &[&Override]) -> Option<Rewritten> {
        splices.sort_by_key(|splice| splice.span.start);
        splices.dedup_by(|later, first| later.span.start < first.span.end);
        let in_place = spliced(&self.text, &splices);
        let lines = (1..).zip(self.text.lines().zip(in_place.lines()));
        let changed = lines.filter(|(_, (old, new))| old != new).map(|(at, (old, new))| (at, [old.into(), new.into()]));
        let additions = self.additions(added);
        let added =
            additions.iter().flat_map(|it| it.text.lines()).filter(|it| !it.is_empty()).map(Into::into).collect();
        splices.extend(additions);
        splices.sort_by_key(|splice| splice.span.start);
        let bytes = self.spliced_bytes(&splices)?;
        (plain_lines(&decode(&bytes))? == spliced(&self.text, &splices)).then(|| Rewritten {
            path: self.path.clone(),
            bytes,
            changed: changed.collect(),
            added,
        })
    }

    /// Numbers go under `[set]`, and a table gets a heading of its own at the end.
    fn additions(&self, added: &[&Override]) -> Vec<Splice> {
        let (tables, numbers): (Vec<&Override>, _) = added.iter().partition(|change| change.value.starts_with('{'));
        let mut ends = self.text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((*end, line))
        });
        let is_the_heading = |line: &str| line.split('#').next().unwrap_or(line).replace(' ', "").trim() == "[set]";
        let heading = ends.find(|(_, line)| is_the_heading(line)).map(|(end, _)| end);
        let numbers = (!numbers.is_empty()).then(|| match heading {
            Some(end) => (end, set_table(numbers).replacen("\n[set]\n", "", 1)),
            None => (self.text.len(), set_table(numbers)),
        });
        let tables = tables.into_iter().map(|Override { key, value }| {
            let table = parse::parse_argument(&Origin::argument("--set", value), value, &mut Default::default());
            (self.text.len(), section(key, &table))
        });
        let on_a_line_of_its_own = |(at, text): (usize, String)| {
            let line_end = if self.text[..at].ends_with('\n') { "" } else { "\n" };
            Splice { span: at..at, text: format!("{line_end}{text}") }
        };
        numbers.into_iter().chain(tables).map(on_a_line_of_its_own).collect()
    }

    fn spliced_bytes(&self, splices: &[Splice]) -> Option<Vec<u8>> {
        let (encoding, decoded) = (encoding_of(&self.bytes), decode(&self.bytes));
        let first_end = decoded.find(['\r', '\n']).map_or("", |at| &decoded[at..]);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| first_end.starts_with(end)).unwrap_or("\n");
        let mut walk = Walk::new(encoding, &self.bytes);
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for Splice { span, text } in splices {
            bytes.extend(self.bytes.get(copied..walk.to(span.start)?)?);
            bytes.extend(encoded(&text.replace('\n', line_end), encoding));
            copied = walk.to(span.end)?;
        }
        bytes.extend(&self.bytes[copied..]);
        Some(bytes)
    }
}

fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut text = text.to_string();
    splices.iter().rev().for_each(|splice| text.replace_range(splice.span.clone(), &splice.text));
    text
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // The library only reads UTF-16.
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

/// Decodes a byte at a time, to find where in the bytes a place in the plain text is.
struct Walk<'a> {
    decoder: encoding_rs::Decoder,
    bytes: &'a [u8],
    read: usize,
    /// Of the plain text that those bytes make.
    length: usize,
    is_after_a_return: bool,
}

impl<'a> Walk<'a> {
    fn new(encoding: &'static Encoding, bytes: &'a [u8]) -> Self {
        Self { decoder: encoding.new_decoder(), bytes, read: 0, length: 0, is_after_a_return: false }
    }

    /// Only forwards. A place after a line end lies after all of it, be that `\r\n`.
    fn to(&mut self, place: usize) -> Option<usize> {
        let line_feed = encoded("\n", self.decoder.encoding());
        let mut letters = String::with_capacity(32);
        while self.length < place || self.is_after_a_return && self.bytes[self.read..].starts_with(&line_feed) {
            loop {
                _ = self.decoder.decode_to_string(self.bytes.get(self.read..=self.read)?, &mut letters, false);
                self.read += 1;
                if !letters.is_empty() {
                    break;
                }
            }
            for letter in letters.drain(..) {
                self.length += if letter == '\n' && self.is_after_a_return { 0 } else { letter.len_utf8() };
                self.is_after_a_return = letter == '\r';
            }
        }
        (self.length == place).then_some(self.read)
    }
}
