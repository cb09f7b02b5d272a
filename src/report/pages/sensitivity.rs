//! `sensitivity.html` and its workbook: a tornado chart for each policy.

use crate::metrics::Results;
use crate::model::{Game, PolicyId};
use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Plot, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, section};
use crate::report::text::sensitivity as text;
use crate::study::sensitivity::{Effect, Sensitivity};
use crate::words::percent;

const MOST_BARS: usize = 25;
const MOST_IN_A_WORKBOOK: usize = 12;

pub fn page(game: &Game, sensitivity: &Sensitivity) -> Document {
    let of_policy = |base @ (policy, results): &(PolicyId, Results)| {
        let mut body = vec![text::base(game, sensitivity, results)];
        body.extend(tornado(game, sensitivity, base, MOST_BARS).map(Block::from));
        body.extend(text::ranking(sensitivity, *policy, 200, 200));
        section(&game.policies[*policy].name, body)
    };
    let sections = text::shown(game, sensitivity).map(of_policy);
    let notes = section("Notes", text::closing(sensitivity));
    text::opening(game, sensitivity).into_iter().chain(sections).chain([notes]).collect()
}

pub fn charts(game: &Game, sensitivity: &Sensitivity) -> Vec<Chart> {
    text::shown(game, sensitivity).filter_map(|base| tornado(game, sensitivity, base, MOST_IN_A_WORKBOOK)).collect()
}

fn tornado(
    game: &Game,
    sensitivity: &Sensitivity,
    (policy, results): &(PolicyId, Results),
    most: usize,
) -> Option<Chart> {
    let (metric, by) = (sensitivity.metric, percent(sensitivity.by));
    let effects: Vec<&Effect> = text::ranked(sensitivity, *policy).take(most).collect();
    let base = sensitivity.as_it_stands(results).value.filter(|_| !effects.is_empty())?;
    let reach = effects.iter().flat_map(|effect| effect.scaled_sides()).flatten().map(f64::abs).fold(0.0, f64::max);
    let legend = vec![("number moved down".into(), Colour::BLUE), ("number moved up".into(), Colour::ORANGE)];
    let row = |effect: &&Effect| {
        let sides = effect.scaled_sides().into_iter().flatten();
        let sides: Vec<String> =
            sides.map(|side| text::figure(sensitivity).brief().signed(Some(side)).to_string()).collect();
        Row { value: sides.join(" / ").into(), ..Row::of_bars(&effect.input.key, &legend, effect.scaled_sides()) }
    };
    let rows = effects.iter().map(row).collect();
    let least = (base - 1.05 * reach).max(if metric.can_be_negative() { f64::MIN } else { 0.0 });
    let numbers = if sensitivity.reference.is_some() { Numbers::Any } else { Numbers::of(metric) };
    Some(Chart {
        title: format!("The largest effects of a move by {by}: {}", game.policies[*policy].name),
        caption: format!("Each number moved by {by}. A move that had to be larger or smaller is drawn in proportion."),
        scale: Axis::new(text::subject(game, sensitivity), least, base + 1.05 * reach, numbers),
        plot: Plot::Rows { legend, rows, baseline: Some(base) },
    })
}
