//! What is said of a check.

use crate::model::PolicyId;
use crate::stats::Estimate;

/// From the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The check was not judged for this policy.
    Skipped,
    /// The interval lies inside the bounds.
    Pass,
    /// The interval still crosses a bound after the last playthrough allowed.
    Unsure,
    /// The interval lies outside the bounds, or the number does not exist.
    Fail,
}

impl Verdict {
    /// The word that reports use: `skipped`, `pass`, `unsure` or `fail`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Pass => "pass",
            Self::Unsure => "unsure",
            Self::Fail => "fail",
        }
    }

    pub(crate) fn overall(judgements: &[Judgement]) -> Option<Self> {
        judgements.iter().map(|judgement| judgement.verdict).max()
    }
}

/// One check's verdict on one policy.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// A place in the game's list of checks.
    pub check: usize,
    pub policy: PolicyId,
    pub verdict: Verdict,
    pub estimate: Estimate,
    pub playthroughs: u64,
    pub reason: String,
    /// Whether it is unsure for want of a rare outcome, and not only for lying near a bound.
    pub awaits_rare_luck: bool,
}
