//! Values with parts: splitting a cell that holds several, and putting together one that is spread over cells.

use super::kind::{NumberKind, compound_form, number_kind};
use crate::scenario::Diagnostic;
use crate::scenario::names::is_blank;
use crate::scenario::node::{Entries, Node, Value, child_key, place_in_list};
use crate::scenario::shape::Shape;

pub const ENDS: [&str; 2] = ["min", "max"];

/// Splits at the marks that stand outside all brackets and quotes, and drops empty pieces.
pub fn pieces<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    let (mut depth, mut in_quotes) = (0, false);
    let is_mark = |letter: char| {
        match letter {
            '"' => in_quotes = !in_quotes,
            '(' | '[' | '{' if !in_quotes => depth += 1,
            ')' | ']' | '}' if !in_quotes => depth -= 1,
            _ => return depth == 0 && !in_quotes && marks.contains(&letter),
        }
        false
    };
    text.split(is_mark).map(|piece| piece.trim_matches(is_blank)).filter(|piece| !piece.is_empty()).collect()
}

/// What is between the brackets of one of Unreal's structs, arrays or maps.
pub fn in_brackets(text: &str) -> Option<&str> {
    let is_one_group = || pieces(text, &[' ', ',', '\n', '+', '-', '*', '/', '^']).len() == 1;
    text.strip_prefix('(')?.strip_suffix(')').filter(|_| is_one_group())
}

pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// The name and the value of `Food=3`, `food: 3`, or a map's `("Food", 3)`.
pub fn field(piece: &str) -> Option<(&str, &str)> {
    let (name, value) = match in_brackets(piece).map(|pair| pieces(pair, &[','])).as_deref() {
        Some(&[name, value]) => (name, value),
        _ => piece.split_once(['=', ':'])?,
    };
    Some((unquoted(name.trim_matches(is_blank)), value.trim_matches(is_blank)))
}

pub fn values_in(node: &Node) -> usize {
    node.entries().map(|(_, child)| child).chain(node.items()).map(values_in).sum::<usize>().max(1)
}

/// Puts `value` at a path below `node`. Giving one key two different values is a mistake.
pub fn insert(node: &mut Node, key: &str, parts: &[String], value: Node) -> Result<(), Diagnostic> {
    if node.is_absent() && parts.is_empty() {
        *node = value;
        return Ok(());
    }
    if node.is_absent() {
        *node = value.with(Value::Table(Entries::new()));
    }
    match (&mut node.value, parts, value) {
        (Value::Table(table), [last], value) if !table.contains_key(last) => _ = table.insert(last.clone(), value),
        (Value::Table(table), [part, rest @ ..], value) => {
            insert(table.entry(part.clone()).or_default(), &child_key(key, part), rest, value)?;
        }
        (Value::Table(_), [], Node { value: Value::Table(more), .. }) => {
            more.into_iter().try_for_each(|(part, value)| insert(node, key, &[part], value))?;
        }
        (_, _, value) => {
            if parts.is_empty() && value.inline() == node.inline() {
                return Ok(());
            }
            let message = format!("`{key}` is given twice, here and at {}", node.origin.shown_place());
            return Err(Diagnostic::error(&value.origin, message).help("remove one of the two"));
        }
    }
    Ok(())
}

/// Like [`insert`], for a `node` of this shape. A weight or an amount that comes twice could be meant to add up, so
/// that is a mistake even where the two agree.
pub fn insert_once(
    node: &mut Node,
    shape: &'static Shape,
    key: &str,
    parts: &[String],
    value: Node,
) -> Result<(), Diagnostic> {
    if let Some((path, again, first)) = repeated(node, shape, parts, &value) {
        let first = first.origin.shown_place();
        let places =
            if first == again.origin.shown_place() { "in this cell".into() } else { format!("here and at {first}") };
        let error = Diagnostic::error(&again.origin, format!("`{}` is given twice, {places}", child_key(key, path)));
        return Err(error.help("write it once, with the sum if both should count"));
    }
    insert(node, key, parts, value)
}

/// The path to a weight or an amount that `value` would give again, with the new one and the old.
fn repeated<'a>(
    node: &'a Node,
    shape: &'static Shape,
    parts: &[String],
    value: &'a Node,
) -> Option<(String, &'a Node, &'a Node)> {
    let under = |part: &String, rest: &[String], value: &'a Node| {
        let (earlier, inner) = (Some(node.get(part)).filter(|earlier| !earlier.is_absent())?, shape.part(part)?);
        if matches!((shape, number_kind(inner)), (Shape::Mapping(_), Some(NumberKind::Weight | NumberKind::Whole))) {
            return Some((part.clone(), value, earlier));
        }
        repeated(earlier, inner, rest, value).map(|(path, again, first)| (child_key(part, path), again, first))
    };
    match parts {
        [part, rest @ ..] => under(part, rest, value),
        [] => value.entries().find_map(|(part, value)| under(part, &[], value)),
    }
}

/// Makes lists of the ranges and numbered items that were given part by part. A range with one end stays as it is.
pub fn settle(node: &mut Node, shape: &'static Shape) -> Result<(), Diagnostic> {
    let Value::Table(table) = &mut node.value else { return Ok(()) };
    for (part, child) in table.iter_mut().filter(|(_, child)| child.is_table()) {
        shape.part(part).map_or(Ok(()), |shape| settle(child, shape))?;
    }
    let parts: Vec<String> = match compound_form(shape) {
        Some(Shape::Range(_)) if table.keys().rev().eq(ENDS) => ENDS.map(Into::into).into(),
        Some(Shape::List(_)) if table.keys().all(|place| place_in_list(place).is_some()) => {
            (1..=table.len()).map(|place| place.to_string()).collect()
        }
        _ => return Ok(()),
    };
    let item = |part: &String| {
        table.remove(part).ok_or_else(|| {
            let error = Diagnostic::error(&node.origin, format!("this row gives a list without its item {part}"));
            error.help("a list replaces the inherited one, so give every item, counting from 1")
        })
    };
    node.value = Value::List(parts.iter().map(item).collect::<Result<_, _>>()?);
    Ok(())
}
