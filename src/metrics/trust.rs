//! Whether a sample has seen enough for the interval on a mean.
//!
//! Student's t knows only the values that were drawn. The game also says which were possible: every branch that luck
//! could have taken is counted, and a mean is in doubt while one that can influence it was taken too seldom.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Results;
use super::influence::{Influence, Node, Step};
use crate::batch::Tally;
use crate::model::*;
use crate::stats::Confidence;

/// The playthroughs in which a branch has to be taken before its part in a mean is known well enough.
pub const ENOUGH: u64 = 30;
/// From here on a branch that matters shows as skew, by which a check then plays on for as long as it has to.
const ENOUGH_TO_SHOW: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// [`Results::hardly_seen_behind`] names them.
    RareBranches,
    /// A few values lie so far out that the next few would move the mean by more than its interval says.
    Skewed,
}

#[derive(Debug)]
pub(super) struct Trust {
    /// The rarest first.
    rare: Vec<BranchId>,
    can_vary: FxHashSet<Series>,
    by_the_rare: Shaken,
    by_the_hardly_seen: Shaken,
    steps: FxHashMap<Series, Step>,
}

/// What some branches can influence.
#[derive(Debug)]
struct Shaken {
    series: FxHashSet<Series>,
    the_end: bool,
}

impl Shaken {
    fn of(nodes: &FxHashSet<Node>) -> Self {
        let series = nodes.iter().filter_map(|node| if let Node::Series(series) = node { Some(*series) } else { None });
        Self { series: series.collect(), the_end: nodes.contains(&Node::End) }
    }
}

impl Trust {
    pub fn new(game: &Game, tally: &Tally) -> Self {
        let was_open = |id: BranchId| tally.branches[id].was_open;
        let open = game.branches.indices().filter(|&id| was_open(id) || game.other_side(id).is_some_and(was_open));
        let mut rare: Vec<BranchId> = open.clone().filter(|&id| tally.branches[id].playthroughs < ENOUGH).collect();
        rare.sort_by_key(|&id| tally.branches[id].playthroughs);
        let influence = Influence::of(game, tally.policy);
        // A branch that was never open can open only if something before it varies, which is then found instead.
        let can_vary = Shaken::of(&influence.downstream_of(open.map(Node::Branch).chain([Node::Luck]))).series;
        let [by_the_rare, by_the_hardly_seen] = [ENOUGH, ENOUGH_TO_SHOW].map(|enough| {
            let too_seldom = rare.iter().filter(|&&id| tally.branches[id].playthroughs < enough);
            Shaken::of(&influence.downstream_of(too_seldom.copied().map(Node::Branch)))
        });
        Self { rare, can_vary, by_the_rare, by_the_hardly_seen, steps: influence.steps }
    }
}

impl Results {
    /// The branches that were possible and taken in fewer than [`ENOUGH`] playthroughs, the rarest first.
    pub fn rare_branches(&self) -> &[BranchId] {
        &self.trust.rare
    }

    /// The rare branches for which a check on this mean waits.
    pub fn hardly_seen_behind(&self, game: &Game, series: Series) -> Vec<BranchId> {
        let nodes = [Node::Series(series)].into_iter().chain(self.end_picks_among(series).then_some(Node::End));
        let upstream = Influence::of(game, self.tally().policy).reversed().downstream_of(nodes);
        let hardly_seen = self.trust.rare.iter().filter(|&&id| self.tally().branches[id].playthroughs < ENOUGH_TO_SHOW);
        hardly_seen.copied().filter(|&branch| upstream.contains(&Node::Branch(branch))).collect()
    }

    /// False only if no luck can reach it.
    pub fn can_vary(&self, series: Series) -> bool {
        self.trust.can_vary.contains(&series)
    }

    /// The moment of the end decides who counts towards a time, which matters only if the time itself can vary.
    fn end_picks_among(&self, series: Series) -> bool {
        series.needs().is_some() && self.can_vary(series)
    }

    pub fn doubt_about(&self, series: Series) -> Option<Doubt> {
        // Cochran's rule, in the form that Sugden, Smith and Jones gave it.
        let values = self.distribution(series);
        let is_skewed = || (values.count() as f64) < 28.0 + 25.0 * values.skew().powi(2);
        if self.is_shaken(&self.trust.by_the_hardly_seen, series) {
            Some(Doubt::RareBranches)
        } else {
            (self.can_vary(series) && is_skewed()).then_some(Doubt::Skewed)
        }
    }

    fn is_shaken(&self, shaken: &Shaken, series: Series) -> bool {
        shaken.series.contains(&series) || shaken.the_end && self.end_picks_among(series)
    }

    /// What an interval on a mean of `n` values has to be widened by, or `None` if nothing bounds that.
    ///
    /// Where the sample `looks_flat` or hangs on a rare branch, as many playthroughs as could have gone unseen are each
    /// allowed to differ by the largest step that the series can take.
    pub fn room_for_the_unseen(&self, series: Series, looks_flat: bool, n: u64, confidence: Confidence) -> Option<f64> {
        if !(looks_flat && self.can_vary(series) || self.is_shaken(&self.trust.by_the_rare, series)) {
            return Some(0.0);
        }
        let step = self.trust.steps.get(&series).copied().unwrap_or(Step::ONE);
        (step.is_bounded || !looks_flat).then(|| step.largest_known * confidence.unseen_share(n))
    }
}
