//! In generated economies, play reads, changes and runs nothing that the description omits.
//!
//! It sees every formula and condition that is worked out, but not a slot that a rule reads without one.

#[path = "../sim/economies.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod economies;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed};

use crate::Simulation;
use crate::model::description::*;
use crate::model::*;
use crate::play::{Arrival, Bought, Engine, Happening, Observer, Player, State};

/// Overrides that put a formula where the economies have a number, and effects where they have none.
const FORMULAS: [&str; 26] = [
    "targets.t.encounters.trap='1 + x'",
    "targets.t.encounter_count='1 + mod(raids, 2)'",
    "targets.t.encounter_chance='1 / (1 + cells)'",
    "targets.t.threshold='5 + x'",
    "targets.t.loot.b='2 + upgrades'",
    "targets.t.loot_rolls='9 + cells'",
    "targets.t.recruit_chance='1 / (1 + roster)'",
    "targets.v.cost.c='1 + x'",
    "resources.c.per_roll='1 + cells'",
    "encounters.trap.loot_lost='1 / (2 + x)'",
    "encounters.trap.on_pass=['do find x + 1 times', 'remove crew if roster > 3', 'injure 1 + x']",
    "events.find.then=['cap.a += 1 - x', 'train wit by 1 + x up to 9 + cells', 'remove u if roster > 4']",
    "events.find.requires='raids > 3'",
    "events.find.chance='1 / (1 + x)'",
    "purchases.tool.requires='raids > 2'",
    "units.u.stats.wit='3 + x'",
    "units.u.recruit_weight='1 + x'",
    "crew.max_roster='4 + cells'",
    "upkeep.per_unit.a='1 + upgrades'",
    "exchanges.stock.pay.b='2 + x'",
    "exchanges.cash.get.c='2 + x'",
    "stations.s.tiers.1.cost.b='3 + x'",
    "grid.tiers.all.cost='4 + cells'",
    "resources.c.per_hour='3 + x'",
    "purchases.tool.takes='9 + x'",
    "encounters.trap.on_fail=['do find after 5 + x']",
];

/// What is read there belongs to no thing. A named formula is a part of whatever names it.
const OTHER_SECTIONS: [&str; 5] = ["policies.", "calendar.", "run.", "formulas.", "measures."];

/// Checks each stretch of play, from one step 10 to the next, against the things that happened in it.
struct Auditor<'g> {
    descriptions: &'g Descriptions<'g>,
    happened: BTreeSet<Thing>,
    /// Events that something has run for later, as its description says.
    put_off: BTreeSet<Thing>,
    worked_out: BTreeSet<&'g str>,
    /// `None` until the opening state is complete.
    before: Option<Slots>,
    omissions: BTreeSet<String>,
}

impl<'g> Observer<'g> for Auditor<'g> {
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        let game = state.game;
        match happening {
            Happening::WorkedOut(formula, _) => _ = self.worked_out.insert(&formula.rule.key),
            Happening::RaidCounted | Happening::WasAway(_) | Happening::Waited(_) => {
                self.happened.extend((0..game.incomes.len()).map(Thing::Income));
            }
            Happening::JobBegan(job) if let EventOrPurchase::Event(id) = job.what => {
                let runs_it = |&thing: &Thing| self.descriptions[thing].runs().any(|run| run == Thing::Event(id));
                self.put_off.extend(self.happened.iter().any(runs_it).then_some(Thing::Event(id)));
            }
            Happening::JobEnded(job) if let EventOrPurchase::Purchase(id) = job.what => {
                self.happened.insert(Thing::Purchase(id));
            }
            Happening::Settled => self.audit(state),
            _ => self.happened.extend(thing_in(happening, game)),
        }
    }
}

fn thing_in(happening: Happening, game: &Game) -> Option<Thing> {
    Some(match happening {
        Happening::Chose(target, _) => Thing::Target(target),
        Happening::Started | Happening::CrewPicked | Happening::Joined(_, Arrival::Added) => Thing::Crew,
        Happening::Met(test) => Thing::Encounter(game.encounters[test.encounter].kind),
        Happening::Joined(_, Arrival::Recruit) | Happening::TurnedAway => Thing::Recruit,
        Happening::UpkeepDue => Thing::Upkeep,
        Happening::EventRun { event, .. } | Happening::EventBarred(event) => Thing::Event(event),
        Happening::Bought(Bought::Upgrade(station, _)) => Thing::Station(station),
        Happening::Bought(Bought::Cell(_)) => Thing::Grid,
        Happening::Bought(Bought::Trades(exchange, _)) => Thing::Exchange(exchange),
        Happening::Bought(Bought::Purchase(purchase)) => Thing::Purchase(purchase),
        Happening::Reached(id) if game.milestones[id].condition.is_some() => Thing::Milestone(id),
        _ => return None,
    })
}

impl Auditor<'_> {
    fn audit(&mut self, state: &State) {
        let (game, all) = (state.game, self.descriptions);
        let happened: Vec<&Description> = std::mem::take(&mut self.happened).into_iter().map(|it| &all[it]).collect();

        // What a thing needs is read even if it then does not happen.
        let inputs = all.iter().flat_map(|it| it.needs(&game.layout)).chain(happened.iter().flat_map(|it| it.inputs()));
        self.omissions.extend(unlisted(std::mem::take(&mut self.worked_out), inputs));

        let run: Vec<Thing> = happened.iter().flat_map(|it| it.runs()).chain(self.put_off.iter().copied()).collect();
        let uncalled = happened.iter().filter(|it| matches!(it.cue, Cue::Nothing) && !run.contains(&it.thing));
        self.omissions.extend(uncalled.map(|it| format!("runs {:?}", it.thing)));

        if let Some(before) = self.before.replace(state.frame().slots.clone()) {
            let changed = game.layout.slots().filter(|&slot| state[slot] != before[slot]);
            let stray = changed.filter(|&slot| {
                let quantity = game.layout.quantity(slot);
                !is_kept_by_the_course(quantity, game) && !happened.iter().any(|it| may_change(it, quantity, game))
            });
            self.omissions.extend(stray.map(|slot| format!("changes {}", game.layout.name(slot))));
        }
    }
}

fn is_kept_by_the_course(quantity: Quantity, game: &Game) -> bool {
    matches!(quantity, Quantity::Day | Quantity::Sessions | Quantity::DryMinutes | Quantity::DryDays)
        || game.can_have_jobs && matches!(quantity, Quantity::Minutes | Quantity::Left(_))
        || Some(quantity) == game.quit.map(Quantity::Reached)
}

fn may_change(it: &Description, quantity: Quantity, game: &Game) -> bool {
    let paid = it.prices().map(|price| game.layout.quantity(price.slot));
    let mut changes = it.acts().flat_map(|act| act.does.changes(game)).chain(paid);
    changes.any(|own| own == quantity || own == part_of(quantity))
}

fn unlisted<'a>(keys: impl IntoIterator<Item = &'a str>, inputs: impl Iterator<Item = Input<'a>>) -> Vec<String> {
    let mut listed = BTreeSet::new();
    for input in inputs {
        listed.extend(input.values().iter().filter_map(Value::rule).map(|rule| rule.key.as_str()));
        listed.extend(input.condition().map(|rule| rule.key.as_str()));
    }
    let is_unlisted = |key: &&str| !listed.contains(key) && !OTHER_SECTIONS.iter().any(|it| key.starts_with(it));
    keys.into_iter().filter(is_unlisted).map(|key| format!("reads {key}")).collect()
}

fn omissions(game: &Game) -> BTreeSet<String> {
    // Only a rig hears of conditions.
    let (descriptions, engine, mut rig) = (&Descriptions::of(game), Engine::for_rigged_dice(game), Rig::default());
    let (happened, put_off, worked_out, before, omissions) = Default::default();
    let mut player =
        Player::new(&engine, 0.into(), Auditor { descriptions, happened, put_off, worked_out, before, omissions });
    for index in 0..3 {
        rig.load(&[], None);
        player.observer.before = None;
        player.play_rigged(0, index, &mut rig).unwrap();
    }
    let tested = rig.forks.iter().filter(|(fork, _)| matches!(fork, Fork::Condition(_))).map(|(_, key)| key.as_str());
    let inputs = descriptions.iter().flat_map(|it| it.needs(&game.layout).chain(it.inputs()));
    player.observer.omissions.into_iter().chain(unlisted(tested, inputs)).collect()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn play_does_nothing_that_the_description_omits(
        (scenario, _) in economies::economy(), formulas in subsequence(&FORMULAS[..], 0..=12),
    ) {
        let simulation = Simulation::from_text(&scenario, "s.toml", &formulas).unwrap();
        prop_assert_eq!(omissions(&simulation.scenario().game), BTreeSet::new());
    }
}

#[test]
fn families_and_the_lines_that_choose_among_them_do_nothing_that_the_description_omits() {
    let lines = [
        "policies.best_first.raid=['fight with highest stage.number if team > enemy / 2']",
        "policies.best_first.spend=['buy summon', 'buy star with lowest count.star if power > 99', 'save for star']",
    ];
    for overrides in [&[][..], &lines] {
        let simulation = Simulation::load("scenarios/examples/roster.toml", overrides).unwrap();
        assert_eq!(omissions(&simulation.scenario().game), BTreeSet::new());
    }
}
