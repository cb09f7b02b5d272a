//! The questions that a scenario raises. They follow from what it has, never from particular names.

use super::excerpt::shortened;
use crate::metrics::{Endings, Results};
use crate::model::*;
use crate::stats::Distribution;
use crate::study::compare::ComparedPolicy;
use crate::words::capitalised;

/// "When does this happen?"
pub struct Question {
    pub title: String,
    /// The title in short, for a row that names its clock.
    pub label: String,
    /// Completes "Half of the players …".
    pub action: String,
    pub subject: Subject,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Milestone(MilestoneId),
    /// `until` holds.
    Finish,
    /// The playthrough is over, in whatever way.
    End,
}

impl Question {
    /// When `until` holds, or without one, how long a playthrough lasts.
    pub fn ending(game: &Game) -> Self {
        match game.run.until.as_ref().map(|until| shortened(&until.text)) {
            Some(until) => Self {
                title: format!("{} until {until}", time_word(game)),
                action: format!("reach `{until}`"),
                label: until,
                subject: Subject::Finish,
            },
            None => Self {
                title: "Length of a playthrough".into(),
                label: "playthrough".into(),
                action: "end their playthrough".into(),
                subject: Subject::End,
            },
        }
    }

    pub fn about(game: &Game, id: MilestoneId) -> Self {
        let unlocks = |name: &str| ("until", format!("{name} unlocks"), format!("unlock `{name}`"));
        let (joint, label, action) = match game.milestones[id].kind {
            MilestoneKind::FullUnlock => ("to", "full unlock".into(), "unlock the whole grid".into()),
            MilestoneKind::UnlockUnit(id) => unlocks(&game.units[id].name),
            MilestoneKind::UnlockTarget(id) => unlocks(&id.label_in(game)),
            MilestoneKind::UnlockPurchase(id) => unlocks(&id.label_in(game)),
            MilestoneKind::FirstUnit(id) => {
                let name = &game.units[id].name;
                ("until the", format!("first {name} joins"), format!("get their first `{name}`"))
            }
            MilestoneKind::First(counted) => {
                let (name, verb) =
                    (counted.label_in(game), if let EventOrPurchase::Event(_) = counted { "see" } else { "buy" });
                ("to the", format!("first {name}"), format!("{verb} their first `{name}`"))
            }
            MilestoneKind::Quit => ("until", "a player quits".into(), "quit".into()),
            MilestoneKind::Cell(_) | MilestoneKind::AllUpgrades | MilestoneKind::Upgrade(..) | MilestoneKind::Own => {
                ("to", id.label_in(game), format!("reach `{}`", id.label_in(game)))
            }
        };
        Self { title: format!("{} {joint} {label}", time_word(game)), label, action, subject: Subject::Milestone(id) }
    }

    pub fn milestone(&self) -> Option<MilestoneId> {
        if let Subject::Milestone(id) = self.subject { Some(id) } else { None }
    }

    /// Whether missing it is bad news. An event may as well be a mishap, unless it is all that `until` waits for.
    pub fn is_a_goal(&self, game: &Game) -> bool {
        let kind = self.milestone().map(|id| game.milestones[id].kind);
        self.is_the_finish(game)
            || !matches!(kind, Some(MilestoneKind::Quit | MilestoneKind::First(EventOrPurchase::Event(_))))
    }

    /// Whether those who get there are just those who finish.
    pub fn is_the_finish(&self, game: &Game) -> bool {
        let goal = game.run.until.as_ref().and_then(|until| game.sole_milestone(&until.tree));
        self.subject == Subject::Finish || goal.is_some() && goal == self.milestone()
    }

    /// `None` where nobody can miss it.
    pub fn success(&self) -> Option<Fact> {
        match self.subject {
            Subject::Milestone(id) => Some(Fact::Reached(id)),
            Subject::Finish => Some(Fact::Ended(Outcome::Finished)),
            Subject::End => None,
        }
    }

    /// Whoever never gets there counts as later than any.
    pub fn times<'a>(&self, results: &'a Results, clock: Clock) -> Distribution<'a> {
        match self.subject {
            Subject::Milestone(id) => results.distribution(Series::Time(id, clock)),
            Subject::Finish | Subject::End => self.times_among(results.endings(), clock),
        }
    }

    /// Of all players, or of those alone who get there.
    pub fn times_of<'a>(&self, results: &'a Results, clock: Clock, only_those_who_do: bool) -> Distribution<'a> {
        let times = self.times(results, clock);
        if only_those_who_do { times.of_those_with_a_value() } else { times }
    }

    /// Before and after, for a question about the game after. `None` if the game before has no such milestone.
    pub fn times_on_both_sides<'a>(
        &self,
        after: &Game,
        names_before: &MetricNames,
        policy: &'a ComparedPolicy,
        clock: Clock,
    ) -> Option<[Distribution<'a>; 2]> {
        let earlier = match self.milestone() {
            None => self.times(&policy.results[0], clock),
            Some(_) => match names_before.find(&after.metric_name(Metric::Stat(self.series(clock), Stat::Mean)))? {
                Metric::Stat(series, _) => policy.results[0].distribution(series),
                _ => return None,
            },
        };
        Some([earlier, self.times(&policy.results[1], clock)])
    }

    /// For [`Self::ending`], which is all that is known of the parts of a mix.
    pub fn times_among<'a>(&self, endings: Endings<'a>, clock: Clock) -> Distribution<'a> {
        if self.subject == Subject::End { endings.lengths(clock) } else { endings.times(Outcome::Finished, clock) }
    }

    /// How many playthroughs ended like this without getting there.
    pub fn missed(&self, results: &Results, outcome: Outcome) -> u64 {
        match self.subject {
            Subject::Milestone(id) => results.missed(id, outcome),
            Subject::Finish if outcome != Outcome::Finished => results.endings().count(outcome),
            Subject::Finish | Subject::End => 0,
        }
    }

    /// The nearest that has a name. For an ending it takes in those who never finish, and has minutes for hours.
    pub fn series(&self, clock: Clock) -> Series {
        self.milestone().map_or(Series::length_on(clock), |id| Series::Time(id, clock))
    }
}

fn time_word(game: &Game) -> String {
    if game.calendar.is_some() || game.can_have_jobs || game.has_play_time() {
        "Time".into()
    } else {
        capitalised(&game.words.raids)
    }
}
