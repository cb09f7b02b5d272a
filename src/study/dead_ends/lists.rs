//! Lists that are counted from 0.

use std::collections::BTreeMap;

use super::Inspector;
use crate::model::*;
use crate::play::{Engine, Player, Unobserved};
use crate::scenario::{Diagnostic, Warning};
use crate::words::readable;

/// A count from 0 shows at the start, so a few short playthroughs find it.
const MOST_POLICIES: usize = 16;
const PLAYTHROUGHS: u64 = 4;
const MOST_RAIDS: u64 = 250;

impl Inspector<'_> {
    /// Whether a formula is ever read while its count is 0 hangs on the whole order of play, so this plays to see.
    pub(super) fn items_before_the_first(&self) -> Vec<Diagnostic> {
        let game = self.game;
        let fixed = game
            .list_reads
            .iter()
            .filter_map(|(key, place)| Some((key.clone(), place.filter(|&it| is_before_a_list(it))?)));
        let mut early: BTreeMap<String, f64> = fixed.collect();
        if game.list_reads.iter().any(|(_, place)| place.is_none()) {
            let (engine, mut rig) = (Engine::for_rigged_dice(game).stopping_after(MOST_RAIDS), Rig::default());
            let policies = game.policies.iter_enumerated().filter(|(_, policy)| policy.strategy().is_some());
            for (policy, _) in policies.take(MOST_POLICIES) {
                let mut player = Player::new(&engine, policy, Unobserved);
                for index in 0..PLAYTHROUGHS {
                    rig.load(&[], None);
                    // What came before a fault still happened, and the run reports the fault.
                    _ = player.play_rigged(0, index, &mut rig);
                    early.append(&mut rig.log.before_lists);
                }
            }
        }
        let warning = |(key, place): (String, f64)| {
            let message = format!(
                "`{key}` asks a list for item {}, but the first is item 1, so it gets that one",
                readable(round_down(place))
            );
            let help = "for a count that starts at 0, add 1, as in `prices[count.lamp + 1]`";
            self.warn(Warning::BeforeTheList, &key, message).help(help)
        };
        early.into_iter().map(warning).collect()
    }
}
