//! The longest that a player goes without progress.

use super::Moment;
use crate::model::MilestoneId;

/// The progress on either side of a stretch. `None` is the start, or the end, of the playthrough.
pub type Between = (Option<MilestoneId>, Option<MilestoneId>);

#[derive(Clone, Copy, Debug, Default)]
pub struct DrySpell {
    /// The last progress, or the start.
    pub since: Moment,
    after: Option<MilestoneId>,
    /// On each clock by itself.
    pub longest: Moment,
    /// Of the stretch with the most days, and among those the most play time.
    pub between: Between,
    length_between: (u64, u64),
}

impl DrySpell {
    pub(super) fn starting(now: Moment) -> Self {
        Self { since: now, ..Self::default() }
    }

    pub(in crate::play) fn end(&mut self, now: Moment, by: Option<MilestoneId>) {
        let real_seconds = now.real_seconds - self.since.real_seconds;
        self.longest.real_seconds = self.longest.real_seconds.max(real_seconds);
        self.since.real_seconds = now.real_seconds;
        if now == self.since {
            return;
        }
        let (raids, seconds, day) =
            (now.raids - self.since.raids, now.seconds - self.since.seconds, now.day - self.since.day);
        let longest = self.longest;
        self.longest = Moment {
            raids: raids.max(longest.raids),
            seconds: seconds.max(longest.seconds),
            day: day.max(longest.day),
            ..longest
        };
        if (day, seconds) > self.length_between {
            (self.between, self.length_between) = ((self.after, by), (day, seconds));
        }
        (self.since, self.after) = (now, by);
    }
}
