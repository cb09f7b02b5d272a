//! Replays one playthrough, and records each raid.

use crate::model::*;
use crate::play::{Choice, Fault, Meeting, Member, Observer, Odds, Player, Purchase, Rolls, Roster, State};

/// A unit, with its stats.
#[derive(Clone, Debug)]
pub struct Joined(pub Member, pub Vec<u64>);

#[derive(Clone, Debug)]
pub struct UpkeepDue {
    pub owed: Amounts,
    pub paid: Amounts,
    pub deserter: Option<Member>,
}

/// What happened in one raid. Raid 0 has no target, and holds the starters and what is reached from the start.
#[derive(Clone, Debug, Default)]
pub struct Raid {
    pub target: Option<(TargetId, Choice)>,
    pub crew: Vec<Member>,
    pub rolls: Option<Rolls>,
    pub meetings: Vec<Meeting>,
    /// Before caps.
    pub loot: Amounts,
    pub wasted: Amounts,
    pub joined: Vec<Joined>,
    pub filled_the_roster: bool,
    pub upkeeps: Vec<UpkeepDue>,
    pub purchases: Vec<Purchase>,
    pub reached: Vec<MilestoneId>,
}

/// Hands each raid to `sink`, with the state after it, so that a long playthrough needs no more memory.
pub fn trace(odds: &Odds, policy: PolicyId, index: u64, sink: impl FnMut(&Raid, &State)) -> Result<State, Fault> {
    let mut recorder = Recorder { game: odds.game, raid: Raid::default(), sink };
    Player::new(odds, policy).play(odds.game.run.seed, index, &mut recorder).cloned()
}

struct Recorder<'a, F> {
    game: &'a Game,
    raid: Raid,
    sink: F,
}

fn joined(roster: &Roster, place: usize) -> Joined {
    Joined(roster.members()[place], roster.stats_of(place).to_vec())
}

impl<F: FnMut(&Raid, &State)> Observer for Recorder<'_, F> {
    fn started(&mut self, state: &State, roster: &Roster) {
        self.raid.joined = (0..roster.members().len()).map(|place| joined(roster, place)).collect();
        self.raid.reached = state.reached.indices().filter(|&id| state.reached[id].is_some()).collect();
        self.raid_ended(state);
    }

    fn target_chosen(&mut self, target: TargetId, choice: Choice) {
        self.raid.target = Some((target, choice));
    }

    fn crew_chosen(&mut self, roster: &Roster, members: &[usize]) {
        self.raid.crew = members.iter().map(|&place| roster.members()[place]).collect();
    }

    fn rolls_drawn(&mut self, rolls: Rolls) {
        self.raid.rolls = Some(rolls);
    }

    fn met(&mut self, meeting: Meeting) {
        self.raid.meetings.push(meeting);
    }

    fn looted(&mut self, target: TargetId, units: impl Iterator<Item = u64>) {
        let hauls = self.game.loot_of(target).zip(units).filter(|&(_, units)| units > 0);
        self.raid.loot = hauls.map(|((_, loot), units)| (loot.resource, units as i64)).collect();
    }

    fn wasted(&mut self, resource: ResourceId, units: i64) {
        self.raid.wasted.push((resource, units));
    }

    fn recruited(&mut self, roster: &Roster) {
        self.raid.joined.push(joined(roster, roster.members().len() - 1));
        self.raid.filled_the_roster = !roster.has_room();
    }

    fn upkeep_due(&mut self, state: &State) {
        let per_unit = self.game.upkeep.iter().flat_map(|upkeep| &upkeep.per_unit);
        let owed: Amounts =
            per_unit.map(|&(resource, each)| (resource, each.saturating_mul(state[Slot::ROSTER]))).collect();
        let paid =
            owed.iter().map(|&(resource, amount)| (resource, amount.min(state[Slot::stock(resource)]))).collect();
        self.raid.upkeeps.push(UpkeepDue { owed, paid, deserter: None });
    }

    fn deserted(&mut self, member: Member) {
        if let Some(upkeep) = self.raid.upkeeps.last_mut() {
            upkeep.deserter = Some(member);
        }
    }

    fn bought(&mut self, purchase: Purchase) {
        self.raid.purchases.push(purchase);
    }

    fn reached(&mut self, milestone: MilestoneId) {
        self.raid.reached.push(milestone);
    }

    fn raid_ended(&mut self, state: &State) {
        (self.sink)(&std::mem::take(&mut self.raid), state);
    }
}
