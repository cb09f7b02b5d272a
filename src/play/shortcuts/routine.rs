//! Steps 4 to 7 in one go, at a target where they hold no effect, and no formula that reads more than the crew.
//!
//! It makes the very draws that the rules would with dealt loot. It tells an observer of nothing but the hauls, and the
//! dice of how the luck went only when the playthrough ends.

use super::Plan;
use super::deal::{Deck, FEW_ENTRIES};
use super::gauntlet::{Gauntlet, Met};
use crate::model::*;
use crate::play::broken::Played;
use crate::play::{Observer, Player, State};
use crate::sample::{Luck, Range, fraction};
use crate::stats::Histogram;

pub struct Routine {
    id: TargetId,
    rolls: Range,
    gauntlet: Option<Gauntlet>,
    deck: Deck,
    accounts: [Account; FEW_ENTRIES],
    recruit_chance: Option<f64>,
}

/// How the luck has gone at one target, in this playthrough.
#[derive(Clone, Default)]
pub struct Notes {
    rolls: [u64; FEW_ENTRIES],
    met: Met,
    /// The raids without a recruit, and with one.
    recruits: [u64; 2],
}

/// What is left for the ledger and the rules to do.
struct Sequel {
    is_over_a_cap: bool,
    has_a_recruit: bool,
}

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// The crew is picked. Returns false, having done nothing, if the rules have to play this raid.
    #[inline(always)]
    pub(in crate::play) fn follow_routine(&mut self, plan: &Plan, target: &Target) -> Played<bool> {
        let Some(routine) = plan.routine.as_ref().filter(|_| O::ONLY_COUNTS) else { return Ok(false) };
        if self.state.crews[routine.id].kept.roll_terms.is_none() {
            let terms = self.roll_terms()?;
            if terms.rolls(routine.rolls.max()) > limits::PER_RAID {
                return Ok(false);
            }
            self.state.crews[routine.id].kept.roll_terms = Some(terms);
        }
        let hauls = self.observer.hauls(target.loot[0]);
        let sequel = routine.play(target, &mut self.state, &mut self.notes[routine.id], hauls);
        if sequel.is_over_a_cap {
            routine.accounts[..target.loot.len()].iter().try_for_each(|&account| self.gain(account, 0.0))?;
        }
        if sequel.has_a_recruit {
            self.welcome_recruit()?;
        }
        Ok(true)
    }

    /// Also after a fault, so that the next playthrough starts without any.
    pub(in crate::play) fn hand_in_notes(&mut self) {
        let (game, dice) = (self.game, self.state.dice());
        for (id, notes) in self.notes.iter_mut_enumerated().filter(|(_, notes)| notes.recruits != [0, 0]) {
            if let Some(routine) = &self.engine.shortcuts.plan(game, id).routine {
                routine.hand_in(std::mem::take(notes), &game.targets[id], dice);
            }
        }
    }
}

impl Routine {
    pub(super) fn of(game: &Game, id: TargetId) -> Option<Self> {
        let target = &game.targets[id];
        let roll_terms = game.crew.max_rolls.iter().chain([&game.crew.extra_rolls]).filter_map(Value::rule);
        let is_of_the_crew = |part: &Part| matches!(*part, Part::Slot(slot) if matches!(game.layout.quantity(slot), Quantity::CrewStat(_) | Quantity::CrewOf(_)));
        if target.loot.len() > FEW_ENTRIES || !roll_terms.flat_map(|rule| &rule.parts).all(is_of_the_crew) {
            return None;
        }
        let account = |loot: &Loot| if let Prize::Resource(account, _) = loot.prize { Some(account) } else { None };
        let accounts: Vec<Account> = game.loot_table(target).iter().map(account).collect::<Option<_>>()?;
        let last = *accounts.last()?;
        Some(Self {
            id,
            rolls: target.loot_rolls.fixed()?,
            gauntlet: if target.encounters.is_empty() { None } else { Some(Gauntlet::of(game, id)?) },
            deck: Deck::of(game, id)?,
            accounts: std::array::from_fn(|place| *accounts.get(place).unwrap_or(&last)),
            recruit_chance: if game.units.is_empty() { None } else { Some(target.recruit.share.fixed()?) },
        })
    }

    /// It calls nothing that could change the state, so the compiler can keep that state's lists in registers.
    #[inline(never)]
    fn play(&self, target: &Target, state: &mut State, notes: &mut Notes, hauls: &mut [Histogram]) -> Sequel {
        let (crew, dice) = (&state.crews[self.id], state.dice());
        let has_a_recruit = self.recruit_chance.is_some_and(|it| fraction(dice.bits(target.recruit.stream)) < it);
        notes.recruits[usize::from(has_a_recruit)] += 1;
        let mut luck = Luck::from(dice.bits(target.loot_stream));
        let mut rolls_left = crew.kept.roll_terms.unwrap_or_default().rolls(self.rolls.draw(luck.bits()));
        if let Some(gauntlet) = &self.gauntlet {
            rolls_left = gauntlet.run(rolls_left, dice.bits(target.encounter_stream), &crew.brings, &mut notes.met);
        }
        let (mut books, mut is_over_a_cap) = (state.books(), false);
        for (place, entry) in self.deck.entries().iter().take(FEW_ENTRIES).enumerate() {
            let (rolls, units) = entry.deal(rolls_left, luck.bits());
            rolls_left -= rolls;
            notes.rolls[place] += rolls;
            if !books.enter(self.accounts[place], units as i64 as f64, units as i64 as f64) {
                std::hint::cold_path();
                is_over_a_cap = true;
            }
            if let Some(haul) = hauls.get_mut(place) {
                haul.add(units);
            }
        }
        Sequel { is_over_a_cap, has_a_recruit }
    }

    fn hand_in(&self, notes: Notes, target: &Target, dice: &Dice) {
        self.deck.note(&notes.rolls[..target.loot.len()], dice);
        self.gauntlet.iter().for_each(|gauntlet| gauntlet.note(&notes.met, dice));
        if let Some(chance) = self.recruit_chance {
            for (happened, times) in [false, true].into_iter().zip(notes.recruits) {
                dice.note_times(target.recruit.coin.side(happened), times, chance > 0.0 && chance < 1.0);
            }
        }
    }
}
