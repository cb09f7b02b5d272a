//! What only Unreal writes in a cell: arrays of structs, ranges with bounds, and text to be translated.

use super::cells::Cell;
use super::compound::{in_brackets, pieces, unquoted};
use super::heading::squashed;
use super::number::is_digits;
use crate::scenario::names::continues_name;

/// The fields of `(Item="Coin",Weight=3)`.
fn fields(text: &str) -> Option<Vec<(&str, &str)>> {
    let field = |piece| str::split_once(piece, '=').map(|(name, value)| (name.trim(), value.trim()));
    let is_named = |(name, _): &(&str, &str)| name.chars().all(|letter| continues_name(letter) || letter == ' ');
    pieces(in_brackets(text)?, &[',']).into_iter().map(|piece| field(piece).filter(is_named)).collect()
}

/// The filled fields of each struct in `((Item="Coin",Weight=3),(Item="Gem",Weight=1))`.
pub fn structs_in(text: &str) -> Option<Vec<Vec<(&str, Cell)>>> {
    // A number between brackets has a decimal point, whatever those of the sheet have.
    let cell = |text: &str| match text.parse() {
        Ok(number) if is_digits(&text.replace('.', "")) && text.len() < 16 => Some(Cell::Number(number)),
        _ => Cell::of_text(text),
    };
    let cells = |one| {
        Some(
            fields(one)?.into_iter().filter_map(|(name, text)| Some((name, cell(unquoted(text))?))).collect::<Vec<_>>(),
        )
    };
    let inside = in_brackets(Some(text).filter(|text| text.starts_with('('))?)?;
    pieces(inside, &[',']).into_iter().map(cells).collect()
}

/// The whole numbers at the ends of `(LowerBound=(Type=Inclusive,Value=1),UpperBound=(…))`, or what it holds instead.
pub fn bounds_in(text: &str) -> Option<Result<(f64, f64), &'static str>> {
    fn named<'a>(fields: &[(&str, &'a str)], wanted: &str) -> Option<&'a str> {
        fields.iter().find(|(name, _)| squashed(name) == wanted).map(|&(_, value)| unquoted(value))
    }
    let both = fields(text).filter(|both| both.len() == 2)?;
    let [lower, upper] = [named(&both, "lowerbound")?, named(&both, "upperbound")?];
    let end = |bound, inwards: f64| {
        let bound = fields(bound)?;
        // Unreal leaves out a value that is 0.
        let value = named(&bound, "value").map_or(Some(0.0), |value| value.parse::<f64>().ok())?;
        match named(&bound, "type")?.rsplit([':', '=']).next()? {
            "Inclusive" => Some(value),
            "Exclusive" => Some(value + inwards),
            _ => None,
        }
    };
    Some(
        end(lower, 1.0).zip(end(upper, -1.0)).ok_or("a range with an end that is not an Inclusive or Exclusive number"),
    )
}

/// `Old Mill` for `NSLOCTEXT("Places", "4F2A", "Old Mill")`. Any other text stays as it is.
pub fn without_localization(text: &str) -> String {
    let arguments = ["NSLOCTEXT(", "INVTEXT("].iter().find_map(|start| text.strip_prefix(start)?.strip_suffix(')'));
    let last = arguments.and_then(|arguments| pieces(arguments, &[',']).pop());
    last.map_or(text.into(), |last| unquoted(last).replace('\\', ""))
}
