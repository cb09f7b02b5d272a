//! Step 7, and every other way in which the roster changes.

use super::*;
use crate::model::*;
use crate::sample::{Stream, below};

impl<'g, O: Observer<'g>> Player<'g, O> {
    /// Step 7.
    pub(super) fn recruit(&mut self, target: &'g Target) -> Played {
        if self.game.units.is_empty() || !self.happens(&target.recruit)? {
            return Ok(());
        }
        self.welcome_recruit()
    }

    #[inline(never)]
    pub(in crate::play) fn welcome_recruit(&mut self) -> Played {
        if !self.has_room()? {
            self.state.suffer(Mishap::TurnedAway);
            self.tell(Happening::TurnedAway);
        } else if let Some((kind, luck)) = self.draw_unit_type()? {
            self.join(kind, Arrival::Recruit, luck)?;
            self.state.add(Quantity::Recruits, 1.0);
        }
        Ok(())
    }

    fn has_room(&mut self) -> Played<bool> {
        Ok(self.state[Quantity::Roster] < self.value(&self.game.crew.max_roster)?)
    }

    /// With the luck for its stats.
    fn draw_unit_type(&mut self) -> Played<Option<(UnitId, Stream)>> {
        let CrewRules { recruit_weights, recruits, .. } = self.game.crew;
        let odds = self.odds_among(recruit_weights, |state, kind| state.is_open(state.game.units[kind].unlock))?;
        Ok(odds.map(|odds| {
            let mut luck = Stream::from(self.bits(recruits));
            (self.pick_from(recruit_weights, odds, luck.bits()).into(), luck)
        }))
    }

    pub(super) fn add_unit(&mut self, kind: UnitId) -> Played {
        if !self.has_room()? {
            return Ok(());
        }
        self.join(kind, Arrival::Added, self.bits(self.game.units[kind].stream).into())
    }

    #[inline(never)]
    pub(super) fn join(&mut self, kind: UnitId, arrival: Arrival, mut luck: Stream) -> Played {
        let unit = &self.game.units[kind];
        self.scratch.amounts.clear();
        for (id, range) in unit.stats.iter_enumerated() {
            let stat = self.draw_from(range, RangeOf::Stat(kind, id), luck.bits())?;
            self.scratch.amounts.push(stat as i64 as f64);
        }
        let member = self.state.roster.join(kind, self.scratch.amounts.iter().copied().map(as_count));
        self.state.add(Quantity::RosterOf(kind), 1.0);
        self.describe_roster();
        self.tell(Happening::Joined(member, arrival));
        self.reach(unit.first);
        Ok(())
    }

    /// Does nothing without a place in the roster.
    pub(super) fn lose(&mut self, place: Option<usize>, departure: Departure) {
        let Some(place) = place else { return };
        let member = self.state.roster.leave(place);
        self.state.add(Quantity::RosterOf(member.kind), -1.0);
        self.state.suffer(if departure == Departure::Deserted { Mishap::Deserter } else { Mishap::Removal });
        self.describe_roster();
        self.tell(Happening::Left(member, departure));
    }

    pub(super) fn newest_of(&self, kind: UnitId) -> Option<usize> {
        self.state.roster.members().iter().rposition(|member| member.kind == kind)
    }

    /// The place in the roster of a random one of the latest crew who is still in it.
    pub(super) fn any_of_the_crew(&self, stream: StreamId) -> Option<usize> {
        let mut places = self.state.crew().iter().filter_map(|&member| self.state.roster.place_of(member));
        places.nth(below(places.clone().count() as u64, self.bits(stream)) as usize)
    }

    pub(super) fn injure(&mut self, place: Option<usize>, raids: u64) {
        let Some(place) = place else { return };
        let member = self.state.roster.injure(place, raids);
        self.state.suffer(Mishap::Injury);
        self.describe_roster();
        self.tell(Happening::Injured(member));
    }

    pub(super) fn train(&mut self, stat: StatId, by: u64, up_to: u64) {
        // Of equal units `max_by_key` takes the last, so they are gone through from the newest.
        let pupil =
            self.state.roster.each_units(stat).rev().filter(|&(_, own)| own < up_to).max_by_key(|&(_, own)| own);
        let Some((place, from)) = pupil else { return };
        let to = up_to.min(from + by);
        self.state.roster.set_stat(place, stat, to);
        self.describe_roster();
        self.tell(Happening::Trained { unit: self.state.roster.members()[place], stat, from, to });
    }

    /// Brings up to date what expressions can read of the roster as a whole.
    pub(super) fn describe_roster(&mut self) {
        let (size, injured) = (self.state.roster.members().len(), self.state.roster.injured());
        self.state.set(Quantity::Roster, size as f64);
        self.state.set(Quantity::Ready, (size - injured) as f64);
        for &slot in &self.engine.extreme_slots {
            let values = |stat| self.state.roster.each_units(stat).map(|(_, value)| value);
            let quantity = self.game.layout.quantity(slot);
            let extreme = match quantity {
                Quantity::Highest(stat) => values(stat).max(),
                Quantity::Lowest(stat) => values(stat).min(),
                _ => None,
            };
            self.state.set(quantity, extreme.unwrap_or(0) as f64);
        }
    }
}
