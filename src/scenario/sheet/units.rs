//! The units that a heading, a number format or a key names: `Chance (%)`, `BuildTimeSeconds`, `0.0" h"`, `per_hour`.

use super::heading::{is_among, words_of};
use super::kind::NumberKind;
use super::number::to_15_digits;
use crate::scenario::names::narrow;

/// Each length in seconds, with the words that always mean it, and those that do only in brackets or after `per`.
#[rustfmt::skip]
const TIMES: [(f64, &str, &str); 6] = [
    (0.001, "ms msec millis milliseconds", ""),
    (1.0, "sec secs seconds sekunden secondes segundos secondi сек секунды 秒", "s second sek с"),
    (60.0, "mins minutes minuten minutos minuti минуты", "m min minute мин 分"),
    (3_600.0, "hr hrs hours stunden heures horas часы 小时", "h hour std ч час 時間"),
    (86_400.0, "days tage jours días dias дни", "d day 日 天"),
    (604_800.0, "weeks", "w wk week"),
];
const SINGULARS: &str = "second minute hour day week";
/// Lengths of time that differ from game to game.
const STEPS: &str = "frames ticks";
const PERCENT: &str = "percent percentage pct prozent";
const PER_MILLE: &str = "permille permil promille";
const CHANCE: &str = "chance chances rate prob probability probabilité probabilidad probabilidade probabilità \
                      wahrscheinlichkeit dropchance droprate шанс вероятность szansa šance şans 確率 概率 几率 확률";

/// What a declaration's `units` may say.
pub const DECLARED_UNITS: &[&str] = &["seconds", "minutes", "hours", "days", "%"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Units {
    /// What stands for certainty: 100 for `%`.
    pub out_of: Option<f64>,
    /// Whether it says that the numbers are chances.
    pub is_chance: bool,
    /// 3,600 for `hours`.
    seconds: Option<f64>,
    /// 3,600 for `per hour`.
    per_seconds: Option<f64>,
    is_in_steps: bool,
    /// 1,000 for `(k)`.
    multiple: Option<f64>,
    /// Millions of an amount, but as often metres or minutes of anything else.
    is_small_m: bool,
    /// In a column beside the number, a unit may only say what kind of number it is.
    is_beside: bool,
    /// Named in `units`, so that nothing else can be meant.
    is_declared: bool,
}

/// What a unit does to the numbers under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    Factor(f64),
    /// This factor may have been allowed for, as by the formulas that read a key with no unit.
    Unclear(f64),
    /// A percentage, for a key that takes no share.
    NoShare,
    /// Frames or ticks, for a key that takes time.
    UnknownLength,
}

impl Units {
    pub fn of_heading(heading: &str) -> Self {
        let heading = narrow(heading);
        let (outside, inside) = heading.split_once(['(', '[']).unwrap_or((&heading, ""));
        let mut units = Self::default();
        units.read(outside, false);
        // `Hour(s)` is a plural.
        if inside != "s)" || units.seconds.is_none() {
            units.read(inside, true);
        }
        units
    }

    /// Text that can only be a unit, such as what a number format puts after the number.
    pub fn of_label(label: &str) -> Self {
        let mut units = Self::default();
        units.read(&narrow(label), true);
        units
    }

    /// Only the unit that follows the heading's name, as in `Wait (s)`.
    pub fn after_name(heading: &str) -> Self {
        Self::of_label(without_unit(heading).map_or("", |name| &heading[name.len()..]))
    }

    /// One of [`DECLARED_UNITS`].
    pub fn declared(word: &str) -> Option<Self> {
        let word = word.trim().to_lowercase();
        DECLARED_UNITS.contains(&&*word).then(|| Self { is_declared: true, ..Self::of_label(&word) })
    }

    /// From a value sheet's column `unit`.
    pub fn of_column(text: &str) -> Self {
        Self { is_beside: true, ..Self::of_label(text) }
    }

    /// A number format's `k` or `M` comes with a scale of its own, so the cell holds the whole number.
    pub fn of_format(label: &str) -> Option<Self> {
        let is_scale = label.trim().eq_ignore_ascii_case("m");
        Some(Self::of_label(label).without_multiple()).filter(|units| !is_scale && *units != Self::default())
    }

    pub fn without_multiple(self) -> Self {
        Self { multiple: None, ..self }
    }

    /// For this cell of the column. `2k` under `(k)` is still 2,000.
    pub fn beside(self, text: &str) -> Self {
        if text.ends_with(['k', 'K', 'M', 'B']) { self.without_multiple() } else { self }
    }

    /// `(m)` is too short to tell, and `Hours per day` is no length of time.
    pub fn is_time(self) -> bool {
        self.seconds.is_some() && self.per_seconds.is_none() && self.multiple.is_none()
    }

    /// What makes a share, minutes or a plain amount of a bare number that has no key.
    pub fn loose_factor(self) -> Option<f64> {
        let time = self.seconds.filter(|_| self.is_time()).map(|seconds| seconds / 60.0);
        self.out_of.map(f64::recip).or(time).or(self.multiple.filter(|_| !self.is_small_m))
    }

    /// How many minutes 1 is for this key, if it holds a time.
    pub fn minutes_in_one(self, key: &str, kind: NumberKind) -> Option<f64> {
        let own = self.of_key(key, kind);
        own.seconds.filter(|_| !matches!(kind, NumberKind::Share | NumberKind::Weight)).map(|seconds| seconds / 60.0)
    }

    /// The unit that a key is in, by its own name. One that names none takes a declared time in minutes.
    fn of_key(self, key: &str, kind: NumberKind) -> Self {
        let is_a_part = |part: &&str| ["min", "max", "start", "value"].contains(part) || part.parse::<u64>().is_ok();
        let own = Self::of_heading(key.rsplit('.').find(|part| !is_a_part(part)).unwrap_or(key));
        let is_minutes = kind == NumberKind::Minutes || self.is_declared && self.is_time();
        Self { seconds: own.seconds.or(is_minutes.then_some(60.0)), ..own }
    }

    fn read(&mut self, text: &str, is_label: bool) {
        let words = words_of(&text.replace('/', " per "));
        for (place, word) in words.iter().map(String::as_str).enumerate() {
            let is_rate = place > 0 && words[place - 1] == "per";
            // As in `time_s`, `DurationH` and `Build Hour`.
            let is_suffix =
                place + 1 == words.len() && (is_among(SINGULARS, word) || place > 0 && is_among("s h", word));
            let may_be_short = is_rate || is_suffix || (is_label && !(word == "min" && self.seconds.is_some()));
            let time =
                TIMES.iter().find(|(_, long, short)| is_among(long, word) || may_be_short && is_among(short, word));
            if let Some(&(seconds, ..)) = time {
                *(if is_rate { &mut self.per_seconds } else { &mut self.seconds }) = Some(seconds);
            }
            self.multiple = self.multiple.or(match word {
                "thousands" => Some(1e3),
                "millions" => Some(1e6),
                "000" if is_label && place == 0 => Some(1e3),
                "k" | "000s" | "1000s" | "x1000" | "thousand" if is_label && !is_rate => Some(1e3),
                "m" | "mio" | "million" if is_label && !is_rate => Some(1e6),
                _ => None,
            });
            self.is_small_m |= word == "m" && !text.contains('M');
            self.is_in_steps |= is_among(STEPS, word);
            self.is_chance |= is_among(CHANCE, word) || word == "in" && place > 0 && words[place - 1] == "1";
        }
        let says = |list| words.iter().any(|word| is_among(list, word));
        if text.contains('%') || says(PERCENT) {
            self.out_of = Some(100.0);
        } else if text.contains('‰') || says(PER_MILLE) {
            self.out_of = Some(1_000.0);
        } else if text.contains('‱') || self.is_chance && says("bp bps basis") {
            self.out_of = Some(10_000.0);
        }
    }

    /// For a number with no unit of its own. Weights count only against each other, so no unit changes them.
    pub fn conversion(self, key: &str, kind: NumberKind) -> Option<Conversion> {
        if self == Self::default() || kind == NumberKind::Weight {
            return None;
        }
        let own = self.of_key(key, kind);
        let ratio = |a: Option<f64>, b: Option<f64>| Some(a? / b?);
        let for_time = ratio(self.seconds, own.seconds).or(ratio(own.per_seconds, self.per_seconds));
        // `(m)` is minutes for a time, and millions for an amount.
        let multiple = self.multiple.filter(|_| own.multiple.is_none() && self.seconds.and(own.seconds).is_none());
        let factor = match (kind, self.out_of.filter(|_| own.out_of.is_none()), multiple) {
            (NumberKind::Share, ..) => self.out_of.map_or(1.0, f64::recip),
            (NumberKind::Real, Some(out_of), _) if self.is_declared => out_of.recip(),
            (NumberKind::Real, Some(out_of), _) => return Some(Conversion::Unclear(out_of.recip())),
            (_, Some(_), _) => return Some(Conversion::NoShare),
            _ if self.is_in_steps && own.seconds.is_some() => return Some(Conversion::UnknownLength),
            (NumberKind::Real, ..) if for_time.is_none() => {
                return multiple.filter(|_| !self.is_small_m).map(Conversion::Unclear);
            }
            _ => for_time.unwrap_or(1.0) * multiple.unwrap_or(1.0),
        };
        (factor != 1.0).then_some(if self.is_beside { Conversion::Unclear(factor) } else { Conversion::Factor(factor) })
    }
}

pub fn scaled(number: f64, factor: f64) -> f64 {
    to_15_digits(number * factor)
}

/// `Chance` for `Chance (%)`. `None` if the heading does not end in a unit.
pub fn without_unit(heading: &str) -> Option<&str> {
    let (name, unit) = heading.split_at(heading.find(['(', '[', '（', '%'])?);
    let units = Units { is_chance: false, ..Units::of_label(unit) };
    (units != Units::default()).then(|| name.trim_end())
}

#[cfg(test)]
mod tests {
    use super::Conversion::{Factor, NoShare, Unclear, UnknownLength};
    use super::*;

    #[test]
    fn a_heading_converts_to_the_unit_of_its_key() {
        for (heading, key, kind, expected) in [
            ("Chance (%)", "events.e.chance", NumberKind::Share, Factor(0.01)),
            ("DropPct", "events.e.chance", NumberKind::Share, Factor(0.01)),
            ("Chance [‰]", "events.e.chance", NumberKind::Share, Factor(0.001)),
            ("Hours", "targets.t.minutes", NumberKind::Minutes, Factor(60.0)),
            ("BuildTimeSeconds", "targets.t.minutes", NumberKind::Minutes, Factor(1.0 / 60.0)),
            ("Hour(s)", "targets.t.minutes", NumberKind::Minutes, Factor(60.0)),
            ("time_h", "targets.t.minutes", NumberKind::Minutes, Factor(60.0)),
            ("Hours (min)", "policies.p.calendar.session_minutes.min", NumberKind::Whole, Factor(60.0)),
            ("Days", "constants.build_hours.2", NumberKind::Real, Factor(24.0)),
            ("Gold/min", "resources.gold.per_hour", NumberKind::Real, Factor(60.0)),
            ("Cost (k)", "targets.t.cost.gold", NumberKind::Whole, Factor(1e3)),
            ("Cost (M)", "targets.t.cost.gold", NumberKind::Whole, Factor(1e6)),
            ("Bonus (%)", "constants.bonus.1", NumberKind::Real, Unclear(0.01)),
            ("Cost (%)", "targets.t.cost.gold", NumberKind::Whole, NoShare),
            ("Frames", "targets.t.minutes", NumberKind::Minutes, UnknownLength),
        ] {
            assert_eq!(Units::of_heading(heading).conversion(key, kind), Some(expected), "{heading}");
        }
    }

    #[test]
    fn a_heading_in_the_keys_own_unit_or_in_none_converts_nothing() {
        for (heading, key, kind) in [
            ("Duration (m)", "targets.t.minutes", NumberKind::Minutes),
            ("Distance (m)", "constants.distance.1", NumberKind::Real),
            ("Cost (BP)", "targets.t.cost.gold", NumberKind::Whole),
            ("Cost (per 1,000)", "targets.t.cost.gold", NumberKind::Whole),
            ("Second Try", "targets.t.minutes", NumberKind::Minutes),
            ("Raid's Time", "targets.t.minutes", NumberKind::Minutes),
            ("Minutes per day", "targets.t.minutes", NumberKind::Minutes),
            ("Hours", "constants.build_time.1", NumberKind::Real),
            ("Min", "constants.build_hours.1", NumberKind::Real),
            ("Bonus (%)", "constants.bonus_percent.1", NumberKind::Real),
            ("Gold per hour", "resources.gold.per_hour", NumberKind::Real),
            ("Chance (%)", "targets.t.loot.gem", NumberKind::Weight),
        ] {
            assert_eq!(Units::of_heading(heading).conversion(key, kind), None, "{heading}");
        }
    }
}
