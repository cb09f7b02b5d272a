//! `sensitivity.html`: a tornado chart for each policy.

use maud::{Markup, html};

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};
use super::chart::Colour;
use super::page::{Section, blocks, page};
use crate::metrics::Results;
use crate::model::{Game, PolicyId};
use crate::report::excerpt::shown_policies;
use crate::report::figures::Figure;
use crate::report::text::sensitivity as text;
use crate::study::sensitivity::{Effect, Sensitivity};
use crate::words::percent;

const MOST_BARS: usize = 25;

pub fn sensitivity(game: &Game, sensitivity: &Sensitivity) -> String {
    let section = |(policy, results): &(PolicyId, Results)| {
        let body = html! {
            (blocks(&[text::base(game, sensitivity, results)]))
            (tornado(game, sensitivity, *policy, results.value(sensitivity.metric)))
            (blocks(&text::ranking(sensitivity, *policy, 200, 200)))
        };
        Section::new(&game.policies[*policy].name, body)
    };
    let notes = Section::new("Notes", blocks(&text::closing(sensitivity)));
    page(&text::opening(game, sensitivity), shown_policies(&sensitivity.base).iter().map(section).chain([notes]))
}

fn tornado(game: &Game, sensitivity: &Sensitivity, policy: PolicyId, base: Option<f64>) -> Markup {
    let effects: Vec<&Effect> = text::ranked(sensitivity, policy).take(MOST_BARS).collect();
    let Some(base) = base.filter(|_| !effects.is_empty()) else { return html! {} };
    let reach = effects.iter().flat_map(|effect| effect.scaled_sides()).flatten().map(f64::abs).fold(0.0, f64::max);
    let row = |effect: &&Effect| {
        let ends = effect.scaled_sides().map(|side| base + side.unwrap_or(0.0));
        // Where both moves push the same way, one bar would hide the other.
        let lanes = if ends.iter().all(|&end| end > base) || ends.iter().all(|&end| end < base) { 2 } else { 1 };
        let sides = [Colour::BLUE, Colour::ORANGE].into_iter().zip(ends).enumerate();
        let marks = sides.map(|(side, (colour, to))| (colour, Mark::Bar { from: base, to, lane: side % lanes, lanes }));
        let sides = effect.scaled_sides().into_iter().flatten();
        let sides: Vec<String> =
            sides.map(|side| Figure::of(sensitivity.metric).brief().signed(Some(side)).to_string()).collect();
        let value = html! { (sides.join(" / ")) };
        Row { label: effect.input.key.clone(), marks: marks.chain([(Colour::INK, Mark::Tick(base))]).collect(), value }
    };
    let numbers = if sensitivity.metric.is_share() { Numbers::Shares } else { Numbers::Any };
    let least = if sensitivity.metric.can_be_negative() { f64::MIN } else { 0.0 };
    let axis =
        Axis::new(game.metric_name(sensitivity.metric), (base - 1.05 * reach).max(least), base + 1.05 * reach, numbers);
    html! { figure {
        figcaption { "Each number moved by " (percent(sensitivity.by)) ". A move that had to be larger or smaller is drawn in proportion." }
        (swatches([("number moved down", Colour::BLUE), ("number moved up", Colour::ORANGE)]))
        (bars(&axis, &effects.iter().map(row).collect::<Vec<_>>()))
    } }
}
