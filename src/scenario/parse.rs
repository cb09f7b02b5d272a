//! Turns TOML into nodes, with every key in its normal form.

use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::names::{is_blank, normal};
use super::node::{Entries, Node, Value};
use super::origin::Source;
use super::{Diagnostic, Origin, Problems, backslashes};

/// A file's tree. With a syntax error, it holds only what could be made out.
pub fn parse_file(shown: String, name: String, text: String, problems: &mut Problems) -> Node {
    let text = if DeTable::parse(&text).is_ok() { text } else { without_typography(&text).unwrap_or(text) };
    let source = Source::file(shown, name, text);
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut lines_with_errors = std::collections::BTreeSet::new();
    for error in errors {
        let span = error.span().unwrap_or(0..0);
        let (number, line) = source.line_at(span.start.min(source.text.len()));
        // One typo tends to upset the rest of its line and the next.
        let is_an_echo = lines_with_errors.contains(&(number - 1)) && !source.text[line.clone()].contains('=');
        if lines_with_errors.insert(number) && !is_an_echo {
            let origin = Origin::Text(source.clone(), span);
            problems.add(syntax_error(error.message(), &source.text[line], &origin));
        }
    }
    let mut reader = Reader { source: &source, offset: 0, problems };
    Node::new(Value::Table(reader.table(table.get_ref())), Origin::Text(source.clone(), 0..0))
}

/// A word processor's quotes and spaces, made plain, if that is all that is wrong.
fn without_typography(text: &str) -> Option<String> {
    let plain = |letter| match letter {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        other if is_blank(other) && !other.is_ascii() => ' ',
        other => other,
    };
    Some(text.chars().map(plain).collect::<String>()).filter(|plain| DeTable::parse(plain).is_ok())
}

fn syntax_error(message: &str, line: &str, origin: &Origin) -> Diagnostic {
    if backslashes::has_a_lone_one(line) && ["escape", "unicode"].iter().any(|word| message.contains(word)) {
        return backslashes::error_at(origin);
    }
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    let value = value.split('#').next().unwrap_or_default().trim();
    let is_numeric = |letter: char| letter.is_ascii_digit() || ",. ".contains(letter);
    let has_digit_groups = !value.contains(['[', '"'])
        && value.split(',').skip(1).any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    let help = if message.contains("duplicate") {
        "this is a duplicate: a key or a [table] may appear once in a file, so remove one or merge the two. \
         A line such as resources.gold = {} counts as a [resources] table too"
    } else if value.contains('%') && !value.contains('"') {
        "a percentage needs quotes, as in \"15%\"; or write 0.15"
    } else if has_digit_groups || (!value.is_empty() && value.chars().all(is_numeric)) {
        "write a number as 10000, 10_000 or 0.5, and a range as [4, 8]"
    } else if value.starts_with(char::is_alphabetic) {
        "text, names and conditions need quotes, as in unlock = \"raids >= 5\""
    } else if !key.is_ascii() || key.trim().contains(' ') && !key.contains('"') && line.contains(['=', '[']) {
        "a name with spaces or accents needs quotes, as in [targets.\"Rich Neighbor\"]"
    } else {
        let help = "each line is a [table] heading, or key = value, and every quote and bracket is closed";
        return Diagnostic::error(origin, format!("this is not valid TOML: {message}")).help(help);
    };
    // The parser's own guess, such as "invalid boolean" for a name without quotes, would mislead here.
    Diagnostic::error(
        origin,
        format!("the line with `{}` is not valid TOML", key.trim().chars().take(60).collect::<String>()),
    )
    .help(help)
}

/// A value typed on the command line. Only lists, tables and quoted text need TOML's syntax there.
pub fn parse_argument(origin: &Origin, typed: &str, problems: &mut Problems) -> Node {
    if let Origin::Text(source, span) = origin
        && typed.starts_with(['[', '{', '"', '\''])
        && let Ok(value) = DeValue::parse(typed)
    {
        return Reader { source, offset: span.start, problems }.node(value.get_ref(), value.span());
    }
    Node::new(Value::Text(typed.into()), origin.clone())
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    offset: usize,
    problems: &'a mut Problems,
}

impl Reader<'_> {
    fn origin(&self, span: Range<usize>) -> Origin {
        Origin::Text(self.source.clone(), self.offset + span.start..self.offset + span.end)
    }

    fn node(&mut self, value: &DeValue, span: Range<usize>) -> Node {
        let fraction = |digits: &str| Value::Fraction(digits.parse().unwrap_or(f64::NAN));
        let origin = self.origin(span);
        let value = match value {
            // That is reported already, and reading on as it was meant brings no second error.
            DeValue::String(_)
                if let Some(written) = origin.written().filter(|it| backslashes::break_the_syntax_of(it)) =>
            {
                Value::Text(backslashes::mended(written).trim_matches('"').into())
            }
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| fraction(whole.as_str()), Value::Whole),
            DeValue::Float(float) => fraction(float.as_str()),
            DeValue::Boolean(truth) => Value::Other(truth.to_string()),
            DeValue::Datetime(date) => Value::Other(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item.get_ref(), item.span())).collect())
            }
            DeValue::Table(table) => Value::Table(self.table(table)),
        };
        Node::new(value, origin)
    }

    fn table(&mut self, written: &DeTable) -> Entries {
        let mut table = Entries::new();
        for (key, value) in written {
            let node = Node { key_origin: self.origin(key.span()), ..self.node(value.get_ref(), value.span()) };
            self.insert(&mut table, normal(key.get_ref()), node);
        }
        table
    }

    /// Two spellings of one table are one table, but a value can be given only once.
    fn insert(&mut self, table: &mut Entries, key: String, node: Node) {
        let mut entry = match table.entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(node);
                return;
            }
            Entry::Occupied(entry) => entry,
        };
        if let (Value::Table(first), Value::Table(second)) = (&mut entry.get_mut().value, node.value) {
            return second.into_iter().for_each(|(key, node)| self.insert(first, key, node));
        }
        let other = entry.get().key_origin.shown_place();
        let error =
            Diagnostic::error(&node.key_origin, format!("`{}` is given twice, here and at {other}", entry.key()));
        self.problems.add(error.help("case, spaces and `-` make no difference to a key; remove one of the two"));
    }
}
