//! Between the search and its confirmation: cuts a plan down to what earns something, and makes sure that it is better.

use super::evaluator::{Entrant, Evaluator};
use super::plan::Plan;
use super::shares;
use crate::batch::Stop;
use crate::play::Engine;
use crate::stats::looks;

/// In standard errors: what counts as measurable on the whole sample, and as sure on a part of it.
const MEASURABLE: f64 = 2.0;
const SURE: f64 = 4.0;
const FIRST_LOOK: usize = 32;
const MOST_PLAYTHROUGHS: usize = 20_000;
const MOST_FALLBACKS: usize = 24;

impl Evaluator<'_> {
    /// The sizes at which one question is looked at, within the budget's share `until`.
    fn sizes(&self, until: f64) -> Vec<usize> {
        let most = self.budget.part(1.0 / 160.0).min(self.budget.left_until(until) / 6);
        let most = most.clamp(FIRST_LOOK / 4, MOST_PLAYTHROUGHS);
        looks(FIRST_LOOK.min(most) as u64, most as u64).into_iter().map(|size| size as usize).collect()
    }

    pub fn shortened(&mut self, mut plan: Plan, until: f64) -> Result<Plan, Stop> {
        self.change_luck();
        let [mut own, mut start] = [0, 1].map(Entrant::new);
        // It goes round until nothing can go, since one cut can make another possible.
        let (mut turn, mut kept_in_a_row) = (0, 0);
        while kept_in_a_row < plan.size() {
            let mut all = plan.shorter();
            let shorter = all.swap_remove(turn % all.len());
            match self.does_as_well([&plan, &shorter], &mut own, &mut start, until)? {
                Some(entrant) => (plan, own.records, kept_in_a_row) = (shorter, entrant.records, 0),
                None => (turn, kept_in_a_row) = (turn % (all.len() + 1) + 1, kept_in_a_row + 1),
            }
        }
        Ok(plan)
    }

    /// How the second plan did, unless it is measurably worse than the first or loses more players than it may.
    fn does_as_well(
        &mut self,
        plans: [&Plan; 2],
        own: &mut Entrant,
        start: &mut Entrant,
        until: f64,
    ) -> Result<Option<Entrant>, Stop> {
        let Some(game) = self.game_of(&[plans[0], &self.start, plans[1]], &[]) else { return Ok(None) };
        let (engine, goal, sizes, mut shorter) = (Engine::new(&game), self.goal, self.sizes(until), Entrant::new(2));
        for &size in &sizes {
            self.play(
                &engine,
                [&mut *own, &mut shorter].into_iter().chain(goal.is_guarded().then_some(&mut *start)),
                size,
            )?;
            if own.is_broken || shorter.is_broken {
                return Ok(None);
            }
            let (margin, doubt) = if Some(&size) == sizes.last() { (MEASURABLE, 0.0) } else { (SURE, SURE) };
            let edge = goal.net_edge(&start.records, &own.records, &shorter.records);
            let [old, new] = [&own.records, &shorter.records].map(|it| goal.losses(&start.records, &it[..size], doubt));
            if new > old || !edge.is_hinted && edge.gain < -margin * edge.error {
                return Ok(None);
            }
        }
        Ok(Some(shorter))
    }

    /// Whether it measurably beats the starting policy, and loses no more players than it may.
    pub fn is_better(&mut self, plan: &Plan) -> Result<bool, Stop> {
        let Some(game) = self.game_of(&[&self.start, plan], &[]).filter(|_| *plan != self.start) else {
            return Ok(false);
        };
        self.change_luck();
        let (engine, goal, sizes, mut both) =
            (Engine::new(&game), self.goal, self.sizes(shares::SHORTENED), [0, 1].map(Entrant::new));
        for &size in &sizes {
            self.play(&engine, &mut both, size)?;
            let ([start, own], is_last) = (&both, Some(&size) == sizes.last());
            if own.is_broken || start.is_broken {
                return Ok(false);
            }
            let edge = goal.net_edge(&start.records, &start.records, &own.records);
            let is_ahead_by = |margin: f64| !edge.is_hinted && edge.gain > margin * edge.error;
            if goal.losses(&start.records, &own.records, if is_last { 0.0 } else { SURE }) > 0.0 {
                return Ok(false);
            }
            if is_last || is_ahead_by(SURE) && !goal.is_guarded() {
                return Ok(is_ahead_by(MEASURABLE));
            }
        }
        Ok(false)
    }

    /// Those that seem better than the starting policy, the best first.
    pub fn ranked(&mut self, plans: Vec<Plan>) -> Result<Vec<Plan>, Stop> {
        let mut distinct = vec![self.start.clone()];
        for plan in plans {
            distinct.extend((distinct.len() <= MOST_FALLBACKS && !distinct.contains(&plan)).then_some(plan));
        }
        let Some(game) = self.game_of(&Vec::from_iter(&distinct), &[]) else { return Ok(Vec::new()) };
        self.change_luck();
        let mut entrants: Vec<Entrant> = (0..distinct.len()).map(Entrant::new).collect();
        let size = self.budget.left_until(shares::SHORTENED) / (4 * entrants.len());
        self.play(&Engine::new(&game), &mut entrants, size.clamp(2, 1_000))?;
        let gain = |entrant: &Entrant| {
            let (start, own) = (&entrants[0].records, &entrant.records);
            let edge =
                Some(self.goal.net_edge(start, start, own)).filter(|edge| !edge.is_hinted && edge.gain > edge.error)?;
            (!entrant.is_broken && self.goal.losses(start, own, 1.0) == 0.0).then_some((edge.gain, entrant.place))
        };
        let mut gains: Vec<(f64, usize)> = entrants[1..].iter().filter_map(gain).collect();
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(gains.into_iter().map(|(_, place)| distinct[place].clone()).collect())
    }
}
