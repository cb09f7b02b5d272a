//! Everything that can be measured about a policy.

use super::Column;
use super::ids::*;
use crate::stats::Percent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// The share of playthroughs of which something is true.
    Share(Fact),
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

    /// The one on which it is read, if it is about a time.
    pub fn clock(self) -> Option<Clock> {
        match self {
            Self::Stat(series, _) => series.clock(),
            Self::Share(Fact::ReachedBy(_, clock, _)) => Some(clock),
            Self::Share(_) | Self::Rate(_) => None,
        }
    }

    /// Whether it lies between 0 and 1.
    pub fn is_share(self) -> bool {
        !matches!(self, Self::Stat(..))
    }

    /// Whether people read it as a percentage: a share, or a statistic of each player's own share.
    pub fn is_a_percentage(self) -> bool {
        self.is_share() || matches!(self, Self::Stat(Series::Idle(_), _))
    }

    pub fn can_be_negative(self) -> bool {
        matches!(self, Self::Stat(Series::Measure(_) | Series::ReachedMeasure(_), stat) if stat != Stat::Sd)
    }

    /// Whether its name says that it is about those who got there alone.
    pub fn is_among_reached(self) -> bool {
        matches!(self, Self::Stat(series, _) if series.is_among_reached())
    }

    /// What a playthrough needs in order to count, if this describes only some.
    pub fn only_those_who(self) -> Option<Fact> {
        match self {
            Self::Stat(Series::Time(..), Stat::Percentile(_)) | Self::Share(_) | Self::Rate(_) => None,
            Self::Stat(series, _) => series.needs(),
        }
    }
}

/// True or false of one playthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Reached(MilestoneId),
    /// No later than this on the clock.
    ReachedBy(MilestoneId, Clock, u64),
    Measured(MeasureId),
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Finished,
    TimedOut,
    Stuck,
    Quit,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Finished, Self::TimedOut, Self::Stuck, Self::Quit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::TimedOut => "timed_out",
            Self::Stuck => "stuck",
            Self::Quit => "quit",
        }
    }
}

/// A number that has a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Series {
    Time(MilestoneId, Clock),
    Total(Counter),
    /// Units of one loot entry in one raid on its target.
    Haul(LootId),
    /// The longest stretch without progress.
    DrySpell(Clock),
    Measure(MeasureId),
    /// The share of a queue's slot time that went unused.
    Idle(QueueId),
    /// These two have the values of a `Time` and a `Measure`. Those who did not get there count for nothing.
    ReachedTime(MilestoneId, Clock),
    ReachedMeasure(MeasureId),
}

impl Series {
    /// How long a playthrough lasts. It has minutes for hours.
    pub fn length_on(clock: Clock) -> Self {
        Self::Total(match clock {
            Clock::Raids => Counter::Raids,
            Clock::RealHours => Counter::RealHours,
            Clock::Days => Counter::Days,
            Clock::Minutes | Clock::Hours => Counter::Minutes,
        })
    }

    /// The series under which its values are tallied.
    pub fn tallied(self) -> Self {
        match self {
            Self::ReachedTime(milestone, clock) => Self::Time(milestone, clock),
            Self::ReachedMeasure(measure) => Self::Measure(measure),
            _ => self,
        }
    }

    pub fn is_among_reached(self) -> bool {
        self != self.tallied()
    }

    /// How many stored whole numbers make one reported unit.
    pub fn per(self) -> u64 {
        self.clock().map_or(1, Clock::per)
    }

    /// The unit, if it is a length of time.
    pub fn clock(self) -> Option<Clock> {
        match self {
            Self::Time(_, clock) | Self::ReachedTime(_, clock) | Self::DrySpell(clock) => Some(clock),
            Self::Total(Counter::Raids | Counter::RaidsOn(_)) => Some(Clock::Raids),
            Self::Total(Counter::Minutes) => Some(Clock::Minutes),
            Self::Total(Counter::Days) => Some(Clock::Days),
            Self::Total(Counter::RealHours) => Some(Clock::RealHours),
            Self::Total(_) | Self::Haul(_) | Self::Measure(_) | Self::ReachedMeasure(_) | Self::Idle(_) => None,
        }
    }

    /// What a playthrough needs in order to have a value.
    pub fn needs(self) -> Option<Fact> {
        match self {
            Self::Time(milestone, _) | Self::ReachedTime(milestone, _) => Some(Fact::Reached(milestone)),
            Self::Measure(measure) | Self::ReachedMeasure(measure) => Some(Fact::Measured(measure)),
            Self::Total(_) | Self::Haul(_) | Self::DrySpell(_) | Self::Idle(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clock {
    Raids,
    Minutes,
    Hours,
    Days,
    RealHours,
}

impl Clock {
    /// Raids, seconds of play, days and real seconds.
    pub const STORED: usize = 4;

    pub fn name(self) -> &'static str {
        match self {
            Self::Raids => "raids",
            Self::Minutes => "minutes",
            Self::Hours => "hours",
            Self::Days => "days",
            Self::RealHours => "real_hours",
        }
    }

    /// Time is stored in seconds.
    pub fn per(self) -> u64 {
        match self {
            Self::Raids | Self::Days => 1,
            Self::Minutes => 60,
            Self::Hours | Self::RealHours => 3_600,
        }
    }

    /// Its place among those that are [stored](Self::STORED).
    pub fn place(self) -> usize {
        match self {
            Self::Raids => 0,
            Self::Minutes | Self::Hours => 1,
            Self::Days => 2,
            Self::RealHours => 3,
        }
    }
}

/// A count at the end of a playthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    Raids,
    RaidsOn(TargetId),
    Minutes,
    Days,
    RealHours,
    Sessions,
    Recruits,
    Mishap(Mishap),
    Count(EventOrPurchase),
    Resource(Column, ResourceId),
}

/// Things that go wrong for a player, and that only reports can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mishap {
    Deserter,
    MissedUpkeep,
    TurnedAway,
    Injury,
    Removal,
    Abort,
}

impl Mishap {
    pub const ALL: [Self; 6] =
        [Self::Deserter, Self::MissedUpkeep, Self::TurnedAway, Self::Injury, Self::Removal, Self::Abort];

    pub fn name(self) -> &'static str {
        match self {
            Self::Deserter => "deserters",
            Self::MissedUpkeep => "missed_upkeeps",
            Self::TurnedAway => "turned_away",
            Self::Injury => "injuries",
            Self::Removal => "removed",
            Self::Abort => "aborted",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rate {
    LootShare(LootId),
    Pass(EncounterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stat {
    Mean,
    Sd,
    Min,
    Max,
    Percentile(Percent),
}

impl Stat {
    pub const MEDIAN: Self = Self::percentile(50);

    pub const fn percentile(percent: u8) -> Self {
        Self::Percentile(Percent::whole(percent))
    }

    /// The statistics that reports list.
    pub fn reported() -> impl Iterator<Item = Self> + Clone {
        let percentiles = [5, 10, 25, 50, 75, 90, 95, 99].map(Self::percentile);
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
        let percentile = name.strip_prefix('p').and_then(Percent::parse);
        percentile.map(Self::Percentile).or_else(|| Self::reported().take(4).find(|stat| stat.name() == name))
    }
}
