//! Each warning fires just past its line, and not just before it.

use balance_sim::Simulation;

use crate::support::*;

fn warnings(scenario: &str, changes: &[&str]) -> Vec<(&'static str, String)> {
    Simulation::load(in_repository(scenario), changes).unwrap_or_else(|error| panic!("{error}")).warnings()
}

#[test]
fn each_dead_end_is_found_and_its_near_miss_is_not() {
    let no_desertion = "upkeep={every_minutes=24,per_unit={food=1}}";
    let cases: &[(&str, &str, &[&str], [&str; 2])] = &[
        (
            "cost_above_cap",
            "tier 3 of `pantry` needs 40 scrap, but scrap is capped at 39",
            &["stations.bin={stores='scrap',cap=39,tiers=[]}"],
            ["stations.bin.cap=39", "stations.bin.cap=40"],
        ),
        (
            "cost_above_cap",
            "tier 3 of `bin` needs 40 scrap, but scrap is capped at 35",
            &["stations.bin={stores='scrap',cap=15}"],
            ["stations.bin.cap=15", "stations.bin.cap=20"],
        ),
        (
            "no_source",
            "tier 1 of `pantry` needs 1 glue, but glue has no source",
            &["resources.glue={}", "upgrades.tiers.1.cost.glue=1"],
            ["resources.glue.start=0", "resources.glue.start=2"],
        ),
        (
            "exchange_never_fits",
            "gives 51 food, which can never fit under the cap of 50",
            &[],
            ["exchanges.bank.get.food=51", "exchanges.bank.get.food=50"],
        ),
        (
            "unreachable",
            "`milestones.street_cred` can never hold",
            &[no_desertion],
            ["crew.max_roster=5", "crew.max_roster=6"],
        ),
        (
            "unreachable",
            "`targets.rich_neighbor.unlock` can never hold",
            &[],
            [
                "targets.rich_neighbor.unlock=raids > 5 and raids < 6",
                "targets.rich_neighbor.unlock=raids > 5 and raids < 7",
            ],
        ),
        (
            "unreachable",
            "the policy `casual` can never finish",
            &[],
            ["policies.casual.spend=['buy cell']", "policies.casual.spend=['buy cell','exchange bank']"],
        ),
        (
            "never_buys_cells",
            "`casual` never buys cells",
            &["policies.casual.spend=[]"],
            ["run.until=cells > 0", "run.until=cells > 0 or raids > 5"],
        ),
        (
            "shadowed_line",
            "\"rich_neighbor\", is never used: \"dump\"",
            &[],
            ["policies.casual.raid=['dump','rich_neighbor']", "policies.casual.raid=['average_home','dump']"],
        ),
        (
            "shadowed_line",
            "\"dump if food < 3\", is never used",
            &[],
            [
                "policies.casual.raid=['dump if food < 4','dump if food < 3']",
                "policies.casual.raid=['dump if food < 3','dump if food < 4']",
            ],
        ),
        (
            "shadowed_line",
            "\"upgrade vault\", is never used",
            &["policies.casual.spend=['upgrade cheapest','','upgrade vault','exchange fence','buy cell']"],
            ["policies.casual.spend.2=buy cell if food > 1", "policies.casual.spend.2=exchange bank"],
        ),
        (
            "impossible_threshold",
            "no crew can pass `locked_bin` at `grocery_store`",
            &[],
            ["targets.grocery_store.threshold=41", "targets.grocery_store.threshold=40"],
        ),
        (
            "weights_total",
            "total 1.1, not 1",
            &[],
            ["targets.dump.loot.food=0.2", "targets.dump.loot={food=3,trash=0.5}"],
        ),
        (
            "profit_loop",
            "`bank` and `mint` make a profit",
            &["exchanges.mint={pay={credits=1},get={currency=3}}"],
            ["exchanges.mint.pay.credits=29", "exchanges.mint.pay.credits=30"],
        ),
        (
            "no_encounters",
            "has no effect",
            &["targets.dump.encounters={}"],
            ["targets.dump.encounter_count=2", "targets.dump.encounter_count=0"],
        ),
        (
            "share_above_one",
            "is 5, but `outcome.stuck` is a share",
            &[],
            ["checks.nobody_gets_stuck.max=5", "checks.nobody_gets_stuck.max=5%"],
        ),
        (
            "no_starting_unit",
            "no unit has a `start`",
            &["units.scout.start=0"],
            ["units.hauler.start=0", "units.hauler.start=1"],
        ),
        ("no_source", "currency has no source", &[], ["crew.max_rolls=0", "crew.max_rolls=1"]),
    ];
    for &(name, message, setup, [past, before]) in cases {
        let found = |last| warnings("scenarios/expansion.toml", &[setup, &[last]].concat());
        assert!(
            found(past).iter().any(|(found, text)| *found == name && text.contains(message)),
            "{past}: {:#?}",
            found(past)
        );
        assert_eq!(found(before), [], "{before}");
    }
}

#[test]
fn of_the_exact_cases_only_the_starving_one_has_a_dead_end() {
    for name in ["cut_short", "dog", "fixed_income", "gaps", "recruits", "starving", "vault"] {
        let names: Vec<_> =
            warnings(&format!("tests/cases/{name}.toml"), &[]).into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, if name == "starving" { vec!["no_source"] } else { vec![] });
    }
}

#[test]
fn a_warning_shows_its_place_fails_only_strict_validation_and_can_be_allowed() {
    let project = Project::new();
    let odd = "--scenario scenarios/first.toml --set targets.market.loot.gems=0.3";
    let explanation = ["warning[weights_total]", "scenarios/first.toml:", "coins 75% and gems 25%"];
    project.sim(&format!("{odd} --playthroughs 5 --no-checks")).exits(0).complains(&explanation);
    project.sim(&format!("validate {odd}")).exits(0).complains(&explanation);
    project.sim(&format!("validate {odd} --strict")).exits(2);
    assert_eq!(project.sim(&format!("validate {odd} --strict --set allow=weights_total")).exits(0).err, "");
}
