//! What calamine does not tell about a workbook, read from the XML inside it.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cells::MINUTES_IN_A_DAY;
use super::looks::{Format, Looks};
use super::notation::stopwatch;
use super::units::Units;

/// An xlsx or ods file. Damage is left for calamine to report.
pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

#[derive(Default)]
pub struct OdsSheet {
    pub looks: Looks,
    /// Rows and columns up to the last filled cell, all of which calamine holds in memory.
    pub extent: (u32, u32),
}

enum Found<'a> {
    Tag(&'a BytesStart<'a>),
    Text(&'a str),
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> zip::result::ZipResult<Self> {
        ZipArchive::new(Cursor::new(bytes)).map(Self)
    }

    pub fn unpacked_bytes(&mut self) -> u64 {
        let sizes = (0..self.0.len()).filter_map(|index| self.0.by_index_raw(index).ok().map(|part| part.size()));
        sizes.fold(0, u64::saturating_add)
    }

    pub fn is_ods(&self) -> bool {
        self.0.index_for_name("content.xml").is_some()
    }

    /// Libraries that write xlsx cannot work formulas out. They store 0, and ask for it to be done on opening.
    pub fn awaits_calculation(&mut self) -> bool {
        let mut awaits = false;
        self.visit("xl/workbook.xml", |found| {
            let Found::Tag(tag) = found else { return };
            awaits |= matches!(attribute(tag, "fullCalcOnLoad").as_deref(), Some("1" | "true"));
        });
        awaits
    }

    /// In the order of the workbook.
    pub fn ods_sheets(&mut self) -> Vec<OdsSheet> {
        let mut sheets = Vec::<OdsSheet>::new();
        let (mut rows, mut columns) = (0..0_u32, 0..0_u32);
        // The plain number or the time whose text comes next.
        let (mut number, mut time) = (None, None);
        self.visit("content.xml", |found| {
            let tag = match found {
                Found::Tag(tag) => tag,
                Found::Text(shown) => {
                    if let (Some(area), Some(sheet), Some(minutes)) = (time, sheets.last_mut(), stopwatch(shown)) {
                        let most_days = (minutes + 1.0) / MINUTES_IN_A_DAY;
                        sheet.looks.formats.push((area, Format::Stopwatch { most_days }));
                    }
                    let label = shown.trim_matches(|letter: char| {
                        letter.is_numeric() || letter.is_whitespace() || "+-.,".contains(letter)
                    });
                    if let (Some(area), Some(sheet), false) = (number, sheets.last_mut(), label.is_empty()) {
                        sheet
                            .looks
                            .formats
                            .extend(Units::of_format(label).map(|units| (area, Format::Labelled(units))));
                    }
                    return;
                }
            };
            let count = |name| attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1_u32).max(1);
            match (tag.name().as_ref(), sheets.last_mut()) {
                ("table:table", _) if attribute(tag, "table:name").is_some() => {
                    sheets.push(OdsSheet::default());
                    rows = 0..0;
                }
                ("office:annotation", _) => (number, time) = (None, None),
                ("table:table-row", _) => {
                    (rows, columns) = (rows.end..rows.end.saturating_add(count("table:number-rows-repeated")), 0..0);
                }
                ("table:table-cell" | "table:covered-table-cell", Some(sheet)) => {
                    columns = columns.end..columns.end.saturating_add(count("table:number-columns-repeated"));
                    (number, time) = (None, None);
                    let Some(kind) = attribute(tag, "office:value-type") else { return };
                    sheet.extent = (rows.end, sheet.extent.1.max(columns.end));
                    let start = (rows.start, columns.start);
                    let area = |down: u32, across: u32| Dimensions {
                        start,
                        end: (start.0.saturating_add(down - 1), start.1.saturating_add(across - 1)),
                    };
                    let spans = (count("table:number-rows-spanned"), count("table:number-columns-spanned"));
                    sheet.looks.merged.extend((spans != (1, 1)).then(|| area(spans.0, spans.1)));
                    let repeated = area((rows.len() as u32).max(1), (columns.len() as u32).max(1));
                    sheet.looks.formats.extend((kind == "percentage").then_some((repeated, Format::Percent)));
                    number = (kind == "float").then_some(repeated);
                    time = (kind == "time").then_some(repeated);
                }
                _ => {}
            }
        });
        sheets
    }

    fn visit(&mut self, part: &str, mut each: impl FnMut(Found)) {
        let Ok(part) = self.0.by_name(part) else { return };
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        loop {
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) => each(Found::Tag(&tag)),
                Ok(Event::Text(text)) => each(Found::Text(&text)),
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

fn attribute<'a>(tag: &'a BytesStart, name: &'a str) -> Option<std::borrow::Cow<'a, str>> {
    Some(tag.try_get_attribute(name).ok()??.value)
}
