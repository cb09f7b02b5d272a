//! A game, with what is worked out once and shared by all who play it.

use index_vec::IndexVec;

use super::awaited::Waiting;
use super::rates::Rates;
use super::shortcuts::{Shortcut, Shortcuts};
use super::state::{KeptValues, TermReaders};
use crate::model::*;

pub struct Engine<'g> {
    pub game: &'g Game,
    pub(super) shortcuts: Shortcuts<'g>,
    pub(super) kept_values: KeptValues,
    pub(super) term_readers: TermReaders,
    pub(super) rates: Option<Rates<'g>>,
    pub(super) max_raids: u64,
    pub(super) rolls_in_turn: IndexVec<TargetId, bool>,
    /// By [`Occasion`].
    pub(super) events_on: [Vec<EventId>; Occasion::ALL.len()],
    /// Those with a `by_day`, in the order of that.
    pub(super) measures_by_day: Vec<(u64, MeasureId)>,
    pub(super) waiting: Waiting<'g>,
    /// The slots about the crew, and the `highest` and `lowest` stats, that some expression reads.
    pub(super) crew_slots: Vec<Slot>,
    pub(super) extreme_slots: Vec<Slot>,
}

impl<'g> Engine<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self::without(game, &[])
    }

    /// A rig has to see every draw and every condition that could matter, and most shortcuts skip some.
    pub fn for_rigged_dice(game: &'g Game) -> Self {
        let skips = |shortcut: &Shortcut| {
            !matches!(
                shortcut,
                Shortcut::KeptCrews
                    | Shortcut::KeptTotals
                    | Shortcut::SortedOffers
                    | Shortcut::FullQueues
                    | Shortcut::SleepingLines
            )
        };
        Self::without(game, &Shortcut::ALL.map(|(_, shortcut)| shortcut).into_iter().filter(skips).collect::<Vec<_>>())
    }

    pub fn stopping_after(self, raids: u64) -> Self {
        Self { max_raids: self.max_raids.min(raids), ..self }
    }

    pub fn without(game: &'g Game, switched_off: &[Shortcut]) -> Self {
        let read = |is_wanted: fn(Quantity) -> bool| {
            game.layout.slots().filter(|&slot| game.is_read(slot) && is_wanted(game.layout.quantity(slot))).collect()
        };
        let on = |occasion: Occasion| {
            let is_on = |id: &EventId| matches!(game.events[*id].trigger, Some(Trigger::On(own)) if own == occasion);
            game.events.indices().filter(is_on).collect()
        };
        let waiting = Waiting::of(game);
        let by_day = game.measures.iter_enumerated().filter_map(|(id, measure)| Some((measure.by_day?, id)));
        Self {
            game,
            shortcuts: Shortcuts::new(game, &waiting.all, switched_off),
            kept_values: KeptValues::of(game, !switched_off.contains(&Shortcut::KeptValues)),
            term_readers: match switched_off.contains(&Shortcut::KeptTotals) {
                true => TermReaders::default(),
                false => TermReaders::of(game),
            },
            rates: Rates::of(game),
            max_raids: game.run.max_raids,
            rolls_in_turn: description::rolls_in_turn(game),
            events_on: Occasion::ALL.map(on),
            measures_by_day: Vec::from_iter(std::collections::BTreeSet::from_iter(by_day)),
            waiting,
            crew_slots: read(Quantity::is_of_the_crew),
            extreme_slots: read(|quantity| matches!(quantity, Quantity::Highest(_) | Quantity::Lowest(_))),
        }
    }
}
