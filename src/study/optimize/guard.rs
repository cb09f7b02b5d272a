//! `--max-gain`: how far the best play of one kind of player is ahead of the written policies of that kind.

use super::confirm::Contrast;
use super::goal::Goal;
use super::losses::is_worth;
use super::settle::Answer;
use crate::model::PolicyId;
use crate::scenario::Tactics;
use crate::study::checks::Verdict;

/// A gain this little past the limit lies on it.
const ROUNDING: f64 = 1e-9;

/// The best play that was found for one kind of player, even if it was not confirmed.
pub struct Lead {
    pub tactics: Tactics,
    /// The written policies of the kind that it has to beat, the starting one first.
    pub policies: Vec<PolicyId>,
    /// The others, which look good only by dropping out, and would hide any exploit.
    pub dropping_out: Vec<PolicyId>,
    /// The policy that it is least ahead of.
    pub nearest: (PolicyId, Contrast),
    goal: Goal,
}

impl Lead {
    /// `others` has the rest of the kind's policies beside the answer.
    pub(super) fn of(goal: Goal, start: PolicyId, answer: &Answer, others: &[(PolicyId, Contrast)]) -> Self {
        let first = answer.contrast;
        let drops_out = |(_, other): &(PolicyId, Contrast)| {
            let lost = other.lost[0] - first.lost[0];
            let gain = first.change.before.zip(other.change.before).map(|(start, own)| (own - start) / start.abs());
            other.loses_more[0] && lost > 0.0 && gain.is_some_and(|gain| !is_worth(goal.sign() * gain, lost))
        };
        let (dropping_out, rivals): (Vec<_>, Vec<_>) = others.iter().copied().partition(drops_out);
        let rank = |(_, it): (PolicyId, Contrast)| (it.fair_gain.unwrap_or(0.0), seeming_gain(goal, it));
        let nearer = |least, &next| if rank(next) < rank(least) { next } else { least };
        let (tactics, nearest) = match &answer.unconfirmed {
            Some(play) => (play.tactics.clone(), (start, play.contrast)),
            None => (answer.plan.tactics(), rivals.iter().fold((start, first), nearer)),
        };
        let policies = [start].into_iter().chain(rivals.iter().map(|it| it.0)).collect();
        Self { tactics, policies, dropping_out: dropping_out.iter().map(|it| it.0).collect(), nearest, goal }
    }

    /// `most` is the gain that is allowed, as a share.
    pub fn verdict(&self, most: f64) -> Verdict {
        let (contrast, is_past) = (self.nearest.1, |gain: f64| gain > most + ROUNDING);
        let seeming = seeming_gain(self.goal, contrast);
        let lost = if contrast.loses_more[1] { contrast.lost[1] - contrast.lost[0] } else { 0.0 };
        if contrast.fair_gain.is_some_and(is_past) {
            Verdict::Fail
        } else if is_past(seeming) && is_worth(seeming, lost) && !contrast.sure_gain.is_some_and(is_past) {
            Verdict::Unsure
        } else {
            Verdict::Pass
        }
    }
}

/// Without regard to luck or to lost players. It is endless over a policy that scores nothing.
fn seeming_gain(goal: Goal, contrast: Contrast) -> f64 {
    let scores =
        contrast.change.after.is_some_and(|after| contrast.change.before.is_none() || goal.sign() * after > 0.0);
    contrast.gain(goal).unwrap_or(if scores { f64::INFINITY } else { 0.0 })
}
