//! Moments and lengths on the real clock, as a player would name them.

use crate::model::Seconds;
use crate::words::{counted, whole};

pub const HOUR: Seconds = 60 * 60;
pub const DAY: Seconds = 24 * HOUR;

/// From 1.
pub fn day_of(moment: Seconds) -> u64 {
    1 + moment / DAY
}

/// Such as `14:20`, or `14:20:05` where it has seconds.
pub fn time_of_day(moment: Seconds) -> String {
    let (hour, minute, second) = (moment % DAY / HOUR, moment % HOUR / 60, moment % 60);
    if second == 0 { format!("{hour:02}:{minute:02}") } else { format!("{hour:02}:{minute:02}:{second:02}") }
}

/// Such as `day 3, 14:20`.
pub fn day_and_time(moment: Seconds) -> String {
    format!("day {}, {}", whole(day_of(moment)), time_of_day(moment))
}

/// Such as `1 day 2 hours 30 minutes`.
pub fn length(seconds: Seconds) -> String {
    let parts = [
        (seconds / DAY, "day"),
        (seconds % DAY / HOUR, "hour"),
        (seconds % HOUR / 60, "minute"),
        (seconds % 60, "second"),
    ];
    let parts: Vec<String> =
        parts.into_iter().filter(|&(count, _)| count > 0).map(|(count, unit)| counted(count, unit)).collect();
    if parts.is_empty() { "no time".into() } else { parts.join(" ") }
}

/// At most `most` round moments from `from` to `to`, each with its label.
pub fn ticks(from: Seconds, to: Seconds, most: u64) -> Vec<(Seconds, String)> {
    let within_a_day = [1, 5, 15, 30, 60, 120, 300, 900, 1_800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];
    let days = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power) * DAY));
    let step = within_a_day.into_iter().chain(days).find(|&step| (to - from) / step < most).unwrap_or(to.max(1));
    let first = from.div_ceil(step) * step;
    let label = |moment: Seconds| match moment % DAY {
        0 => format!("day {}", whole(day_of(moment))),
        _ if moment == first => day_and_time(moment),
        _ => time_of_day(moment),
    };
    (from.div_ceil(step)..=to / step).map(|place| (place * step, label(place * step))).collect()
}
