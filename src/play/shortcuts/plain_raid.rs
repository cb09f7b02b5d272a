//! Steps 4 to 7 in one go, at a target where they hold no effect, and no formula that reads more than the crew.
//!
//! It makes the very draws that the rules would with dealt loot. It tells an observer of nothing but the hauls, and the
//! dice of how the luck went only when the playthrough ends.

use super::encounter_sampler::{EncounterOdds, EncounterSampler};
use super::loot_sampler::{Entry, FEW_ENTRIES, LootSampler};
use crate::model::description::*;
use crate::model::*;
use crate::play::State;
use crate::play::state::{LootAccounts, Overfull};
use crate::sample::{FixedChance, Range, Stream};
use crate::stats::Histogram;

pub enum PlainRaid {
    /// Nothing happens in those steps.
    Empty,
    Looting(Box<Looting>),
}

/// What one player remembers of a target.
#[derive(Clone, Default)]
pub struct Visits<'g> {
    /// Of the crew that went last. It is never 0 in play.
    pub(super) crew_version: u64,
    /// `None` where the rules have to play that crew's raids.
    pub(super) raid: Option<&'g PlainRaid>,
    pub(super) notes: Notes,
}

impl PlainRaid {
    pub(super) fn of(game: &Game, id: TargetId) -> Option<Self> {
        if !describe(game, Thing::Target(id))?.stages.iter().all(|stage| is_plain(game, stage)) {
            return None;
        }
        let (target, CrewRules { extra_rolls, max_rolls, .. }) = (&game.targets[id], &game.crew);
        let has_plain_rolls =
            target.loot_rolls.fixed().is_some() && extra_rolls.fixed() == Some(0.0) && max_rolls.is_none();
        let is_empty =
            game.units.is_empty() && has_plain_rolls && target.loot.is_empty() && target.encounters.is_empty();
        if is_empty { Some(Self::Empty) } else { Looting::of(game, id).map(Box::new).map(Self::Looting) }
    }
}

/// Only the encounters and the loot are in question, since the rules play the cost, the recruit's welcome and `then`.
fn is_plain(game: &Game, stage: &Stage) -> bool {
    let is_of_the_crew = |part: &Part| part.slot().is_some_and(|slot| game.layout.quantity(slot).is_of_the_crew());
    let can_be_read_ahead = |input: Input| {
        !matches!(input, Input::Chance(_) | Input::Condition(_) | Input::Luck)
            && input.values().iter().filter_map(Value::rule).flat_map(|rule| &rule.parts).all(is_of_the_crew)
    };
    let only_gives_loot = |act: &Act| match act.does {
        Does::Change(Changed::Stock { .. }, Assignment::Add) => true,
        Does::Run(thing @ Thing::Encounter(_)) => describe(game, thing).is_some_and(|it| it.acts().next().is_none()),
        _ => false,
    };
    let mut inputs = stage.inputs.iter().copied().chain(stage.acts.iter().flat_map(Act::inputs));
    !matches!(stage.role, Role::Encounters | Role::Loot(_))
        || inputs.all(can_be_read_ahead) && stage.acts.iter().all(only_gives_loot)
}

pub struct Looting {
    pub(super) play: fn(&Self, &mut State, &mut Notes, &mut [Histogram]) -> Overfull,
    pub(super) rolls: Range,
    stream: StreamId,
    pub(super) encounters: Option<EncounterSampler>,
    loot: LootSampler,
    /// The last one fills the places that are left over.
    entries: [Entry; FEW_ENTRIES],
    pub(super) accounts: LootAccounts,
    first_loot: LootId,
    pub(super) recruit: Option<(FixedChance, StreamId, Coin)>,
}

/// What the crew for one target comes to, and how the luck has gone there in this playthrough.
#[derive(Clone, Default)]
pub(super) struct Notes {
    pub(super) roll_terms: RollTerms,
    pub(super) odds: EncounterOdds,
    rolls: [u64; FEW_ENTRIES],
    pub(super) raids: u64,
    pub(super) recruits: u64,
}

impl Looting {
    fn of(game: &Game, id: TargetId) -> Option<Self> {
        let target = &game.targets[id];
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
        let (loot, Chance { share, stream, coin }) = (LootSampler::of(game, id)?, &target.recruit);
        Some(Self {
            play: by_length[last],
            rolls: target.loot_rolls.fixed()?,
            stream: target.stream,
            encounters: if target.encounters.is_empty() { None } else { Some(EncounterSampler::of(game, id)?) },
            entries: std::array::from_fn(|place| loot.entries()[place.min(last)].clone()),
            accounts: LootAccounts::of(&accounts)?,
            first_loot: target.loot[0],
            loot,
            recruit: if game.units.is_empty() { None } else { Some((FixedChance::of(share.fixed()?), *stream, *coin)) },
        })
    }

    /// Steps 4 to 6, but for wasting what does not fit. There is one for each length of loot table, so that its loops are written out.
    fn play_with<const N: usize>(&self, state: &mut State, notes: &mut Notes, hauls: &mut [Histogram]) -> Overfull {
        let dice = state.dice();
        let bits = dice.bits(self.stream);
        let (mut rolls_left, mut luck) = (notes.roll_terms.rolls(self.rolls.draw(bits)), Stream::from(bits));
        if let Some(encounters) = &self.encounters {
            rolls_left = encounters.run(rolls_left, bits.rotate_left(32), &mut notes.odds);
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
        let overfull = state.fill(&self.accounts, units.map(|units| units as i64 as f64));
        if let Some(hauls) = hauls.get_mut(self.first_loot.index()..self.first_loot.index() + N) {
            hauls.iter_mut().zip(units).for_each(|(haul, units)| haul.add(units));
        }
        overfull
    }

    pub(super) fn hand_in(&self, notes: &mut Notes, dice: &Dice) {
        let rolls = std::mem::take(&mut notes.rolls);
        let [raids, recruits] = [&mut notes.raids, &mut notes.recruits].map(std::mem::take);
        self.loot.note(&rolls[..self.loot.entries().len()], dice);
        self.encounters.iter().for_each(|encounters| encounters.hand_in(&mut notes.odds, dice));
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
