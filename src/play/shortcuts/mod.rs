//! Ways to get the results of the rules with less work. Each says what it depends on, and declines where that may
//! change, so that the rule takes over. `docs/speed.md` has what each is worth.

mod alarms;
mod deal;
mod errand;
mod gate;
mod gauntlet;
mod idle_step;
mod kept_crew;
mod kept_terms;
mod kept_values;
mod random_crew;
mod routine;
mod site;
mod tables;
mod trade;
mod watch;

use std::sync::OnceLock;

use index_vec::IndexVec;

pub(super) use self::alarms::{Alarms, Awake};
use self::deal::Deck;
use self::errand::Errand;
pub(super) use self::gate::{Open, Route};
pub(super) use self::kept_crew::{Kept, Standing};
pub(super) use self::kept_terms::KeptTerms;
pub(super) use self::kept_values::{KeptValues, is_watched};
use self::routine::Routine;
pub(super) use self::site::Site;
use self::tables::Tables;
use self::trade::Trade;
pub(super) use self::watch::Watch;
use super::Observer;
use super::roster::Roster;
use crate::model::*;
use crate::sample::Table;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    DealtLoot,
    FixedOdds,
    PlainRaids,
    Errands,
    BareRaids,
    IdleSteps,
    KeptCrews,
    KeptValues,
    KeptRollTerms,
    PlainTrades,
    Gates,
    SleepingLines,
    SleepingConditions,
}

impl Shortcut {
    pub const ALL: [(&str, Self); 13] = [
        ("dealt loot", Self::DealtLoot),
        ("fixed odds", Self::FixedOdds),
        ("plain raids", Self::PlainRaids),
        ("errands", Self::Errands),
        ("bare raids", Self::BareRaids),
        ("idle steps", Self::IdleSteps),
        ("kept crews", Self::KeptCrews),
        ("kept values", Self::KeptValues),
        ("kept roll terms", Self::KeptRollTerms),
        ("plain trades", Self::PlainTrades),
        ("gates", Self::Gates),
        ("sleeping lines", Self::SleepingLines),
        ("sleeping conditions", Self::SleepingConditions),
    ];
}

pub(super) struct Shortcuts {
    switched_off: Vec<Shortcut>,
    /// Each is made at its target's first raid, so that idle targets cost nothing.
    plans: IndexVec<TargetId, OnceLock<Plan>>,
    tables: Tables,
    lines: IndexVec<PolicyId, Lines>,
    pub kept_values: KeptValues,
    keeps_crews: bool,
    keeps_terms: bool,
    runs_errands: bool,
    waits_for_upkeep: bool,
    pub sets_alarms: bool,
    lets_conditions_sleep: bool,
}

/// The shortcuts that one policy's `raid` and `spend` lines allow.
#[derive(Default)]
pub(super) struct Lines {
    pub route: Route,
    trades: Vec<Option<Trade>>,
    /// Whether two `spend` lines can buy the same thing, so that each changes what the other waits for.
    has_rivals: bool,
    pub wakers: IndexVec<MilestoneId, bool>,
}

impl Lines {
    #[inline(always)]
    fn trade<'g, O: Observer<'g>>(&self, place: usize) -> Option<&Trade> {
        self.trades[place].as_ref().filter(|_| O::ONLY_COUNTS)
    }
}

/// The shortcuts that one target allows.
pub(super) struct Plan {
    deck: Option<Deck>,
    routine: Option<Box<Routine>>,
    errand: Option<Errand>,
    /// Whether steps 3 to 7 can change nothing and cannot fail.
    is_bare: bool,
}

impl Plan {
    #[inline(always)]
    pub fn deck_for(&self, rolls: u64) -> Option<&Deck> {
        self.deck.as_ref().filter(|deck| deck.pays_for(rolls))
    }
}

impl Shortcuts {
    pub fn new(game: &Game, switched_off: &[Shortcut]) -> Self {
        let is_on = |shortcut| !switched_off.contains(&shortcut);
        let trade = |line: &Line<Action>| Trade::of(game, line).filter(|_| is_on(Shortcut::PlainTrades));
        let lines = |it: &Strategy| Lines {
            route: Route::of(game, it, is_on(Shortcut::Gates)),
            trades: it.spend.iter().map(trade).collect(),
            has_rivals: alarms::has_rivals(&it.spend),
            wakers: alarms::wakers_of(game, &it.spend),
        };
        Self {
            switched_off: switched_off.into(),
            plans: game.targets.iter().map(|_| OnceLock::new()).collect(),
            tables: if is_on(Shortcut::FixedOdds) { Tables::of(game) } else { Tables::default() },
            lines: game.policies.iter().map(|policy| policy.strategy().map(lines).unwrap_or_default()).collect(),
            kept_values: KeptValues::of(game, is_on(Shortcut::KeptValues)),
            runs_errands: is_on(Shortcut::Errands) && Errand::suits(game),
            waits_for_upkeep: is_on(Shortcut::IdleSteps) && idle_step::suits(game),
            keeps_crews: is_on(Shortcut::KeptCrews),
            keeps_terms: is_on(Shortcut::KeptRollTerms),
            sets_alarms: is_on(Shortcut::SleepingLines),
            lets_conditions_sleep: is_on(Shortcut::SleepingConditions),
        }
    }

    #[inline(always)]
    pub fn plan(&self, game: &Game, target: TargetId) -> &Plan {
        let is_on = |shortcut| !self.switched_off.contains(&shortcut);
        self.plans[target].get_or_init(|| Plan {
            deck: is_on(Shortcut::DealtLoot).then(|| Deck::of(game, target)).flatten(),
            routine: (is_on(Shortcut::PlainRaids) && is_on(Shortcut::DealtLoot))
                .then(|| Routine::of(game, target).map(Box::new))
                .flatten(),
            errand: Errand::of(&game.targets[target]).filter(|_| self.runs_errands),
            is_bare: is_on(Shortcut::BareRaids) && is_bare(game, &game.targets[target]),
        })
    }

    #[inline(always)]
    pub fn table(&self, weights: WeightsId, dice: &Dice) -> Option<&Table> {
        self.tables.ready_to_draw(weights, dice)
    }

    #[inline(always)]
    pub fn lines(&self, policy: PolicyId) -> &Lines {
        &self.lines[policy]
    }

    /// For a crew that was just picked.
    pub fn keep(&self, choice: CrewChoice, size: usize, roster: &Roster) -> Kept {
        if self.keeps_crews { Kept::new(choice, size, roster) } else { Kept::default() }
    }

    pub fn put_to_sleep(&self, watch: &mut Watch, game: &Game, frame: &Frame) {
        if self.lets_conditions_sleep {
            watch.sleep(game, frame);
        }
    }
}

fn is_bare(game: &Game, target: &Target) -> bool {
    let CrewRules { size, extra_rolls, max_rolls, .. } = &game.crew;
    let has_plain_rolls =
        target.loot_rolls.fixed().is_some() && extra_rolls.fixed() == Some(0.0) && max_rolls.is_none();
    game.units.is_empty()
        && size.fixed().is_some()
        && has_plain_rolls
        && target.loot.is_empty()
        && target.encounters.is_empty()
}
