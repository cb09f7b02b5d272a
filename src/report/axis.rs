//! An axis for numbers of any size and sign.

use super::clocks::axis_title;
use crate::model::{Clock, Game, Metric};
use crate::words::{exact, in_powers, percent};

#[derive(Clone, Debug)]
pub struct Axis {
    /// With the unit.
    pub title: String,
    pub from: f64,
    pub to: f64,
    pub numbers: Numbers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers {
    Any,
    Whole,
    Shares,
}

impl Numbers {
    pub fn of(metric: Metric) -> Self {
        if metric.is_a_percentage() { Self::Shares } else { Self::Any }
    }
}

impl Axis {
    /// A range without any width is opened up, so that a flat line can still be drawn.
    pub fn new(title: impl Into<String>, from: f64, to: f64, numbers: Numbers) -> Self {
        let [from, to] = [from, to].map(|end| end.clamp(f64::MIN, f64::MAX));
        let (from, to) = match from {
            _ if to - from > (1e-9 * to.abs()).max(f64::MIN_POSITIVE) => (from, to),
            _ if from.abs() < 1e3 * f64::MIN_POSITIVE => (0.0, 1.0),
            ..0.0 => (from, 0.9 * from),
            _ => (0.9 * from, from),
        };
        Self { title: title.into(), from, to, numbers }
    }

    /// Takes in zero and all these values, with a little room to spare.
    pub fn around(title: impl Into<String>, values: impl IntoIterator<Item = f64>, numbers: Numbers) -> Self {
        let (least, greatest) = values.into_iter().fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        Self::new(title, 1.05 * least, 1.05 * greatest, numbers)
    }

    pub fn of_time(game: &Game, clock: Clock, end: f64) -> Self {
        Self::new(axis_title(game, clock), 0.0, end, if clock.per() == 1 { Numbers::Whole } else { Numbers::Any })
    }

    pub fn of_players() -> Self {
        Self::new("Share of players", 0.0, 1.0, Numbers::Shares)
    }

    fn largest(&self) -> f64 {
        self.from.abs().max(self.to.abs())
    }

    fn is_in_powers(&self) -> bool {
        !(1e-4..2e15).contains(&self.largest())
    }

    /// A power of ten. Positions are worked out in it, so that no sum overflows and no step is lost.
    pub fn unit(&self) -> f64 {
        if self.is_in_powers() { libm::exp10(self.largest().log10().floor()) } else { 1.0 }
    }

    /// From 0 at one end to 1 at the other.
    pub fn place(&self, value: f64) -> f64 {
        let [value, from, to] = [value, self.from, self.to].map(|number| number / self.unit());
        ((value - from) / (to - from)).clamp(0.0, 1.0)
    }

    /// Short enough for a tick, at any size.
    pub fn label(&self, value: f64) -> String {
        let scale = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
            .into_iter()
            .find(|&(size, _)| self.largest() >= f64::max(size, 2e4));
        match self.numbers {
            Numbers::Shares => percent((value * 1e9).round() / 1e9),
            Numbers::Whole if (value - value.round()).abs() > 1e-6 => String::new(),
            _ if value.abs() < 1e-9 * self.largest() => "0".into(),
            _ if self.is_in_powers() => in_powers(value, 12),
            _ => scale.map_or_else(|| exact(value), |(size, suffix)| exact(value / size) + suffix),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_and_the_narrowest_axes_still_have_a_middle() {
        for size in [f64::MAX, 1e300, 1.0, 1e-30] {
            assert_eq!(Axis::around("", [-size, size], Numbers::Any).place(0.0), 0.5, "{size}");
        }
        assert_eq!(Axis::around("", [-4e-30], Numbers::Any).label(-2e-30), "-2e-30");
    }
}
