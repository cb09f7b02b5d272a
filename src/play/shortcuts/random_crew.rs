//! Step 3 of an errand with a random crew: adds up what each member would bring alone, which is kept.

use super::gauntlet::MOST_KINDS;
use super::kept_terms::Keys;
use super::routine::Routine;
use crate::model::*;
use crate::play::rules::draw_places;
use crate::play::{Observer, Player};

/// For one target.
#[derive(Clone, Default)]
pub struct Muster {
    /// By place in the roster.
    shares: Vec<Share>,
    drawn: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Share {
    /// The roster's version when it was worked out.
    as_of: u64,
    brings: [u64; MOST_KINDS],
    keys: Keys,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Returns false, with the luck unspent, if the rules have to take it.
    #[inline(never)]
    pub(super) fn brief_a_random_crew(&mut self, id: TargetId, routine: &Routine) -> bool {
        let (game, state, site) = (self.game, &mut self.state, &mut self.sites[id]);
        let Some(size) = game.crew.size.fixed().map(as_count) else { return false };
        let (target, Muster { shares, drawn }) = (&game.targets[id], &mut site.muster);
        draw_places(drawn, &state.roster, size as usize, state.dice().peek(game.crew.random_crews).into());
        if shares.len() < state.roster.members().len() {
            shares.resize(state.roster.members().len(), Share::default());
        }
        let (mut brings, mut keys) = ([0_u64; MOST_KINDS], Keys::default());
        let brings = &mut brings[..target.encounters.len()];
        for &place in &*drawn {
            let share = &mut shares[place];
            if state.roster.newcomers_since(share.as_of).is_none() {
                let alone = &mut state.crews[id];
                alone.send_alone(place, game, target, &state.roster);
                let Some(keys) = self.kept_terms.keys_of(&alone.readings, size) else { return false };
                share.brings[..brings.len()].copy_from_slice(&alone.brings);
                (share.as_of, share.keys) = (state.roster.version(), keys);
            }
            // An auto-pass is the largest number, and so stays one.
            brings.iter_mut().zip(share.brings).for_each(|(all, own)| *all = all.saturating_add(own));
            keys = keys.and(share.keys);
        }
        let is_briefed = self.kept_terms.get(keys).is_some_and(|terms| routine.brief(&mut site.notes, terms, brings));
        if is_briefed {
            state.dice().bits(game.crew.random_crews);
        }
        is_briefed
    }
}
