//! The designer's own question: what every report opens with, and what the studies measure unless they are told.

use super::*;

/// Of the milestones that `until` waits for. With more, it is one goal.
const MOST_AWAITED: usize = 4;

impl Topic {
    fn of(game: &Game, metric: Metric) -> Self {
        use Series::*;
        match metric {
            // Quitting is no goal, so when it happens on average is not what was asked.
            Metric::Share(Fact::Reached(id) | Fact::ReachedBy(id, ..)) if game.quit == Some(id) => Self::Metric(metric),
            Metric::Stat(Time(id, _) | ReachedTime(id, _), _)
            | Metric::Share(Fact::Reached(id) | Fact::ReachedBy(id, ..)) => Self::Milestones(vec![id]),
            Metric::Stat(Measure(id) | ReachedMeasure(id), _) | Metric::Share(Fact::Measured(id)) => {
                Self::Measures(vec![id])
            }
            Metric::Stat(Idle(id), _) => Self::Queue(id),
            _ => Self::Metric(metric),
        }
    }
}

impl Game {
    /// As it is written, or else what `until` and the checks name, and then the designer's own milestones and measures.
    pub fn headline(&self) -> Vec<Topic> {
        if !self.report.headline.is_empty() {
            return self.report.headline.clone();
        }
        let (checked_metrics, checked): (Vec<_>, Vec<_>) = self
            .written_checks()
            .iter()
            .map(|it| Topic::of(self, it.metric))
            .partition(|it| matches!(it, Topic::Metric(_)));
        let earned =
            self.units.iter().flat_map(|unit| [unit.unlock, (unit.start == 0).then_some(unit.first)]).flatten();
        let built_in = self.grid.iter().map(|grid| grid.full_unlock).chain(earned).filter(|&id| !self.is_hidden(id));
        let own = self.milestones.indices().filter(|&id| self.milestones[id].kind == MilestoneKind::Own);
        let all = (self.goals().into_iter().chain(checked))
            .chain(built_in.map(|id| Topic::Milestones(vec![id])))
            .chain(self.shown(own).into_iter().map(|group| Topic::Milestones(group.ids)))
            .chain(self.shown(self.measures.indices()).into_iter().map(|group| Topic::Measures(group.ids)))
            .chain(self.queues.indices().filter(|&id| !self.report.hides(&self.queues[id].name)).map(Topic::Queue))
            .chain(checked_metrics);
        let mut topics = Vec::new();
        for topic in all {
            if !topics.iter().any(|earlier| self.tells_of(earlier, &topic)) {
                topics.push(topic);
            }
        }
        topics
    }

    fn is_hidden(&self, id: MilestoneId) -> bool {
        self.report.hides(&self.milestones[id].name)
    }

    /// A milestone that only unlocks something is reached with it.
    fn tells_of(&self, earlier: &Topic, later: &Topic) -> bool {
        let (Topic::Milestones(earlier), Topic::Milestones(later)) = (earlier, later) else { return earlier == later };
        let waits_for = |id: MilestoneId| self.sole_milestone(&self.milestones[id].condition.as_ref()?.tree);
        earlier == later || matches!((&earlier[..], &later[..]), (&[id], &[later]) if waits_for(id) == Some(later))
    }

    fn goals(&self) -> Vec<Topic> {
        let Some(until) = &self.run.until else { return Vec::new() };
        let parts = until.tree.conjuncts();
        let is_only_milestones =
            parts.len() <= MOST_AWAITED && parts.iter().all(|it| self.sole_milestone(it).is_some());
        let named = self.grouped(until.slots().filter_map(|slot| self.milestone_at(slot)));
        // Where `until` goes over a family, its first few members are no more of a goal than the others.
        let named = named.into_iter().filter(|group| is_only_milestones || group.lone().is_some());
        let named = named.flat_map(|group| group.ids).take(MOST_AWAITED).map(|id| Topic::Milestones(vec![id]));
        (!is_only_milestones).then_some(Topic::Finish).into_iter().chain(named).collect()
    }

    /// The milestone that a condition consists of, if it is just one.
    pub fn sole_milestone(&self, condition: &Condition) -> Option<MilestoneId> {
        if let [Condition::Flag(slot)] = condition.conjuncts() { self.milestone_at(*slot) } else { None }
    }

    fn milestone_at(&self, slot: Slot) -> Option<MilestoneId> {
        if let Quantity::Reached(milestone) = self.layout.quantity(slot) { Some(milestone) } else { None }
    }

    /// Where no target sets its minutes they only repeat the raids, which is of no interest unless a check is on them.
    pub fn has_play_time(&self) -> bool {
        self.targets.iter().any(|target| target.minutes.fixed() != Some(1.0))
            || self.checks.iter().any(|check| matches!(check.metric.clock(), Some(Clock::Minutes | Clock::Hours)))
    }

    pub fn lead_clock(&self) -> Clock {
        match (self.calendar.is_some(), self.can_have_jobs, self.has_play_time()) {
            (true, ..) => Clock::Days,
            (_, true, _) => Clock::RealHours,
            (.., true) => Clock::Hours,
            _ => Clock::Raids,
        }
    }

    /// The headline as numbers that a study can move, the leading one first. There is always one.
    ///
    /// They are averages, since a median of whole days may stay put. Of several milestones, the last speaks for all.
    pub fn headline_metrics(&self) -> Vec<Metric> {
        let (clock, mean) = (self.lead_clock(), |series| Metric::Stat(series, Stat::Mean));
        let length = mean(Series::length_on(clock));
        let of_topic = |topic: Topic| match topic {
            Topic::Finish => vec![length, Metric::Share(Fact::Ended(Outcome::Finished))],
            Topic::Milestones(ids) => match ids.last() {
                Some(&id) if self.can_quit() => {
                    vec![mean(Series::ReachedTime(id, clock)), Metric::Share(Fact::Reached(id))]
                }
                last => last.map(|&id| mean(Series::Time(id, clock))).into_iter().collect(),
            },
            Topic::Measures(ids) => ids.into_iter().map(|id| mean(Series::Measure(id))).collect(),
            Topic::Queue(id) => vec![mean(Series::Idle(id))],
            Topic::Metric(metric) => vec![metric],
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let metrics: Vec<Metric> =
            self.headline().into_iter().flat_map(of_topic).filter(|&it| seen.insert(it)).collect();
        if metrics.is_empty() { vec![length] } else { metrics }
    }
}
