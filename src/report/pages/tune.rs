//! `tune.html`.

use crate::report::axis::{Axis, Numbers};
use crate::report::chart::{Chart, Mark, Row};
use crate::report::colour::Colour;
use crate::report::document::{Block, Document, section};
use crate::report::text::tune as text;
use crate::scenario::Origin;
use crate::study::tune::{Knob, Tuning};
use crate::words::Number;

pub fn page(tuning: &Tuning) -> Document {
    let knobs = [vec![moves(tuning).into(), Block::Table(text::knobs(tuning))], text::fewer(tuning)].concat();
    let checks = text::checks(tuning, Origin::place).split_off(1);
    [text::opening(tuning), vec![section("Knobs", knobs), section("Checks", checks)]].concat()
}

fn moves(tuning: &Tuning) -> Chart {
    let row = |(knob, &value): (&Knob, &f64)| {
        let [was, now] = [knob.current, value].map(|value| Some((value - knob.span.from) / knob.width()));
        let marks = vec![(Colour::GREY, Mark::Tick(was)), (Colour::BLUE, Mark::Dot { at: now, low: was, high: now })];
        Row { label: knob.key.clone(), marks, value: Number::exact(value).into() }
    };
    let now = if tuning.ending.is_an_answer() { "now" } else { "unconfirmed" };
    let legend = vec![("was".into(), Colour::GREY), (now.into(), Colour::BLUE)];
    let scale = Axis::new("Place in the knob's range", 0.0, 1.0, Numbers::Shares);
    Chart::of_rows("Knobs", scale, legend, tuning.knobs.iter().zip(&tuning.values).map(row).collect()).captioned("")
}
