//! A Windows path that was pasted between double quotes, where TOML takes each `\` for the start of an escape.

use toml::de::DeValue;

use super::{Diagnostic, Origin};

/// Whether the text has a backslash that is neither doubled nor before a quote.
pub fn has_a_lone_one(text: &str) -> bool {
    text.contains('"') && text.replace(r"\\", "").replace("\\\"", "").contains('\\')
}

pub fn break_the_syntax_of(value: &str) -> bool {
    has_a_lone_one(value) && DeValue::parse(value).is_err()
}

pub fn mended(text: &str) -> String {
    // A network path starts with two, which are not one that was doubled.
    text.replace(r#""\\\\"#, "\"//").replace(r#""\\"#, "\"//").replace(r"\\", "/").replace('\\', "/")
}

pub fn error_at(origin: &Origin) -> Diagnostic {
    Diagnostic::error(origin, "a backslash between double quotes does not stand for itself")
        .help("in a path, write / instead, which works on Windows too:")
        .help(mended(origin.line().trim()))
}
