//! Whether the model fits, and where it fits worst.

use super::charts;
use crate::model::{Game, Series};
use crate::report::cell::{Cell, Tone};
use crate::report::clocks::units_after;
use crate::report::document::{Block, Document, Table, abreast};
use crate::report::excerpt::{excerpt, shortened};
use crate::report::figures::Figure;
use crate::study::fit::{Agreement, ColumnFit, Fit, Stretch, Subject};
use crate::words::{Number, counted, quoted, some_of, whole};

pub const ROWS_IN_A_SUMMARY: usize = 8;
const MOST_UNUSED: usize = 12;
/// With fewer players than this, fitting says little.
const FEW: u64 = 100;

pub fn verdict(game: &Game, fit: &Fit) -> Document {
    let worst = |agreement: &Agreement| {
        agreement.worst_first().first().map(|it| in_words(game, agreement, it)).unwrap_or_default()
    };
    let misfit = |opening: &str, agreement: &Agreement| {
        let odds = whole((1.0 / agreement.luck).floor() as u64);
        Block::Alert(format!(
            "MISFIT: {opening} By luck alone, at most 1 playtest in {odds} is this far off. {}",
            worst(agreement)
        ))
    };
    let few = if fit.players < FEW { " With so few, only a large difference would show." } else { "" };
    let fits = |model: &str| {
        let players = counted(fit.players, "player");
        Block::Text(format!(
            "As far as {players} can tell, the game plays as the model says{model}. The gap is no larger than luck makes it.{few}"
        ))
    };
    match (&fit.after, fit.before.fits) {
        (None, true) => vec![fits("")],
        (None, false) => vec![
            misfit("the game does not play as the model says.", &fit.before),
            Block::Text("To see which numbers would explain it, name some with --knob PATH=FROM..TO.".into()),
        ],
        (Some(after), _) if !after.fits => {
            let at_an_end =
                fit.knobs.iter().filter(|knob| knob.allowed.contains(&knob.value) && knob.value != knob.was);
            let at_an_end: Vec<String> = at_an_end.map(|knob| quoted(&knob.key)).collect();
            let widen =
                (!at_an_end.is_empty()).then(|| format!("widen the range of {}, ", some_of(at_an_end, 3, "or")));
            let advice = format!(
                "So do not trust the values and ranges below. You could {}try other knobs or ranges, or look for a rule or a kind of player that the model lacks.",
                widen.unwrap_or_default()
            );
            vec![misfit("even the best values do not fit.", after), Block::Text(advice)]
        }
        (Some(_), true) => vec![fits(", as it stands and with the fitted values")],
        (Some(_), false) => vec![
            fits(" with the fitted values"),
            Block::Text(format!("As it stands, the scenario does not fit. {}", worst(&fit.before))),
        ],
    }
}

fn has_several_policies(agreement: &Agreement) -> bool {
    agreement.columns.iter().any(|column| column.policy != agreement.columns[0].policy)
}

fn in_words(game: &Game, agreement: &Agreement, column: &ColumnFit) -> String {
    let policy = if has_several_policies(agreement) { format!(" for `{}`", column.policy) } else { String::new() };
    let (name, [players, model]) = (&column.name, values(column));
    match column.stretch {
        Some(_) => format!(
            "`{name}` fits worst{policy}: it is {} for {players} of the players, and for {model} in the model.",
            stretch(game, column)
        ),
        None => format!("`{name}` fits worst{policy}: it is {players} among the players, and {model} in the model."),
    }
}

fn values(column: &ColumnFit) -> [Cell; 2] {
    let both = [Some(column.players), column.model];
    match column.subject {
        Subject::Values(_) => both.map(|share| share.map(Number::percent).map(Cell::from).unwrap_or_default()),
        Subject::Figure(metric) => both.map(|value| Figure::of(metric).value(value)),
    }
}

/// Such as `74 to 77 pulls`. Empty for a figure.
fn stretch(game: &Game, column: &ColumnFit) -> String {
    let (Some(Stretch { from, to }), Subject::Values(series)) = (column.stretch, column.subject) else {
        return String::new();
    };
    let figure = Figure::TIME.resolving(from, to.filter(|_| from != to));
    let shown = |end: f64| figure.value(Some(end));
    let with_unit = |end: f64| {
        let number = shown(end).to_string();
        series.clock().map_or(number.clone(), |clock| format!("{number} {}", units_after(&number, game, clock)))
    };
    match (from, to) {
        (Some(from), Some(to)) if from == to => format!("exactly {}", with_unit(to)),
        (Some(from), Some(to)) => format!("{} to {}", shown(from), with_unit(to)),
        (None, Some(0.0)) if !matches!(series, Series::Measure(_)) => format!("exactly {}", with_unit(0.0)),
        (_, Some(to)) => format!("at most {}", with_unit(to)),
        (_, None) => "reached at all".into(),
    }
}

/// The curves, and each column's worst stretch.
pub fn columns(game: &Game, fit: &Fit, most: usize) -> Document {
    let agreement = fit.agreement();
    let (has_policies, has_stretches) =
        (has_several_policies(agreement), agreement.columns.iter().any(|it| it.stretch.is_some()));
    let labels = [
        Some(""),
        Some(if has_stretches { "Column" } else { "Figure" }),
        has_policies.then_some("Policy"),
        has_stretches.then_some("Fits worst at"),
    ];
    let mut table = Table::new(
        labels.into_iter().flatten(),
        ["Players", if fit.after.is_some() { "Fitted model" } else { "Model" }],
    );
    let (shown, rest) = excerpt(agreement.worst_first(), most, "more row", "fit.html");
    for column in shown {
        let verdict = if column.is_off { Cell::toned("OFF", Tone::Bad) } else { "close".into() };
        let labels = [
            Some(column.name.clone()),
            has_policies.then(|| column.policy.clone()),
            has_stretches.then(|| stretch(game, column)),
        ];
        table.add([verdict].into_iter().chain(labels.into_iter().flatten().map(Cell::from)), values(column));
    }
    let together = (!agreement.fits && agreement.columns.iter().all(|column| !column.is_off)).then(|| {
        Block::Text("No one of these is off by itself. It is how they go together that differs from the model.".into())
    });
    let curves = charts::curves(game, fit);
    let pictures = (!curves.is_empty()).then(|| abreast(curves));
    let shares = has_stretches
        .then(|| Block::Note("Each row gives the share of players in the stretch where the two differ most.".into()));
    pictures.into_iter().chain([Block::Table(table)]).chain(shares).chain(rest).chain(together).collect()
}

pub fn unused(fit: &Fit) -> Document {
    let mut reasons: Vec<(&str, Vec<String>)> = Vec::new();
    for (name, why) in &fit.unused {
        let name = quoted(shortened(name).replace('`', "'"));
        match reasons.iter_mut().find(|(reason, _)| reason == why) {
            Some((_, names)) => names.push(name),
            None => reasons.push((why, vec![name])),
        }
    }
    let line = |(why, names): (&str, Vec<String>)| {
        format!("{}: {why}{}", some_of(names, MOST_UNUSED, "and"), if why.ends_with('?') { "" } else { "." })
    };
    Vec::from_iter((!reasons.is_empty()).then(|| Block::List(reasons.into_iter().map(line).collect())))
}
