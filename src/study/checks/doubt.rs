//! Why a check on a mean has to play on, whatever its interval says.

use crate::metrics::{Doubt, Results};
use crate::model::{Game, Metric, Stat};
use crate::stats::Confidence;
use crate::words::{counted, some_of, whole};

const MOST_NAMED: usize = 5;

/// Completes "since …". With `needs_a_bound`, the sample never varied, and is in doubt unless its steps are bounded.
pub fn doubt_about(game: &Game, metric: Metric, sides: &[&Results], needs_a_bound: bool) -> Option<String> {
    let Metric::Stat(series, Stat::Mean) = metric else { return None };
    sides.iter().find_map(|results| {
        let (n, tally) = (results.playthroughs(), results.tally());
        let whose = if sides.len() > 1 { format!(" of `{}`", game.policies[tally.policy].name) } else { String::new() };
        let played = counted(n, "playthrough") + &whose;
        match results.doubt_about(series) {
            Some(Doubt::RareBranches) => {
                let seen =
                    |branch| format!("{} ({})", game.describe(branch), whole(tally.branches[branch].playthroughs));
                let rare = some_of(results.hardly_seen_behind(game, series).into_iter().map(seen), MOST_NAMED, "and");
                Some(format!("too few of the {played} saw {rare}"))
            }
            Some(Doubt::Skewed) => Some(format!("the mean of {played} still hangs on a few values")),
            None => (needs_a_bound && results.room_for_the_unseen(series, true, n, Confidence::REPORTS).is_none())
                .then(|| format!("{played} do not show by how much it could vary")),
        }
    })
}
