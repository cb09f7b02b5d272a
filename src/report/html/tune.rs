//! `tune.html`.

use maud::html;

use super::axis::{Axis, Numbers};
use super::bars::{Mark, Row, bars, swatches};
use super::chart::Colour;
use super::page::{Section, blocks, page, table};
use crate::report::text::tune as text;
use crate::scenario::Origin;
use crate::study::tune::{Knob, Tuning};
use crate::words::exact;

pub fn tune(tuning: &Tuning) -> String {
    let row = |(knob, &value): (&Knob, &f64)| {
        let [was, now] = [knob.current, value].map(|value| (value - knob.span.from) / knob.width());
        let marks =
            vec![(Colour::BLUE, Mark::Band(was, now)), (Colour::GREY, Mark::Tick(was)), (Colour::BLUE, Mark::Dot(now))];
        Row { label: knob.key.clone(), marks, value: html! { (exact(value)) } }
    };
    let rows: Vec<Row> = tuning.knobs.iter().zip(&tuning.values).map(row).collect();
    let now = if tuning.ending.is_an_answer() { "now" } else { "unconfirmed" };
    let knobs = html! {
        figure {
            (swatches([("was", Colour::GREY), (now, Colour::BLUE)]))
            (bars(&Axis::new("Place in the knob's range", 0.0, 1.0, Numbers::Shares), &rows))
        }
        (table(&text::knobs(tuning)))
        (blocks(&text::fewer(tuning)))
    };
    page(
        &text::opening(tuning),
        [Section::new("Knobs", knobs), Section::new("Checks", blocks(&text::checks(tuning, Origin::place)[1..]))],
    )
}
