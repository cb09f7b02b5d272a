//! Playing by the rules alone gives what playing with the shortcuts does.

use balance_sim::{Estimate, Simulation};
use proptest::prelude::*;

use crate::economies::*;
use crate::support::*;

fn means(scenario: &str, playthroughs: u32, switched_off: Option<&str>) -> Vec<(String, Estimate)> {
    let simulation = load(scenario, &[&format!("run.playthroughs={playthroughs}")]).unwrap();
    let simulation = switched_off.into_iter().fold(simulation, |simulation, name| simulation.without_shortcuts(name));
    let findings = simulation.run().unwrap();
    let totals =
        ["looted", "wasted", "spent", "final"].map(|entry| RESOURCES.map(|it| format!("total.{entry}.{it}.mean")));
    let others = [
        "total.raids.t.mean",
        "total.minutes.mean",
        "total.recruits.mean",
        "total.missed_upkeeps.mean",
        "total.count.tool.mean",
        "total.count.charm.mean",
        "dry_spell.raids.mean",
        "rich.raids.mean",
        "late.raids.mean",
        "upgrade.s.2.raids.mean",
        "cell.a1.raids.mean",
        "encounter.t.trap.pass_rate",
        "loot.t.b.share",
    ];
    let names = totals.into_iter().flatten().chain(others.map(String::from));
    names.map(|name| (name.clone(), findings.metric("p", &name).unwrap())).collect()
}

#[test]
fn no_shortcut_but_dealt_loot_changes_a_metric_of_a_shipped_game() {
    let files = ["scenarios", "scenarios/examples"].into_iter().flat_map(|it| in_repository(it).read_dir().unwrap());
    for file in files.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let load = || Simulation::load(&file, &["run.playthroughs=12"]).unwrap();
        let with_all = all_metrics(load());
        for name in Simulation::shortcuts().filter(|&name| name != "dealt loot") {
            assert!(all_metrics(load().without_shortcuts(name)) == with_all, "{name} in {}", file.display());
        }
    }
}

fn all_metrics(simulation: Simulation) -> String {
    let (findings, metrics) = (simulation.run().unwrap(), simulation.metrics());
    let of = |policy| metrics.iter().map(|metric| findings.metric(policy, metric).ok()).collect::<Vec<_>>();
    format!("{:?}", simulation.policies().into_iter().map(of).collect::<Vec<_>>())
}

#[test]
fn a_crew_that_is_read_after_its_raid_is_the_one_that_went() {
    let scenario = "stats = ['wit', 'grit']\nrun.max_raids = 6\nresources.gold = {}\nvariables.seen = 0\nmeasures.seen = 'seen'
        units = { owl = { start = 1, stats = { wit = 8, grit = 1 } }, ox = { start = 1, stats = { wit = 2, grit = 9 } } }
        encounters = { riddle.stats = 'wit', wall.stats = 'grit' }\nformulas.wits = 'crew.wit'
        targets = { a = { loot.gold = 1, encounters.riddle = 1, threshold = 1 }, b = { loot.gold = 1, encounters.wall = 1, threshold = 1 } }
        crew = { size = 1, extra_rolls = 'wits' }\nevents.look = { on = 'raid', then = ['seen += wits'] }
        policies.p.raid = ['a if raids.a == raids.b', 'b']";
    assert_always(scenario, &[("measure.seen", 3 * 8 + 3 * 2)]);
}

#[test]
fn crews_with_large_stats_get_their_own_rolls() {
    for large in [1, 255, 256, 4_095, 4_096, 16_384] {
        for (wit, grit) in [(1, large), (large, 1)] {
            let scenario = format!(
                "stats = ['wit', 'grit']\nrun.max_raids = 6\nresources.gold = {{}}
                units.owl = {{ start = 1, stats = {{ wit = {wit}, grit = 0 }} }}
                units.ox = {{ start = 1, stats = {{ wit = 0, grit = {grit} }} }}
                encounters = {{ riddle.stats = 'wit', wall.stats = 'grit' }}
                targets.a = {{ loot.gold = 1, encounters.riddle = 1, threshold = 1 }}
                targets.b = {{ loot.gold = 1, encounters.wall = 1, threshold = 1 }}
                crew = {{ size = 1, extra_rolls = '5 * crew.wit + crew.grit' }}
                policies.p.raid = ['a if raids.a == raids.b', 'b']"
            );
            assert_always(&scenario, &[("total.looted.gold", 3 * (1 + 5 * wit) + 3 * (1 + grit))]);
        }
    }
}

#[test]
fn a_random_crew_gets_the_rolls_of_its_members_as_they_are_now() {
    for wit in [1, 2_047, 2_048, 4_095] {
        let scenario = format!(
            "stats = ['grit', 'wit']\nrun.max_raids = 8\nresources.gold = {{}}\ntargets.t.loot.gold = 1
            units.owl = {{ start = 2, stats = {{ grit = 0, wit = {wit} }} }}
            events.school = {{ when = 'raids == 4', then = ['train wit by 10'] }}
            crew = {{ size = 2, extra_rolls = 'crew.wit + crew.grit' }}\npolicies.p.crew = 'random'"
        );
        assert_always(&scenario, &[("total.looted.gold", 8 * (1 + 2 * wit) + 4 * 10)]);
    }
}

#[test]
fn a_line_sees_a_price_fall_that_another_line_brought_about() {
    let scenario = "run.until = 'count.tool == 3'\nresources.gold = {}\ntargets.t.loot.gold = 1
        purchases.tool = { cost.gold = '30 - 9 * count.tool', limit = 3 }
        policies.p.spend = ['buy tool if count.tool < 2', 'buy tool if count.tool >= 2']";
    assert_always(scenario, &[("total.raids", 30 + 21 + 12)]);
}

#[test]
fn more_crews_than_there_is_room_to_remember_get_their_own_rolls() {
    let scenario = "stats = ['wit']\nrun.max_raids = 300\nresources.gold = {}
        units.owl = { start = 1, stats.wit = 1 }\ntargets.t = { loot.gold = 1, recruit_chance = 1 }
        crew = { size = 300, max_roster = 300, extra_rolls = '2 * crew.wit', max_rolls = 'crew.wit + 100' }\npolicies.p.raid = ['t']";
    assert_always(scenario, &[("total.looted.gold", (1..=300).map(|wit| (1 + 2 * wit).min(wit + 100)).sum())]);
}

#[test]
fn a_sleeping_line_wakes_for_a_milestone_that_it_reads_or_that_unlocks_what_it_buys() {
    for (unlock, line) in [("", "buy hat if late"), ("unlock = 'raids >= 4'", "buy hat")] {
        let scenario = format!(
            "run.max_raids = 9\nresources.gold = {{}}\ntargets.t.loot.gold = 1\nmilestones.late = 'raids >= 4'
            policies.p.spend = ['{line}']\n[purchases.hat]\ncost.gold = 1\n{unlock}"
        );
        assert_always(&scenario, &[("first.hat.raids", 5)]);
    }
}

#[test]
fn a_long_list_of_offers_and_many_conditions_play_as_they_do_by_the_rules() {
    let purchase = |n: u32| {
        let cost = match n % 5 {
            0 => format!("cost.gold = '{n} * 1.3 ^ count.p{n}'"),
            1 => format!("cost = {{ gold = {}, gem = 2 }}", n / 3),
            2 => format!("cost.gem = 'max(1, {n} - 9 * count.p{n})', unlock = 'raids > {n}'"),
            3 => format!("cost.gold = '{n} + mod(raids, 7)'"),
            _ => "cost.gold = 20, requires = 'gem < 9'".into(),
        };
        format!(
            "purchases.p{n} = {{ {cost}, limit = 4 }}
            events.e{n} = {{ when = 'gold < {n} and gem * raids > {n} * {n}', requires = 'count.p{n} > 0', then = 'gem += 3' }}\n"
        )
    };
    let (purchases, names): (String, Vec<_>) = (1..=40).map(|n| (purchase(n), format!("p{n}"))).unzip();
    let scenario = format!(
        "run = {{ max_raids = 120, playthroughs = 30 }}\nresources = {{ gold = {{}}, gem = {{}} }}\n{purchases}
        targets.t.then = ['gold += roll(0, 40)', 'gem += roll(0, 6)']
        policies.p.spend = ['buy p7 if raids > 20', 'buy cheapest of {}']",
        names.join(", ")
    );
    let load = || load(&scenario, &[]).unwrap();
    assert!(load().run().unwrap().metric("p", "total.count.e35.mean").unwrap().value > Some(0.0));
    for name in ["sorted offers", "sleeping conditions"] {
        assert!(all_metrics(load()) == all_metrics(load().without_shortcuts(name)), "{name}");
    }
}

#[test]
fn a_raid_that_is_plain_but_for_its_encounter_chance_keeps_to_that_chance() {
    let scenario = "stats = ['wit']\nrun.max_raids = 4\nresources.gold = {}\npolicies.p.raid = ['t']
        units.owl = { start = 1, stats.wit = 1 }\nencounters.trap = { stats = 'wit', loot_lost = 1 }
        targets.t = { loot.gold = 1, encounters.trap = 1, encounter_chance = 0.25, threshold = 2 }";
    assert_on_average(scenario, &[("total.looted.gold.mean", 4.0 * 0.75)]);
}

#[test]
fn until_sees_the_end_of_a_dry_spell() {
    let scenario = "run = { until = 'dry_minutes < 1 and raids >= 1', max_raids = 9 }\nresources.gold = {}
        targets.t = { loot.gold = 1, minutes = 2 }\npurchases.hat = { cost.gold = 5, limit = 1 }
        policies.p.spend = ['buy hat']";
    assert_always(scenario, &[("total.raids", 5)]);
}

#[test]
fn loot_has_its_exact_odds_for_few_rolls_and_for_many() {
    for rolls in [3, 31, 32, 40] {
        let scenario = format!(
            "run.max_raids = 1\nresources = {{ a = {{}}, b = {{ per_roll = [1, 3] }}, c = {{}} }}
            targets.t = {{ loot = {{ a = 2, b = 3, c = 5 }}, loot_rolls = {rolls} }}
            measures = {{ squared = 'a * a', product = 'a * b' }}\npolicies.p.raid = ['t']"
        );
        let n = f64::from(rolls);
        let expected = [
            ("total.looted.c.mean", n * 0.5),
            ("measure.squared.mean", n * 0.2 * 0.8 + (n * 0.2).powi(2)),
            ("measure.product.mean", n * (n - 1.0) * 0.2 * 0.3 * 2.0),
        ];
        assert_on_average(&scenario, &expected);
    }
}

#[test]
fn the_rolls_the_encounters_and_the_loot_of_a_raid_are_independent() {
    let scenario = "stats = ['wit']\nrun.max_raids = 1\nresources = { a = {}, b = {} }
        units.owl = { start = 1, stats.wit = 1 }\nencounters.trap = { stats = 'wit', loot_lost = 1 }
        measures = { two_of_a = 'if(a == 2, 1, 0)', one_of_b = 'if(a == 0 and b == 1, 1, 0)' }\npolicies.p.raid = ['t']
        [targets.t]\nloot = { a = 1, b = 1 }\nloot_rolls = [1, 2]
        encounters.trap = 1\nencounter_count = [0, 2]\nthreshold = [1, 2]";
    let unharmed = (1.0 + 0.5 + 0.25) / 3.0;
    assert_on_average(
        scenario,
        &[("measure.two_of_a.mean", unharmed / 8.0), ("measure.one_of_b.mean", unharmed / 4.0)],
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Only dealt loot uses its luck in another way than the rules do.
    #[test]
    fn the_other_shortcuts_change_not_one_playthrough((scenario, _) in economy()) {
        let load = || load(&scenario, &["run.playthroughs=20"]).unwrap();
        let others = Simulation::shortcuts().filter(|&name| name != "dealt loot");
        prop_assert!(all_metrics(load()) == all_metrics(others.fold(load(), Simulation::without_shortcuts)));
        let [with, without] = ["dealt loot", ""].map(|off| all_metrics(load().without_shortcuts(off)));
        prop_assert!(with == without);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn all_shortcuts_together_change_no_mean((scenario, _) in economy()) {
        for ((name, with), (_, without)) in means(&scenario, 600, None).into_iter().zip(means(&scenario, 600, Some(""))) {
            let width = |it: Estimate| Some(it.high? - it.low?).filter(|_| it.n >= 30);
            if let Some((first, second)) = width(with).zip(width(without)) {
                // Five standard errors, since some 1,500 means are compared.
                let leeway = 5.0 * first.hypot(second) / (2.0 * 1.96);
                prop_assert!((with.value.unwrap() - without.value.unwrap()).abs() <= leeway, "{name}: {with:?}, {without:?}");
            }
        }
    }
}
