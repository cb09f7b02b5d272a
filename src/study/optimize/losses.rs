//! Players who get stuck, quit, time out or are left out of the metric, and what losing them takes off a gain.

use super::goal::{Edge, Goal, Record};
use crate::metrics::Results;
use crate::model::{Fact, Outcome};

/// A gain is worth its losses if it is more than this many times the share of players that it loses.
pub const GAIN_FOR_A_LOSS: f64 = 3.0;
/// No gain is worth more players than this.
const MOST_LOST: f64 = 1.0 / GAIN_FOR_A_LOSS;
/// On fewer playthroughs, the starting policy may have lost nobody by luck alone.
const ENOUGH_TO_SEE_LOSSES: usize = 64;

/// Whether a gain, as a share of the other side's value, makes up for losing this share more players than that side.
pub fn is_worth(gain: f64, lost: f64) -> bool {
    lost <= MOST_LOST && gain > GAIN_FOR_A_LOSS * lost
}

impl Goal {
    /// The same goal, but one that weighs lost players against the gain where it would refuse them.
    pub fn taking_risks(self) -> Self {
        Self { takes_risks: true, ..self }
    }

    /// Those who do not finish, and those whom the metric leaves out.
    pub(super) fn lost_players(self, results: &Results) -> [u64; 2] {
        [Some(Fact::Ended(Outcome::Finished)), self.needs()]
            .map(|fact| fact.map_or(0, |fact| results.playthroughs() - results.count(fact)))
    }

    /// The share of players that a policy loses beyond what is allowed, less `doubt` standard errors.
    pub(super) fn losses(self, start: &[Record], records: &[Record], doubt: f64) -> f64 {
        let allowed = if self.takes_risks { MOST_LOST } else { 0.0 };
        (self.lost_beyond(start, records, doubt) - allowed).max(0.0)
    }

    /// As [`Self::edge`]. Where risks are taken, each side pays for the players that it loses beyond those of `start`.
    pub(super) fn net_edge(self, start: &[Record], incumbent: &[Record], rival: &[Record]) -> Edge {
        let (edge, n) = (self.edge(incumbent, rival), incumbent.len().min(rival.len()).min(start.len()));
        let [start, incumbent, rival] = [start, incumbent, rival].map(|side| &side[..n]);
        if !self.takes_risks {
            return edge;
        }
        let [old, new] = [incumbent, rival].map(|side| self.lost_beyond(start, side, 0.0));
        let Some(size) = self.score(start).map(f64::abs).filter(|&size| size > 0.0 && old != new) else { return edge };
        let price = |lost: f64| size * (GAIN_FOR_A_LOSS * lost + self.gain_by_dropping_out(start, lost));
        let is_lost = |it: &Record| it.outcome != Outcome::Finished || self.leaves_out(it);
        let unlike = incumbent.iter().zip(rival).filter(|(old, new)| is_lost(old) != is_lost(new)).count() as f64;
        let (gain, error) = if edge.is_hinted { (0.0, 0.0) } else { (edge.gain, edge.error) };
        let error = libm::hypot(error, size * GAIN_FOR_A_LOSS * unlike.sqrt() / n as f64);
        Edge { gain: gain + price(old) - price(new), error, is_hinted: false, ..edge }
    }

    /// What a policy would seem to gain, as a share of its value, just by losing this share of its unluckiest players.
    pub(super) fn gain_by_dropping_out(self, records: &[Record], lost: f64) -> f64 {
        let mut kept: Vec<Record> = records.iter().filter(|it| it.value().is_some()).copied().collect();
        let merit = |record: &Record| self.sign() * record.value().unwrap_or(0.0);
        kept.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        kept.truncate(kept.len().saturating_sub((lost * records.len() as f64).round() as usize));
        let scores = self.score(records).zip(self.score(&kept));
        scores.map_or(0.0, |(all, kept)| (self.sign() * (kept - all) / all.abs()).max(0.0))
    }

    fn leaves_out(self, record: &Record) -> bool {
        self.needs().is_some() && record.value().is_none()
    }

    fn lost_beyond(self, start: &[Record], records: &[Record], doubt: f64) -> f64 {
        let n = start.len().min(records.len());
        let excess = |is_lost: &dyn Fn(&Record) -> bool| {
            let [old, new] = [start, records].map(|side| side[..n].iter().filter(|it| is_lost(it)).count() as f64);
            let unlike = start.iter().zip(records).filter(|(old, new)| is_lost(old) != is_lost(new)).count() as f64;
            let allowed = if old == 0.0 && n >= ENOUGH_TO_SEE_LOSSES { 0.0 } else { doubt * unlike.sqrt() };
            (new - old - allowed).max(0.0) / n.max(1) as f64
        };
        let unfinished = excess(&|record| record.outcome != Outcome::Finished);
        let left_out = excess(&|record| self.leaves_out(record));
        if self.is_guarded() { unfinished.max(left_out) } else { 0.0 }
    }
}
