//! Which numbers matter most, and which cannot be told from having no effect.

use crate::metrics::Results;
use crate::model::{Game, PolicyId};
use crate::report::cell::Cell;
use crate::report::document::{Block, Document, Table};
use crate::report::excerpt::shown_policies;
use crate::report::figures::{Figure, with_interval};
use crate::study::sensitivity::{Effect, Move, Sensitivity};
use crate::words::{Number, Precision, counted, exact, percent, quoted, some_of};

const MOST_UNMOVED: usize = 50;

pub fn opening(game: &Game, sensitivity: &Sensitivity) -> Document {
    super::opening(
        format!("{}: what moves {}", game.name, subject(game, sensitivity)),
        game,
        sensitivity.base.len(),
        "sensitivity.csv",
    )
}

/// Such as `full_unlock.hours.p50 relative to bold`.
pub fn subject(game: &Game, sensitivity: &Sensitivity) -> String {
    let relative = sensitivity.reference.as_ref().map(|(id, _)| format!(" relative to {}", game.policies[*id].name));
    game.metric_name(sensitivity.metric) + &relative.unwrap_or_default()
}

pub fn figure(sensitivity: &Sensitivity) -> Figure {
    if sensitivity.reference.is_some() { Figure::RATIO } else { Figure::of(sensitivity.metric) }
}

pub fn results(game: &Game, sensitivity: &Sensitivity) -> Document {
    let section = |(policy, results): &(PolicyId, Results)| {
        [
            vec![Block::Heading(game.policies[*policy].name.clone()), base(game, sensitivity, results)],
            ranking(sensitivity, *policy, 15, 8),
        ]
        .concat()
    };
    let in_formulas = "A number inside a formula is not moved. To move one, name it under [constants].";
    let in_formulas = (!game.formulas.is_empty()).then(|| Block::Note(in_formulas.into()));
    shown(game, sensitivity).flat_map(section).chain(closing(sensitivity)).chain(in_formulas).collect()
}

pub fn base(game: &Game, sensitivity: &Sensitivity, results: &Results) -> Block {
    let metric = sensitivity.metric;
    let reached = metric.only_those_who().map(|fact| format!("; {} got there", percent(results.share(fact))));
    let value = with_interval(Figure::of(metric), results.estimate(metric));
    let ratio = sensitivity.reference.as_ref().map(|(id, reference)| {
        let (name, theirs) = (&game.policies[*id].name, with_interval(Figure::of(metric), reference.estimate(metric)));
        let ratio = with_interval(Figure::RATIO, sensitivity.as_it_stands(results));
        format!(" For `{name}` it is {theirs}, so the ratio is {ratio}.")
    });
    let (name, reached) = (game.metric_name(metric), reached.unwrap_or_default());
    Block::Text(format!("As it stands, `{name}` is {value}{reached}.{}", ratio.unwrap_or_default()))
}

/// What a move does to the distance of a ratio from 1.
fn gap(Move { change, .. }: &Move) -> Cell {
    match change.before.zip(change.after).map(|(before, after)| (before - 1.0, after - 1.0)) {
        Some((before, after)) if change.is_clear() && before * after < 0.0 => "turns round".into(),
        Some((before, after)) if change.is_clear() && after.abs() < before.abs() => "narrows".into(),
        Some(_) if change.is_clear() => "widens".into(),
        _ => Cell::default(),
    }
}

/// A metric without an interval has no test, so there every effect that is not zero is ranked.
fn is_ranked(sensitivity: &Sensitivity, effect: &Effect) -> bool {
    let stands_out = |Move { change, .. }: &Move| {
        change.is_clear() || (!sensitivity.metric.has_interval() && change.difference().is_some_and(|size| size != 0.0))
    };
    stands_out(&effect.across()) || effect.moves().iter().any(stands_out)
}

/// The policies that are shown, each with its results before any move.
pub fn shown<'a>(game: &Game, sensitivity: &'a Sensitivity) -> impl Iterator<Item = &'a (PolicyId, Results)> + use<'a> {
    shown_policies(game, sensitivity.base.iter().map(|&(id, _)| id)).into_iter().map(|place| &sensitivity.base[place])
}

fn clear(sensitivity: &Sensitivity, policy: PolicyId) -> impl Iterator<Item = &Effect> {
    sensitivity.effects.iter().filter(move |effect| effect.policy == policy && is_ranked(sensitivity, effect))
}

/// The clear effects that share a scale, the largest first.
pub fn ranked(sensitivity: &Sensitivity, policy: PolicyId) -> impl Iterator<Item = &Effect> {
    clear(sensitivity, policy).filter(|effect| effect.has_a_scale())
}

fn elasticity_cell(elasticity: f64) -> Cell {
    let decimals = Number::new(elasticity, Precision::Decimals(2));
    Cell::from(if elasticity.abs() < 100.0 { decimals } else { Number::rounded(elasticity) })
}

/// A number whose sides disagree has a row for each.
fn table(sensitivity: &Sensitivity, effects: &[&Effect]) -> Block {
    // A metric that is 0, or does not exist, has no percent to change by.
    let is_elastic = effects.iter().any(|effect| effect.moves().iter().any(|it| effect.elasticity(it).is_some()));
    let last = if is_elastic { "Elasticity".into() } else { format!("Per +{}", percent(sensitivity.by)) };
    let last = effects.iter().any(|effect| effect.has_a_scale()).then_some(last);
    let is_relative = sensitivity.reference.is_some();
    let titles = ["Moved", "Effect", "95% interval"].into_iter().chain(last.as_deref());
    let mut table = Table::new(["Number"], titles.chain(is_relative.then_some("The gap")));
    for effect in effects {
        for moved in effect.moves() {
            let (change, figure) = (moved.change, figure(sensitivity));
            let scaled = match is_elastic {
                true => effect.elasticity(&moved).map(elasticity_cell).unwrap_or_default(),
                false => figure.signed(effect.scaled(&moved)),
            };
            let figure = figure.resolving(change.low, change.high);
            let cells = [
                format!("{} → {}", exact(moved.from), exact(moved.to)).into(),
                if change.after.is_some() { figure.signed(change.difference()) } else { figure.value(None) },
                figure.interval(change.low, change.high).into(),
            ];
            let cells = cells.into_iter().chain(last.is_some().then_some(scaled));
            table.add([effect.input.key.as_str()], cells.chain(is_relative.then(|| gap(&moved))));
        }
    }
    Block::Table(table)
}

pub fn ranking(sensitivity: &Sensitivity, policy: PolicyId, most_rows: usize, most_names: usize) -> Document {
    let scaled: Vec<&Effect> = ranked(sensitivity, policy).take(most_rows).collect();
    let at_zero: Vec<&Effect> =
        clear(sensitivity, policy).filter(|effect| !effect.has_a_scale()).take(most_names).collect();
    let mut document = Vec::from_iter((!scaled.is_empty()).then(|| table(sensitivity, &scaled)));
    if !at_zero.is_empty() {
        let why = "These are 0 now, so their moves are no percent of anything, and are not ranked with others:";
        document.extend([Block::Text(why.into()), table(sensitivity, &at_zero)]);
    }
    document.extend(document.is_empty().then(|| Block::Text("No number has a clear effect.".into())));
    let more = clear(sensitivity, policy).count() - scaled.len() - at_zero.len();
    document.extend(
        (more > 0).then(|| Block::Note(format!("sensitivity.csv has {}.", counted(more, "smaller clear effect")))),
    );

    let partial = scaled.iter().chain(&at_zero).filter_map(|effect| {
        let [down, up] = effect.reached.filter(|shares| *shares != [1.0; 2])?.map(percent);
        Some(format!("`{}` ({down} got there with it down, {up} with it up)", effect.input.key))
    });
    let partial = some_of(partial, most_names, "and");
    document.extend(
        (!partial.is_empty())
            .then(|| Block::Alert(format!("These effects leave out players who never got there: {partial}."))),
    );

    let own = || sensitivity.effects.iter().filter(|effect| effect.policy == policy);
    let names =
        |effects: &[&Effect]| some_of(effects.iter().map(|effect| quoted(&effect.input.key)), most_names, "and");
    let exists = |effect: &&Effect| effect.sides.iter().flatten().any(|side| side.before.is_some());
    let (appears, vanishes): (Vec<&Effect>, Vec<&Effect>) = own()
        .filter(|effect| effect.sides.iter().flatten().any(|side| side.before.is_some() != side.after.is_some()))
        .partition(|effect| !exists(effect));
    for (effects, what) in
        [(vanishes, "does not exist on at least one side of"), (appears, "exists only after a move of")]
    {
        document
            .extend((!effects.is_empty()).then(|| Block::Alert(format!("The metric {what}: {}.", names(&effects)))));
    }
    let unclear: Vec<&Effect> =
        own().filter(|effect| effect.change.difference().is_some() && !is_ranked(sensitivity, effect)).collect();
    document
        .extend((!unclear.is_empty()).then(|| Block::Text(format!("Cannot be told from zero: {}.", names(&unclear)))));
    document
}

pub fn closing(sensitivity: &Sensitivity) -> Document {
    let mut unmoved: Vec<String> =
        sensitivity.unmoved.iter().take(MOST_UNMOVED).map(|(input, why)| format!("`{}`: {why}", input.key)).collect();
    let more = sensitivity.unmoved.len() - unmoved.len();
    unmoved.extend((more > 0).then(|| format!("And {}. --only picks which to try.", counted(more, "more number"))));
    let test = match sensitivity.metric.has_interval() {
        true => "An effect is ranked only if it stands out among all that were tried.",
        false => "This metric has no interval, so a small effect may be luck.",
    };
    let mut notes = vec![format!(
        "The effect is what the move does to the metric. An elasticity of -1 means that 10% more of the number gives about 10% less of the metric. Numbers are ranked as if each had moved by just {}, and one has two rows where down and up disagree. {test}",
        percent(sensitivity.by)
    )];
    notes.extend(sensitivity.reference.is_some().then(|| {
        "Here the metric is the ratio of the two policies, and the gap is closed at 1. A move that widens it narrows it when it is made the other way.".into()
    }));
    notes.extend((sensitivity.defaults_left_out > 0).then(|| {
        let left_out = counted(sensitivity.defaults_left_out, "default");
        format!("Only numbers that the scenario writes were moved. --defaults adds {left_out}.")
    }));
    let is_a_scale = |effect: &Effect| effect.input.is_a_scale();
    notes.extend(sensitivity.effects.iter().any(is_a_scale).then(|| {
        "A family's `scale` moves a whole column. `--only each.FAMILY.rows.MEMBER` moves single cells.".into()
    }));
    let listed = (!unmoved.is_empty()).then(|| [Block::Heading("Could not be moved".into()), Block::List(unmoved)]);
    let heading = Block::Heading("How to read this".into());
    listed.into_iter().flatten().chain([heading]).chain(notes.into_iter().map(Block::Note)).collect()
}
