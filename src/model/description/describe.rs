//! Describes each kind of thing. A new mechanic is taught to the analyses and the shortcuts here.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{Act, Cue, Description, Does, Input, Role, Size, Stage, Thing};
use crate::graph::reachable;
use crate::model::*;

/// Of everything in a game. They are about as large as it is.
pub struct Descriptions<'g> {
    pub game: &'g Game,
    all: Vec<Description<'g>>,
    places: FxHashMap<Thing, usize>,
}

impl<'g> Descriptions<'g> {
    pub fn of(game: &'g Game) -> Self {
        let all: Vec<_> = (game.targets.indices().map(Thing::Target))
            .chain(game.encounter_kinds.indices().map(Thing::Encounter))
            .chain(game.events.indices().map(Thing::Event))
            .chain(game.purchases.indices().map(Thing::Purchase))
            .chain(game.queues.indices().map(Thing::Queue))
            .chain(game.exchanges.indices().map(Thing::Exchange))
            .chain(game.stations.indices().map(Thing::Station))
            .chain([Thing::Grid, Thing::Crew, Thing::Recruit, Thing::Upkeep])
            .chain((0..game.incomes.len()).map(Thing::Income))
            .chain(game.milestones.indices().map(Thing::Milestone))
            .filter_map(|thing| describe(game, thing))
            .collect();
        Self { game, places: all.iter().enumerate().map(|(place, it)| (it.thing, place)).collect(), all }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Description<'g>> {
        self.all.iter()
    }

    /// These things, and all that they run in turn, whatever the odds and conditions.
    pub fn set_off_by(&self, first: impl IntoIterator<Item = Thing>) -> impl Iterator<Item = &Description<'g>> {
        reachable(first, |thing| self[thing].runs()).map(|thing| &self[thing])
    }
}

impl<'g> Index<Thing> for Descriptions<'g> {
    type Output = Description<'g>;

    fn index(&self, thing: Thing) -> &Description<'g> {
        &self.all[self.places[&thing]]
    }
}

/// `None` if the game has no such thing.
pub fn describe(game: &Game, thing: Thing) -> Option<Description<'_>> {
    Some(match thing {
        Thing::Target(id) => target(game, id),
        Thing::Encounter(id) => encounter(game, id),
        Thing::Event(id) => event(game, id),
        Thing::Purchase(id) => purchase(game, id),
        Thing::Queue(id) => queue(game, id),
        Thing::Exchange(id) => exchange(game, id),
        Thing::Station(id) => station(game, id),
        Thing::Grid => grid(game.grid.as_ref()?),
        Thing::Crew => crew(game),
        Thing::Recruit => game.targets.iter().any(|target| recruits(game, target)).then(|| recruit(game))?,
        Thing::Upkeep => upkeep(game, game.upkeep.as_ref()?),
        Thing::Income(place) => income(place, &game.incomes[place]),
        Thing::Milestone(id) => milestone(id, game.milestones[id].condition.as_ref()?),
    })
}

fn plain<'g>(thing: Thing, cue: Cue<'g>, stages: Vec<Stage<'g>>) -> Description<'g> {
    Description {
        thing,
        cue,
        unlock: None,
        requires: None,
        counter: None,
        chance: None,
        other_needs: Vec::new(),
        stages,
    }
}

fn doing<'g>(acts: impl IntoIterator<Item = Act<'g>>) -> Stage<'g> {
    Stage { acts: acts.into_iter().collect(), ..Stage::default() }
}

fn paying(cost: Cost, does: impl IntoIterator<Item = Does>) -> Stage<'static> {
    Stage { cost, ..doing(does.into_iter().map(Act::once)) }
}

fn effects<'g>(game: &'g Game, effects: &'g Effects) -> Stage<'g> {
    doing(effects.iter().map(|line| Act::of_effect(game, line)))
}

fn one_of<'g>(weights: &'g Weights, prizes: impl Iterator<Item = &'g Prize>) -> Stage<'g> {
    Stage { inputs: vec![Input::Weights(weights)], ..doing(prizes.zip(&weights.values).map(Act::of_prize)) }
}

fn target(game: &Game, id: TargetId) -> Description<'_> {
    let (target, count) = (&game.targets[id], Quantity::RaidsOn(id));
    let mut stages = vec![paying(target.cost.clone(), [Does::Count(count)])];
    stages[0].acts.push(Act::sized(Does::EndRaid, Size::Value(&target.minutes)));
    stages.extend((!target.encounters.is_empty()).then(|| encounters(game, id)));
    stages.push(loot(game, id));
    stages.extend(recruits(game, target).then(|| {
        let act = Act::once(Does::Run(Thing::Recruit)).reading([Input::Chance(&target.recruit)]);
        doing([Act { odds: Some(&target.recruit.share), ..act }])
    }));
    stages.push(effects(game, &target.then));
    Description {
        unlock: target.unlock,
        requires: target.requires.as_ref(),
        counter: Some((count, game.run.max_raids as f64)),
        ..plain(Thing::Target(id), Cue::RaidLine, stages)
    }
}

fn recruits(game: &Game, target: &Target) -> bool {
    !game.units.is_empty() && target.recruit.share.fixed() != Some(0.0)
}

fn encounters(game: &Game, id: TargetId) -> Stage<'_> {
    let (target, all) = (&game.targets[id], game.encounters_of(id).map(|(_, encounter)| encounter));
    let count = &target.encounter_count;
    let mut inputs = vec![Input::Range(count), Input::Weights(&game.weights[target.encounter_weights]), Input::Roster];
    inputs.extend(target.encounter_chance.iter().map(Input::Chance));
    // The coins say whether the luck of the threshold can matter, so only its ends are listed.
    inputs.extend(target.threshold.values().iter().map(Input::Value));
    inputs.extend(all.clone().map(|encounter| Input::Coin(encounter.passes)));
    inputs.extend(target.passers.iter().map(|&unit| Input::Quantity(Quantity::RosterOf(unit))));
    inputs.extend(target.scored.iter().map(|&stat| Input::Quantity(Quantity::Highest(stat))));
    let acts = all.map(|encounter| Act::sized(Does::Run(Thing::Encounter(encounter.kind)), Size::Range(count)));
    Stage { role: Role::Encounters, inputs, ..doing(acts) }
}

fn loot(game: &Game, id: TargetId) -> Stage<'_> {
    let target = &game.targets[id];
    let mut stage = one_of(&game.weights[target.loot_weights], game.loot_of(id).map(|(_, loot)| &loot.prize));
    let losses = game.encounters_of(id).map(|(_, encounter)| &game.encounter_kinds[encounter.kind].loot_lost);
    stage.inputs.push(Input::Range(&target.loot_rolls));
    stage.inputs.extend(losses.chain([&game.crew.extra_rolls]).chain(&game.crew.max_rolls).map(Input::Value));
    Stage { role: Role::Loot(id), ..stage }
}

fn encounter(game: &Game, id: EncounterKindId) -> Description<'_> {
    let EncounterKind { on_pass, on_fail, .. } = &game.encounter_kinds[id];
    plain(Thing::Encounter(id), Cue::Nothing, vec![effects(game, on_pass), effects(game, on_fail)])
}

fn event(game: &Game, id: EventId) -> Description<'_> {
    let (event, count) = (&game.events[id], Quantity::Count(EventOrPurchase::Event(id)));
    let cue = match &event.trigger {
        None => Cue::Nothing,
        Some(Trigger::On(occasion)) => Cue::On(*occasion),
        Some(Trigger::Every(period)) => Cue::Every(*period),
        Some(Trigger::When(condition)) => Cue::When(condition),
    };
    let mut stages = vec![doing([Does::Count(count), Does::Reach(event.first)].map(Act::once))];
    stages.extend(event.one_of.iter().map(|it| one_of(&game.weights[it.weights], it.prizes.iter())));
    stages.extend([effects(game, &event.then), Stage { role: Role::Otherwise, ..effects(game, &event.otherwise) }]);
    Description {
        requires: event.requires.as_ref(),
        counter: Some((count, event.limit)),
        chance: Some(&event.chance),
        ..plain(Thing::Event(id), cue, stages)
    }
}

fn purchase(game: &Game, id: PurchaseId) -> Description<'_> {
    let (purchase, count) = (&game.purchases[id], Quantity::Count(EventOrPurchase::Purchase(id)));
    let mut paid = paying(purchase.cost.clone(), [Does::Count(count), Does::Reach(purchase.first)]);
    paid.acts.extend(game.owners_of_job(id).map(|owner| Act::once(Does::Occupy(owner))));
    let mut other_needs: Vec<_> = game.owners_of_job(id).map(|owner| Input::Quantity(Quantity::Busy(owner))).collect();
    if let Some(Timer { takes, queue, at_once }) = &purchase.timer {
        other_needs.extend([Input::Delay(takes), Input::Value(at_once)]);
        other_needs.extend(queue.map(|queue| Input::Value(&game.queues[queue].slots)));
    }
    Description {
        other_needs,
        unlock: purchase.unlock,
        requires: purchase.requires.as_ref(),
        counter: Some((count, purchase.limit)),
        ..plain(Thing::Purchase(id), Cue::SpendLine, vec![paid, effects(game, &purchase.then)])
    }
}

fn queue(game: &Game, id: QueueId) -> Description<'_> {
    let own = game.purchases.indices().filter(|&it| game.owners_of_job(it).any(|owner| owner == JobsOf::Queue(id)));
    plain(Thing::Queue(id), Cue::Nothing, vec![doing(own.map(|it| Act::once(Does::Run(Thing::Purchase(it)))))])
}

fn as_a_cost(game: &Game, amounts: &[Amount]) -> Cost {
    let price = |Amount { account, value }: &Amount| {
        let purse = Purse::Stock(*account);
        Price { purse, slot: purse.slot(&game.layout), floor: 0.0, value: value.clone() }
    };
    amounts.iter().map(price).collect()
}

fn exchange(game: &Game, id: ExchangeId) -> Description<'_> {
    let Exchange { pay, get, every, .. } = &game.exchanges[id];
    let mut other_needs = Vec::from_iter(every.map(Input::Period));
    // A trade has to fit under the caps.
    for &Amount { account: Account { resource, .. }, ref value } in get {
        other_needs.extend([Input::Value(value), Input::Quantity(Quantity::Cap(resource))]);
        other_needs.extend(game.resources[resource].store.map(|_| Input::Quantity(Quantity::Stock(resource))));
    }
    let gains = get.iter().map(|amount| Act::gain(Purse::Stock(amount.account), Size::Value(&amount.value)));
    let stage = Stage { cost: as_a_cost(game, pay), ..doing(gains) };
    Description { other_needs, ..plain(Thing::Exchange(id), Cue::SpendLine, vec![stage]) }
}

fn station(game: &Game, id: StationId) -> Description<'_> {
    let Station { tiers, stores, .. } = &game.stations[id];
    let stage = |tier: &Tier| {
        let counts = [Does::Count(Quantity::Tier(id)), Does::Count(Quantity::Upgrades), Does::Reach(tier.milestone)];
        let mut stage = Stage { role: Role::Once, ..paying(tier.cost.clone(), counts) };
        let raises = Does::Change(Changed::Cap(*stores), Assignment::Add);
        stage.acts.push(Act::sized(raises, Size::Fixed(tier.cap_increase)));
        stage
    };
    let stages = ending_with(game.all_upgrades, tiers.iter().map(stage).collect());
    let counter = Some((Quantity::Tier(id), tiers.len() as f64));
    Description { counter, ..plain(Thing::Station(id), Cue::SpendLine, stages) }
}

fn grid(grid: &Grid) -> Description<'_> {
    let stage = |cell: &Cell| {
        let counts = [Does::Count(Quantity::Cells), Does::Reach(cell.milestone)];
        Stage { role: Role::Once, ..paying(grid.tiers[cell.tier].cost.clone(), counts) }
    };
    plain(Thing::Grid, Cue::SpendLine, ending_with(Some(grid.full_unlock), grid.for_sale().map(stage).collect()))
}

fn ending_with(milestone: Option<MilestoneId>, mut stages: Vec<Stage>) -> Vec<Stage> {
    if let Some(last) = stages.last_mut() {
        last.acts.extend(milestone.map(Does::Reach).map(Act::once));
    }
    stages
}

fn crew(game: &Game) -> Description<'_> {
    let stats = game.units.iter().flat_map(|unit| &unit.stats).map(Input::Range);
    let picks = Act::once(Does::PickCrew).reading(stats.chain([Input::Value(&game.crew.size)]));
    plain(Thing::Crew, Cue::On(Occasion::Raid), vec![doing([picks])])
}

fn recruit(game: &Game) -> Description<'_> {
    let weights = &game.weights[game.crew.recruit_weights];
    let unlocks = game.units.iter().filter_map(|unit| Some(Input::Quantity(Quantity::Reached(unit.unlock?))));
    let other_needs = unlocks.chain([Input::Weights(weights), Input::Value(&game.crew.max_roster), Input::Roster]);
    let counts = [Does::Count(Quantity::Recruits), Does::Suffer(Mishap::TurnedAway)];
    let stage = doing(game.units.indices().map(Does::Join).chain(counts).map(Act::once));
    Description { other_needs: other_needs.collect(), ..plain(Thing::Recruit, Cue::Nothing, vec![stage]) }
}

/// Its cost is that of one unit, and is paid as far as it can be.
fn upkeep<'g>(game: &Game, upkeep: &Upkeep) -> Description<'g> {
    let deserts = upkeep.desert_after.map(|_| Does::Leave(Mishap::Deserter));
    let stage =
        paying(as_a_cost(game, &upkeep.per_unit), deserts.into_iter().chain([Does::Suffer(Mishap::MissedUpkeep)]));
    let other_needs = vec![Input::Quantity(Quantity::Roster)];
    Description { other_needs, ..plain(Thing::Upkeep, Cue::Every(upkeep.every), vec![stage]) }
}

fn income(place: usize, income: &Income) -> Description<'_> {
    plain(Thing::Income(place), Cue::Time, vec![doing([Act::gain(income.purse, Size::Value(&income.per_hour))])])
}

fn milestone(id: MilestoneId, condition: &Rule<Condition>) -> Description<'_> {
    plain(Thing::Milestone(id), Cue::When(condition), vec![doing([Act::once(Does::Reach(id))])])
}
