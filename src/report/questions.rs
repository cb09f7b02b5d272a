//! The questions that a scenario raises. They follow from what it has, never from particular names.

use super::clocks::has_play_time;
use super::excerpt::shortened;
use crate::metrics::{Endings, Results};
use crate::model::*;
use crate::stats::Distribution;
use crate::study::compare::ComparedPolicy;
use crate::words::capitalised;

const MOST_UNITS: usize = 8;
/// Of those that `until` names, and of the designer's own. More of those than this share one table.
const MOST_MILESTONES: usize = 4;

/// "When does this happen?"
pub struct Question {
    pub title: String,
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
    /// What `until` waits for, the grid, each unit that has to be earned, and the designer's own milestones.
    pub fn headlines(game: &Game) -> Vec<Self> {
        let is_only_milestones = |until: &Rule<Condition>| {
            let parts = until.tree.conjuncts();
            parts.len() <= MOST_MILESTONES && parts.iter().all(|part| flag(game, part).is_some())
        };
        let finish = game.run.until.as_ref().filter(|until| !is_only_milestones(until));
        let named = game.run.until.iter().flat_map(Rule::slots).filter_map(|slot| milestone_at(game, slot));
        // Where `until` goes over a family, its first few members are no more of a goal than the others.
        let named = game.grouped(named).into_iter().filter(|group| finish.is_none() || group.lone().is_some());
        let named = named.flat_map(|group| group.ids);
        let earned = game.units.iter().filter(|unit| unit.unlock.is_some() || unit.start == 0).take(MOST_UNITS);
        let mut milestones: Vec<MilestoneId> = (named.take(MOST_MILESTONES))
            .chain(game.grid.as_ref().map(|grid| grid.full_unlock))
            .chain(earned.flat_map(|unit| [unit.unlock, (unit.start == 0).then_some(unit.first)]).flatten())
            .collect();
        let is_told_already = |own: MilestoneId| {
            let mut conditions = milestones.iter().filter_map(|&id| game.milestones[id].condition.as_ref());
            conditions.any(|condition| flag(game, &condition.tree) == Some(own))
        };
        let own = game.milestones.indices().filter(|&id| game.milestones[id].kind == MilestoneKind::Own);
        let own: Vec<MilestoneId> = own.filter(|&id| id.member_in(game).is_none() && !is_told_already(id)).collect();
        milestones.extend(own.iter().filter(|_| own.len() <= MOST_MILESTONES));

        let mut questions: Vec<Self> = finish.map(|_| Self::ending(game)).into_iter().collect();
        for milestone in milestones {
            if questions.iter().all(|question| question.milestone() != Some(milestone)) {
                questions.push(Self::about(game, milestone));
            }
        }
        questions.extend(game.run.until.is_none().then(|| Self::ending(game)));
        questions
    }

    /// When `until` holds, or without one, how long a playthrough lasts.
    pub fn ending(game: &Game) -> Self {
        match game.run.until.as_ref().map(|until| shortened(&until.text)) {
            Some(until) => Self {
                title: format!("{} until {until}", time_word(game)),
                action: format!("reach `{until}`"),
                subject: Subject::Finish,
            },
            None => Self {
                title: "Length of a playthrough".into(),
                action: "end their playthrough".into(),
                subject: Subject::End,
            },
        }
    }

    pub fn about(game: &Game, id: MilestoneId) -> Self {
        let unlocks = |name: &str| (format!("until {name} unlocks"), format!("unlock `{name}`"));
        let milestone = &game.milestones[id];
        let (title, action) = match milestone.kind {
            MilestoneKind::FullUnlock => ("to full unlock".into(), "unlock the whole grid".into()),
            MilestoneKind::UnlockUnit(id) => unlocks(&game.units[id].name),
            MilestoneKind::UnlockTarget(id) => unlocks(&id.label_in(game)),
            MilestoneKind::UnlockPurchase(id) => unlocks(&id.label_in(game)),
            MilestoneKind::FirstUnit(id) => {
                let name = &game.units[id].name;
                (format!("until the first {name} joins"), format!("get their first `{name}`"))
            }
            MilestoneKind::First(counted) => {
                let (name, verb) =
                    (counted.label_in(game), if let EventOrPurchase::Event(_) = counted { "see" } else { "buy" });
                (format!("to the first {name}"), format!("{verb} their first `{name}`"))
            }
            MilestoneKind::Quit => ("until a player quits".into(), "quit".into()),
            MilestoneKind::Cell(_) | MilestoneKind::AllUpgrades | MilestoneKind::Upgrade(..) | MilestoneKind::Own => {
                let name = id.label_in(game);
                (format!("to {name}"), format!("reach `{name}`"))
            }
        };
        Self { title: format!("{} {title}", time_word(game)), action, subject: Subject::Milestone(id) }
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
        let goal = game.run.until.as_ref().and_then(|until| flag(game, &until.tree));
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
        match (self.subject, clock) {
            (Subject::Milestone(id), _) => Series::Time(id, clock),
            (_, Clock::Raids) => Series::Total(Counter::Raids),
            (_, Clock::RealHours) => Series::Total(Counter::RealHours),
            (_, Clock::Days) => Series::Total(Counter::Days),
            (_, Clock::Minutes | Clock::Hours) => Series::Total(Counter::Minutes),
        }
    }
}

fn time_word(game: &Game) -> String {
    if game.calendar.is_some() || game.can_have_jobs || has_play_time(game) {
        "Time".into()
    } else {
        capitalised(&game.words.raids)
    }
}

/// The milestone that a condition consists of, if it is just one.
fn flag(game: &Game, condition: &Condition) -> Option<MilestoneId> {
    if let [Condition::Flag(slot)] = condition.conjuncts() { milestone_at(game, *slot) } else { None }
}

fn milestone_at(game: &Game, slot: Slot) -> Option<MilestoneId> {
    if let Quantity::Reached(milestone) = game.layout.quantity(slot) { Some(milestone) } else { None }
}
