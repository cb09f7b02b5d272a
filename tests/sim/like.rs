//! Policies that start from another's keys.

use balance_sim::Simulation;

use crate::frame::*;
use crate::support::*;

const HEIRS: &str = "run.playthroughs = 4
    calendar = { session_minutes = 1, max_days = 2 }
    variables.y = 0
    resources.gold.start = 100
    purchases = { hat.cost.gold = 30, coat.cost.gold = 45 }
    measures = { sum = 'x + y', played = 'raids' }
    policies.free = { spend = ['buy hat'], variables = { x = 1.0, y = 10 }, calendar.session_minutes = [3, 3] }
    policies.payer = { like = 'Free', variables.y = 20 }
    policies.a_whale = { like = 'payer', spend = ['buy coat'], calendar.sessions_per_day = 2 }";

fn heirs() -> String {
    framed(HEIRS)
}

/// The two variables added up, the raids, and the gold that is left.
fn results(simulation: &Simulation, policy: &str) -> [f64; 3] {
    let findings = simulation.run().unwrap();
    ["measure.sum.mean", "measure.played.mean", "total.final.gold.mean"]
        .map(|metric| findings.metric(policy, metric).unwrap().value.unwrap())
}

#[test]
fn tables_merge_and_lists_are_replaced_down_a_chain() {
    let simulation = load(&heirs(), &["purchases.coat.cost.gold=40"]).unwrap();
    assert_eq!(results(&simulation, "free"), [11.0, 6.0, 10.0]);
    assert_eq!(results(&simulation, "payer"), [21.0, 6.0, 10.0]);
    assert_eq!(results(&simulation, "a_whale"), [21.0, 12.0, 20.0]);
}

#[test]
fn a_change_reaches_the_heirs_and_not_the_ancestors() {
    let changes = ["policies.free.variables.x=5", "policies.payer.spend.1=buy coat"];
    let simulation = load(&heirs(), &changes).unwrap();
    assert_eq!(results(&simulation, "a_whale")[0], 25.0);
    let hats = |policy| simulation.run().unwrap().metric(policy, "total.count.hat.mean").unwrap().value;
    assert_eq!(["free", "payer"].map(hats), [Some(3.0), Some(0.0)]);
    let backwards = load(&heirs(), &["policies.a_whale.calendar.session_minutes.max=2"]).err().unwrap();
    assert_mentions(&backwards.to_string(), &["its min, 3, is above its max, 2"]);
}

#[test]
fn a_default_does_not_hide_what_is_inherited() {
    let scenario =
        raids(20, "targets.u = {}\npolicies.q = { raid = 't', random_raid_chance = 1 }\npolicies.p.like = 'q'");
    assert_on_average(&scenario, &[("total.raids.u.mean", 10.0)]);
}

#[test]
fn a_mix_can_be_like_a_mix() {
    let mixes =
        "policies.most.mix = { free = 1, payer = 0 }\npolicies.rich = { like = 'most', mix = { free = 0, payer = 1 } }";
    assert_eq!(results(&load(&(heirs() + mixes), &[]).unwrap(), "rich")[0], 21.0);
}

#[test]
fn sheets_and_studies_move_a_value_where_it_is_written_and_where_it_is_inherited() {
    let check = "checks.c = { metric = 'measure.sum.mean', policy = 'a_whale', min = 23.2, max = 23.8 }";
    let project = Project::with(&(heirs() + check));
    for owner in ["free", "a_whale"] {
        let key = format!("policies.{owner}.variables.x");
        project.sim(&format!("tune --scenario s.toml --knob {key}=0..9 --out {owner}")).exits(0);
        assert_near(project.value_of(&key, &format!("--scenario {owner}/tuned.toml")), 3.5, 0.3 + 1e-9);
        project.write("v.csv", format!("key,value\n{key},3.5\n"));
        project.sim("--scenario s.toml --values v.csv --out run").exits(0);
        project.sim("--scenario run/resolved.toml --out again").exits(0);
        assert_eq!(project.read("run/metrics.csv"), project.read("again/metrics.csv"));
    }
}

#[test]
fn optimize_keeps_an_heirs_habits_and_variables() {
    let project = Project::with(&heirs());
    let search = "--policy payer --metric total.final.gold.mean --maximize --budget 1000";
    project.sim(&format!("optimize --scenario s.toml {search} --out out")).exits(0);
    assert_mentions(&project.read("out/optimized.toml"), &["x = 1.0, y = 20", "session_minutes = [3, 3]"]);
}

#[test]
fn each_mistake_is_reported_once() {
    for (change, message) in [
        ("policies.free.like=a_whale", "circle: a_whale is like payer, which is like free, which is like a_whale"),
        ("policies.free.like=free", "circle: free is like free"),
        ("policies.payer.like=fre", "did you mean `free`?"),
        ("policies.free.spend=buy hut", "policies.free.spend"),
        ("policies.payer.variables.y=1 +", "policies.payer.variables.y"),
        ("policies.free.variables.z=1", "policies.free.variables"),
        ("policies.free.random_raid_chance=7", "policies.free.random_raid_chance"),
    ] {
        let error = load(&heirs(), &[change]).err().unwrap().to_string();
        assert_mentions(&error, &[message]);
        assert_eq!(error.matches("error").count(), 1, "{error}");
    }
    let warnings = load(&heirs(), &["policies.free.raid=['t', 't']"]).unwrap().warnings();
    let shadowed: Vec<_> = warnings.iter().filter(|(name, _)| *name == "shadowed_line").collect();
    assert!(shadowed.len() == 1 && shadowed[0].1.contains("policies.free.raid.2"), "{warnings:?}");
}

#[test]
fn a_chain_has_a_limit() {
    let chain = |last: u32| (1..=last).map(|n| format!("policies.p{n}.like = 'p{}'\n", n - 1)).collect::<String>();
    assert!(load(&raids(1, &(chain(32) + "policies.p0 = {}")), &[]).is_ok());
    assert_refused(&raids(1, &(chain(33) + "policies.p0 = {}")), &["deeper than the limit of 32 policies"]);
}
