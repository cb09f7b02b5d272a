//! The knobs that a search moves, each as a place from 0 to 1.

use crate::study::knob::Knob;
use crate::study::span::tidy;

/// A range whose ends differ by this factor is searched on a logarithmic scale.
const WIDE: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Dimension<'a> {
    pub knob: &'a Knob,
    /// Among all knobs.
    pub number: usize,
}

/// The other knobs keep their values.
pub struct Space<'a> {
    pub knobs: &'a [Knob],
    pub dimensions: Vec<Dimension<'a>>,
}

impl Dimension<'_> {
    pub fn step(self) -> Option<f64> {
        let span = self.knob.span;
        (span.is_whole || span.step_was_given).then_some(span.step)
    }

    pub fn ends(self) -> [f64; 2] {
        let span = self.knob.span;
        [span.from, if self.step().is_some() { span.nth(span.steps()) } else { span.to }]
    }

    /// For a logarithmic scale, what is added to each value. A range from 0 goes by the size of the scenario's value.
    fn offset(self) -> Option<f64> {
        let [from, to] = self.ends();
        let offset = if from == 0.0 { self.knob.current.max(0.0) / 2.0 } else { 0.0 };
        Some(offset).filter(|offset| from + offset > 0.0 && to + offset >= WIDE * (from + offset))
    }

    /// It may lie between two steps.
    pub fn value_at(self, place: f64) -> f64 {
        let [from, to] = self.ends();
        match self.offset() {
            _ if place == 1.0 => to,
            Some(offset) => (from + offset) * libm::pow((to + offset) / (from + offset), place) - offset,
            None => from + place * (to - from),
        }
    }

    pub fn place_of(self, value: f64) -> f64 {
        let [from, to] = self.ends();
        let scaled = |value: f64| self.offset().map_or(value, |offset| libm::log(value + offset));
        (scaled(value.clamp(from, to)) - scaled(from)) / (scaled(to) - scaled(from))
    }

    pub fn allowed_at(self, place: f64) -> f64 {
        let (span, [from, to]) = (self.knob.span, self.ends());
        let value = self.value_at(place).clamp(from, to);
        self.step().map_or(value, |step| span.nth(((value - from) / step).round()))
    }

    pub fn snapped(self, place: f64) -> f64 {
        if self.step().is_some() { self.place_of(self.allowed_at(place)) } else { place }
    }

    /// As near to the scenario's value as its range allows.
    pub fn home(self) -> f64 {
        self.snapped(self.place_of(self.knob.current))
    }

    pub fn allows_its_value(self) -> bool {
        (self.ends()[0]..=self.ends()[1]).contains(&self.knob.current)
    }

    /// The place of the next step down or up, for a `side` of -1 or 1.
    pub fn next_step(self, place: f64, side: f64) -> Option<f64> {
        let next = self.snapped(self.place_of(self.allowed_at(place) + side * self.step()?));
        (next != self.snapped(place)).then_some(next)
    }

    /// With only the digits that matter beside a range of this `width`. `round` says which way.
    pub fn shortened(self, place: f64, width: f64, round: fn(f64) -> f64) -> f64 {
        let ([from, to], value) = (self.ends(), self.allowed_at(place));
        let unit = libm::exp10(libm::log10(width / 40.0).floor());
        if self.step().is_some() || unit == 0.0 {
            tidy(value)
        } else {
            tidy(round(tidy(value / unit)) * unit).clamp(from, to)
        }
    }
}

impl<'a> Space<'a> {
    pub fn of(knobs: &'a [Knob]) -> Self {
        Self { knobs, dimensions: knobs.iter().enumerate().map(|(number, knob)| Dimension { knob, number }).collect() }
    }

    pub fn size(&self) -> usize {
        self.dimensions.len()
    }

    pub fn home(&self) -> Vec<f64> {
        self.dimensions.iter().map(|dimension| dimension.home()).collect()
    }

    /// For all knobs.
    pub fn values(&self, place: &[f64]) -> Vec<f64> {
        let mut values: Vec<f64> = self.knobs.iter().map(|knob| knob.current).collect();
        self.dimensions
            .iter()
            .zip(place)
            .for_each(|(dimension, &place)| values[dimension.number] = dimension.allowed_at(place));
        values
    }

    pub fn settings(&self, places: &[Vec<f64>]) -> Vec<Vec<f64>> {
        places.iter().map(|place| self.values(place)).collect()
    }

    /// What lies past an end is mirrored in it.
    pub fn inside(&self, place: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mirrored = |place: f64| (1.0 - (1.0 - place.abs()).abs()).clamp(0.0, 1.0);
        self.dimensions.iter().zip(place).map(|(dimension, place)| dimension.snapped(mirrored(place))).collect()
    }
}
