//! Everything that can be measured about a policy.

use super::ids::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// The share of playthroughs in which something happens.
    Share(Event),
    Stat(Series, Stat),
    /// A share of things that come several to a playthrough.
    Rate(Rate),
}

impl Metric {
    pub fn has_interval(self) -> bool {
        !matches!(
            self,
            Self::Stat(_, Stat::Sd | Stat::Min | Stat::Max) | Self::Stat(Series::Haul(_), Stat::Percentile(_))
        )
    }

    /// Whether it lies between 0 and 1.
    pub fn is_share(self) -> bool {
        !matches!(self, Self::Stat(..))
    }

    /// The milestone, if this describes only those playthroughs that reached one.
    pub fn only_those_who_reached(self) -> Option<MilestoneId> {
        match self {
            Self::Stat(Series::Time(milestone, _), Stat::Mean | Stat::Sd | Stat::Min | Stat::Max) => Some(milestone),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Reached(MilestoneId),
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Finished,
    TimedOut,
    Stuck,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Finished, Self::TimedOut, Self::Stuck];

    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::TimedOut => "timed_out",
            Self::Stuck => "stuck",
        }
    }
}

/// A number that has a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Series {
    Time(MilestoneId, Clock),
    Total(Counter),
    /// Units of one resource in one raid on one target.
    Haul(LootId),
}

impl Series {
    /// How many stored whole numbers make one reported unit. Times are stored in seconds.
    pub fn per(self) -> f64 {
        match self {
            Self::Time(_, Clock::Minutes) | Self::Total(Counter::Minutes) => 60.0,
            Self::Time(_, Clock::Hours) => 3_600.0,
            _ => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    Raids,
    Minutes,
    Hours,
}

impl Clock {
    pub const ALL: [Self; 3] = [Self::Raids, Self::Minutes, Self::Hours];

    pub fn name(self) -> &'static str {
        match self {
            Self::Raids => "raids",
            Self::Minutes => "minutes",
            Self::Hours => "hours",
        }
    }
}

/// A count at the end of a playthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    Raids,
    RaidsOn(TargetId),
    Minutes,
    Recruits,
    Deserters,
    MissedUpkeeps,
    Resource(Ledger, ResourceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ledger {
    Looted,
    Traded,
    Wasted,
    Spent,
    Final,
}

impl Ledger {
    pub const ALL: [Self; 5] = [Self::Looted, Self::Traded, Self::Wasted, Self::Spent, Self::Final];

    pub fn name(self) -> &'static str {
        match self {
            Self::Looted => "looted",
            Self::Traded => "traded",
            Self::Wasted => "wasted",
            Self::Spent => "spent",
            Self::Final => "final",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rate {
    LootShare(LootId),
    Pass(HazardId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Mean,
    Sd,
    Min,
    Max,
    Percentile(u8),
}

impl Stat {
    pub const MEDIAN: Self = Self::Percentile(50);

    /// The statistics that reports list.
    pub fn reported() -> impl Iterator<Item = Self> + Clone {
        let percentiles = [5, 10, 25, 50, 75, 90, 95, 99].map(Self::Percentile);
        [Self::Mean, Self::Sd, Self::Min, Self::Max].into_iter().chain(percentiles)
    }

    pub fn name(self) -> String {
        match self {
            Self::Mean => "mean".into(),
            Self::Sd => "sd".into(),
            Self::Min => "min".into(),
            Self::Max => "max".into(),
            Self::Percentile(percent) => format!("p{percent}"),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let percentile = name.strip_prefix('p').and_then(|digits| digits.parse().ok()).filter(|p| (1..=99).contains(p));
        percentile.map(Self::Percentile).or_else(|| Self::reported().find(|stat| stat.name() == name))
    }
}
