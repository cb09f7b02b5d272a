//! Caches and samplers, each behind one question that a rule asks. `docs/speed.md` has what each is worth.
//!
//! What a thing needs, costs and does, a cache reads from its [description](crate::model::description). What has changed, it
//! reads from the state: the versions of the roster and the crews, and the list of milestones that were reached.

mod best_crews;
mod due_conditions;
mod due_lines;
mod encounter_sampler;
mod for_sale;
mod full_queues;
mod loot_sampler;
mod offers;
mod plain_play;
mod plain_raid;
mod tables;

use std::sync::OnceLock;

use index_vec::{IndexVec, index_vec};

use self::best_crews::BestCrews;
use self::due_conditions::{Conditions, DueConditions};
use self::due_lines::{DueLines, SpendList};
use self::full_queues::SharedQueues;
use self::loot_sampler::LootSampler;
use self::offers::Offers;
use self::plain_raid::{PlainRaid, Visits};
use self::tables::Tables;
use super::awaited::Awaited;
use super::state::State;
use crate::model::*;
use crate::sample::OddsTable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    DealtLoot,
    FixedOdds,
    PlainRaids,
    KeptCrews,
    KeptValues,
    KeptTotals,
    SortedOffers,
    FullQueues,
    SleepingLines,
    SleepingConditions,
}

impl Shortcut {
    pub const ALL: [(&str, Self); 10] = [
        ("dealt loot", Self::DealtLoot),
        ("fixed odds", Self::FixedOdds),
        ("plain raids", Self::PlainRaids),
        ("kept crews", Self::KeptCrews),
        ("kept values", Self::KeptValues),
        ("kept totals", Self::KeptTotals),
        ("sorted offers", Self::SortedOffers),
        ("full queues", Self::FullQueues),
        ("sleeping lines", Self::SleepingLines),
        ("sleeping conditions", Self::SleepingConditions),
    ];
}

/// What the shortcuts know before play, which all players share.
pub(super) struct Shortcuts<'g> {
    game: &'g Game,
    switched_off: Vec<Shortcut>,
    tables: Tables,
    conditions: Conditions<'g>,
    /// These are made when they are first needed, so that idle targets and policies cost nothing.
    loot_samplers: IndexVec<TargetId, OnceLock<Option<LootSampler>>>,
    plain_raids: IndexVec<TargetId, OnceLock<Option<PlainRaid>>>,
    spend_lists: IndexVec<PolicyId, OnceLock<(SpendList, SharedQueues)>>,
}

impl<'g> Shortcuts<'g> {
    pub fn new(game: &'g Game, awaited: &[Awaited<'g>], switched_off: &[Shortcut]) -> Self {
        let is_on = |shortcut| !switched_off.contains(&shortcut);
        Self {
            game,
            switched_off: switched_off.into(),
            tables: if is_on(Shortcut::FixedOdds) { Tables::of(game) } else { Tables::default() },
            conditions: Conditions::of(game, awaited, is_on(Shortcut::SleepingConditions)),
            loot_samplers: game.targets.iter().map(|_| OnceLock::new()).collect(),
            plain_raids: game.targets.iter().map(|_| OnceLock::new()).collect(),
            spend_lists: game.policies.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    fn is_on(&self, shortcut: Shortcut) -> bool {
        !self.switched_off.contains(&shortcut)
    }

    #[inline]
    pub fn table(&self, weights: WeightsId, dice: &Dice) -> Option<&OddsTable> {
        self.tables.ready_to_draw(weights, dice)
    }

    /// `None` where the rolls have to be made one by one.
    #[inline]
    pub fn loot_sampler(&self, target: TargetId, rolls: u64) -> Option<&LootSampler> {
        let make = || LootSampler::of(self.game, target).filter(|_| self.is_on(Shortcut::DealtLoot));
        self.loot_samplers[target].get_or_init(make).as_ref().filter(|sampler| sampler.pays_for(rolls))
    }

    fn plain_raid(&self, target: TargetId) -> Option<&PlainRaid> {
        let is_on = self.is_on(Shortcut::PlainRaids) && self.is_on(Shortcut::DealtLoot);
        self.plain_raids[target].get_or_init(|| is_on.then(|| PlainRaid::of(self.game, target)).flatten()).as_ref()
    }
}

/// What the shortcuts remember for one player.
pub(super) struct Caches<'g> {
    shortcuts: &'g Shortcuts<'g>,
    pub best_crews: BestCrews,
    pub due_conditions: DueConditions<'g>,
    pub due_lines: DueLines<'g>,
    pub offers: Offers<'g>,
    shared_queues: Option<&'g SharedQueues>,
    plain_raids: IndexVec<TargetId, Visits<'g>>,
}

impl<'g> Caches<'g> {
    pub fn new(shortcuts: &'g Shortcuts<'g>) -> Self {
        let game = shortcuts.game;
        Self {
            shortcuts,
            best_crews: BestCrews::new(game, shortcuts.is_on(Shortcut::KeptCrews)),
            due_conditions: DueConditions::new(game, &shortcuts.conditions),
            due_lines: DueLines::default(),
            offers: Offers::new(shortcuts.is_on(Shortcut::SortedOffers)),
            shared_queues: None,
            plain_raids: index_vec![Visits::default(); game.targets.len()],
        }
    }

    /// For a playthrough of this policy, which is no mix.
    pub fn start(&mut self, policy: PolicyId) {
        let Shortcuts { game, spend_lists, .. } = self.shortcuts;
        let lines = game.policies[policy].strategy().map_or(&[][..], |strategy| &strategy.spend);
        let (list, queues) = spend_lists[policy].get_or_init(|| {
            let list = SpendList::of(game, lines, self.shortcuts.is_on(Shortcut::SleepingLines));
            let queues = SharedQueues::of(&list.for_sale);
            (list, queues)
        });
        self.shared_queues = Some(queues).filter(|_| self.shortcuts.is_on(Shortcut::FullQueues));
        self.due_lines.start(list);
        self.due_conditions.start();
        self.offers.start(&list.for_sale);
    }

    /// False only if none of the purchases of the `spend` line at this place is.
    pub fn may_be_on_offer(&self, line: usize, state: &State) -> bool {
        !self.shared_queues.is_some_and(|queues| queues.is_full(line, state))
    }
}
