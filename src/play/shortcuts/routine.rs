//! Steps 4 to 7 in one go, at a target where they hold no effect, and no formula that reads more than the crew.
//!
//! It makes the very draws that the rules would with dealt loot. It tells an observer of nothing but the hauls, and the
//! dice of how the luck went only when the playthrough ends.

use super::deal::{Deck, Entry, FEW_ENTRIES};
use super::gauntlet::{Gauntlet, Hazards};
use crate::model::*;
use crate::play::State;
use crate::play::state::{Overfull, Shelf};
use crate::sample::{FixedChance, Luck, Range};
use crate::stats::Histogram;

pub struct Routine {
    play: fn(&Self, &mut State, &mut Notes, &mut [Histogram]) -> Overfull,
    rolls: Range,
    stream: StreamId,
    gauntlet: Option<Gauntlet>,
    deck: Deck,
    /// The last one fills the places that are left over.
    entries: [Entry; FEW_ENTRIES],
    pub(super) shelf: Shelf,
    first_loot: LootId,
    recruit: Option<(FixedChance, StreamId, Coin)>,
}

/// What the crew for one target comes to, and how the luck has gone there in this playthrough.
#[derive(Clone, Default)]
pub struct Notes {
    roll_terms: RollTerms,
    hazards: Hazards,
    rolls: [u64; FEW_ENTRIES],
    raids: u64,
    pub(super) recruits: u64,
}

impl Notes {
    pub(super) fn are_blank(&self) -> bool {
        self.raids == 0
    }
}

impl Routine {
    pub(super) fn of(game: &Game, id: TargetId) -> Option<Self> {
        let target = &game.targets[id];
        let is_of_the_crew =
            |part: &Part| matches!(*part, Part::Slot(slot) if game.layout.quantity(slot).is_of_the_crew());
        if !game.crew.roll_formulas().flat_map(|rule| &rule.parts).all(is_of_the_crew) {
            return None;
        }
        let by_length: [_; FEW_ENTRIES] = [
            Self::play_with::<1>,
            Self::play_with::<2>,
            Self::play_with::<3>,
            Self::play_with::<4>,
            Self::play_with::<5>,
            Self::play_with::<6>,
            Self::play_with::<7>,
            Self::play_with::<8>,
        ];
        let last = target.loot.len().checked_sub(1).filter(|&last| last < FEW_ENTRIES)?;
        let account = |loot: &Loot| if let Prize::Resource(account, _) = loot.prize { Some(account) } else { None };
        let accounts: Vec<Account> = game.loot_table(target).iter().map(account).collect::<Option<_>>()?;
        let (deck, Chance { share, stream, coin }) = (Deck::of(game, id)?, &target.recruit);
        Some(Self {
            play: by_length[last],
            rolls: target.loot_rolls.fixed()?,
            stream: target.stream,
            gauntlet: if target.encounters.is_empty() { None } else { Some(Gauntlet::of(game, id)?) },
            entries: std::array::from_fn(|place| deck.entries()[place.min(last)].clone()),
            shelf: Shelf::of(&accounts)?,
            first_loot: target.loot[0],
            deck,
            recruit: if game.units.is_empty() { None } else { Some((FixedChance::of(share.fixed()?), *stream, *coin)) },
        })
    }

    /// Takes note of a crew. Returns false if it may get so many rolls that the rules have to play.
    pub(super) fn brief(&self, notes: &mut Notes, roll_terms: RollTerms, brings: &[u64]) -> bool {
        notes.roll_terms = roll_terms;
        self.gauntlet.iter().for_each(|gauntlet| gauntlet.brief(&mut notes.hazards, brings));
        roll_terms.rolls(self.rolls.max()) <= limits::PER_RAID
    }

    /// Steps 4 to 6, but for wasting what does not fit.
    #[inline(always)]
    pub(super) fn play(&self, state: &mut State, notes: &mut Notes, hauls: &mut [Histogram]) -> Overfull {
        (self.play)(self, state, notes, hauls)
    }

    /// There is one for each length of loot table, so that its loops are written out.
    fn play_with<const N: usize>(&self, state: &mut State, notes: &mut Notes, hauls: &mut [Histogram]) -> Overfull {
        let dice = state.dice();
        let bits = dice.bits(self.stream);
        let (mut rolls_left, mut luck) = (notes.roll_terms.rolls(self.rolls.draw(bits)), Luck::from(bits));
        if let Some(gauntlet) = &self.gauntlet {
            rolls_left = gauntlet.run(rolls_left, bits.rotate_left(32), &mut notes.hazards);
        }
        let mut units = [0; N];
        notes.raids += 1;
        each_place::<N>(
            #[inline(always)]
            |place| {
                let (entry, bits) = (&self.entries[place], luck.bits());
                let rolls = if place + 1 == N { rolls_left } else { entry.rolls(rolls_left, bits) };
                units[place] = entry.units(rolls, bits);
                rolls_left -= rolls;
                notes.rolls[place] += rolls;
            },
        );
        let overfull = state.books().fill(&self.shelf, units.map(|units| units as i64 as f64));
        if let Some(hauls) = hauls.get_mut(self.first_loot.index()..self.first_loot.index() + N) {
            hauls.iter_mut().zip(units).for_each(|(haul, units)| haul.add(units));
        }
        overfull
    }

    #[inline(always)]
    pub(super) fn finds_a_recruit(&self, dice: &Dice) -> bool {
        self.recruit.is_some_and(|(odds, stream, _)| odds.come_up(dice.bits(stream)))
    }

    pub(super) fn hand_in(&self, notes: &mut Notes, dice: &Dice) {
        let rolls = std::mem::take(&mut notes.rolls);
        let [raids, recruits] = [&mut notes.raids, &mut notes.recruits].map(std::mem::take);
        self.deck.note(&rolls[..self.deck.entries().len()], dice);
        self.gauntlet.iter().for_each(|gauntlet| gauntlet.hand_in(&mut notes.hazards, dice));
        if let Some((odds, _, coin)) = self.recruit {
            dice.note_sides(coin, [raids - recruits, recruits], odds.can_go_either_way());
        }
    }
}

/// A loop that is written out, which the compiler will not do for so long a body.
#[inline(always)]
fn each_place<const N: usize>(mut body: impl FnMut(usize)) {
    macro_rules! places {
        ($($place:literal)*) => { $(if $place < N { body($place) })* };
    }
    const { assert!(N <= 8, "list more places") };
    places!(0 1 2 3 4 5 6 7);
}
