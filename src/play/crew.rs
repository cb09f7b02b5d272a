//! Step 3: who goes on a raid, and what they add up to. A best crew is kept until the roster changes.

use super::odds::TargetOdds;
use super::roster::Roster;
use crate::model::{Game, Hazard};
use crate::sample::{Luck, below};

/// Stands for the tested sum where a crew member auto-passes. It meets any threshold.
pub(super) const AUTO_PASS: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    score: u64,
    place: usize,
    number: u64,
}

/// The crew for one target.
#[derive(Clone, Debug, Default)]
pub(super) struct Crew {
    /// Places in the roster.
    pub members: Vec<usize>,
    /// Each stat, summed over the members.
    pub stats: Vec<u64>,
    /// `extra_rolls` and `max_rolls`, while they are known to hold for this crew.
    pub roll_terms: Option<(i64, i64)>,
    /// The top scorers so far, best first, and the top scorer among those that auto-pass.
    leaders: Vec<Candidate>,
    passer: Option<Candidate>,
    /// The number of the newest unit that was ranked.
    ranked_up_to: u64,
    /// The roster's count of changes when this crew was picked.
    picked_at: Option<u64>,
}

impl Crew {
    pub fn forget(&mut self) {
        self.leaders.clear();
        (self.passer, self.ranked_up_to, self.picked_at) = (None, 0, None);
    }

    /// A random crew never is.
    #[inline(always)]
    pub fn is_current(&self, roster: &Roster) -> bool {
        self.picked_at == Some(roster.changes())
    }

    /// Returns whether the members changed.
    pub fn pick_best(&mut self, game: &Game, odds: &TargetOdds, roster: &Roster) -> bool {
        let is_gone = |unit: &Candidate| roster.members().get(unit.place).is_none_or(|now| now.number != unit.number);
        if self.leaders.iter().chain(&self.passer).any(is_gone) {
            self.forget();
        }
        let changed = self.rank_newcomers(game.crew.size, odds, roster) | self.picked_at.is_none();
        if changed {
            let passer = self.passer.map(|unit| unit.place);
            let others = self.leaders.iter().map(|unit| unit.place).filter(|&place| Some(place) != passer);
            self.members.clear();
            self.members.extend(passer.into_iter().chain(others).take(game.crew.size));
            self.add_up(game, roster);
        }
        self.picked_at = Some(roster.changes());
        changed
    }

    /// Returns whether any of them made it into the crew. Ties go to whoever joined first.
    fn rank_newcomers(&mut self, size: usize, odds: &TargetOdds, roster: &Roster) -> bool {
        let members = roster.members();
        let newcomers = members.iter().rev().take_while(|member| member.number > self.ranked_up_to).count();
        let mut changed = false;
        for (place, member) in members.iter().enumerate().skip(members.len() - newcomers) {
            let stats = roster.stats_of(place);
            let score = odds.scored.iter().map(|stat| stats[stat.index()]).sum();
            let candidate = Candidate { score, place, number: member.number };
            if self.passer.is_none_or(|best| score > best.score) && odds.passers.contains(&member.kind) {
                self.passer = Some(candidate);
                changed = true;
            }
            if self.leaders.len() < size || self.leaders.last().is_some_and(|last| score > last.score) {
                let rank = self.leaders.partition_point(|leader| leader.score >= score);
                self.leaders.truncate(size - 1);
                self.leaders.insert(rank, candidate);
                changed = true;
            }
            self.ranked_up_to = member.number;
        }
        changed
    }

    /// Floyd's method: every set of members is equally likely, at one draw a member.
    pub fn pick_random(&mut self, game: &Game, roster: &Roster, mut luck: Luck) -> bool {
        let units = roster.members().len();
        self.members.clear();
        for last in units.saturating_sub(game.crew.size)..units {
            let drawn = below(last as u64 + 1, luck.bits()) as usize;
            self.members.push(if self.members.contains(&drawn) { last } else { drawn });
        }
        self.add_up(game, roster);
        true
    }

    fn add_up(&mut self, game: &Game, roster: &Roster) {
        self.stats.clear();
        self.stats.resize(game.stats.len(), 0);
        for &place in &self.members {
            self.stats.iter_mut().zip(roster.stats_of(place)).for_each(|(sum, stat)| *sum += stat);
        }
        self.roll_terms = None;
    }

    /// The sum that is held against a hazard's threshold.
    #[inline]
    pub fn brings_against(&self, game: &Game, hazard: &Hazard, odds: &TargetOdds, roster: &Roster) -> u64 {
        let passes = |&place: &usize| game.units[roster.members()[place].kind].auto_pass.contains(&hazard.encounter);
        if !odds.passers.is_empty() && self.members.iter().any(passes) {
            return AUTO_PASS;
        }
        hazard.tests.iter().map(|stat| self.stats[stat.index()]).sum()
    }
}
