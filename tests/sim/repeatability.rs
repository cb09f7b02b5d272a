//! The same scenario and seed give the same bytes, and nothing else matters.

use std::collections::HashSet;

use crate::support::*;

const SHIPPED: &str = "--scenario scenarios/expansion.toml --playthroughs 300";

#[test]
fn every_file_is_the_same_at_1_2_and_7_threads() {
    let project = Project::new();
    let commands = [
        format!("{SHIPPED} --raw"),
        format!("compare {SHIPPED} --policy casual --set crew.size=3"),
        format!("sweep {SHIPPED} --policy casual --vary crew.size=2,3 --metric full_unlock.hours.p50"),
        format!("sensitivity {SHIPPED} --policy casual --only upkeep --metric full_unlock.hours.p50"),
        "tune --scenario scenarios/first.toml --playthroughs 300 --knob grid.tiers.far.cost=500..3000 --set grid.tiers.far.cost=2500".into(),
    ];
    for threads in [1, 2, 7] {
        commands
            .iter()
            .for_each(|command| _ = project.sim(&format!("{command} --threads {threads} --out o{threads}")).exits(0));
    }
    assert_eq!(project.snapshot("o1").len(), 24);
    assert!(project.snapshot("o1") == project.snapshot("o2") && project.snapshot("o1") == project.snapshot("o7"));
}

#[test]
fn a_population_with_real_valued_measures_is_the_same_at_1_2_and_7_threads() {
    let project = Project::new();
    project.write(
        "s.toml",
        "extends = 'scenarios/mod_grid.toml'\nvariables.x = 'normal(0, 1) * 10 ^ roll(-9, 30)'\nmeasures.wild = 'x'",
    );
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        project
            .sim(&format!("--scenario s.toml --playthroughs 700 --no-checks --raw --threads {threads} --out o"))
            .exits(0);
        project.snapshot("o")
    });
    assert!(one == two && one == seven);
}

#[test]
fn the_working_folder_makes_no_difference() {
    let project = Project::new();
    project.sim(&format!("{SHIPPED} --out near")).exits(0);
    let from_afar = format!(
        "--scenario '{}' --playthroughs 300 --out ../../far",
        project.path("scenarios/expansion.toml").display()
    );
    assert!(project.command(&from_afar).current_dir(project.path("scenarios/base")).output().unwrap().status.success());
    assert!(project.snapshot("near") == project.snapshot("far"));
}

#[test]
fn a_playthrough_depends_on_neither_the_count_nor_the_other_policies() {
    let project = Project::new();
    project.sim(&format!("{SHIPPED} --raw --out all")).exits(0);
    project.sim("--scenario scenarios/expansion.toml --playthroughs 40 --policy Casual --raw --out one").exits(0);
    let casual: Vec<Row> =
        project.table("all/playthroughs.csv").into_iter().filter(|row| row["policy"] == "casual").take(40).collect();
    assert_eq!(project.table("one/playthroughs.csv"), casual);
}

#[test]
fn neighbouring_seeds_share_no_playthroughs() {
    let project =
        Project::with("run.max_raids = 1\nresources.gold.per_roll = [0, 1e15]\ntargets.t.loot.gold = 1\n[policies.p]");
    let mut hauls = HashSet::new();
    for seed in 0..4 {
        project.sim(&format!("--scenario s.toml --playthroughs 2000 --seed {seed} --raw --out o")).exits(0);
        hauls.extend(project.table("o/playthroughs.csv").into_iter().map(|row| row["total.looted.gold"].clone()));
    }
    assert_eq!(hauls.len(), 8_000);
}

#[test]
fn resolved_toml_gives_the_same_results() {
    let project = Project::new();
    project.sim(&format!("{SHIPPED} --seed 18446744073709551615 --set stations.vault.tiers.2.cap=4 --set targets.dump.per_roll.trash.max=9 --out a")).exits(0);
    project.sim("--scenario a/resolved.toml --out b").exits(0);
    for file in ["metrics.csv", "checks.csv", "resolved.toml"] {
        assert_eq!(project.read(&format!("a/{file}")), project.read(&format!("b/{file}")), "{file}");
    }
}

#[test]
fn the_example_reports_are_current() {
    let project = Project::new();
    project.sim("--scenario scenarios/expansion.toml").exits(0);
    let examples: Vec<_> = in_repository("reports/example").read_dir().unwrap().map(Result::unwrap).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (name, kept) =
            (example.file_name().into_string().unwrap(), std::fs::read_to_string(example.path()).unwrap());
        assert!(
            project.read(&format!("reports/expansion/{name}")) == kept,
            "reports/example/{name} is out of date: see docs/development.md"
        );
    }
}

#[test]
fn so_is_every_file_of_a_game_with_families_and_timers() {
    let (project, village) = (Project::with(""), in_repository("scenarios/examples/village.toml"));
    for threads in [1, 2, 7] {
        let options = format!("--playthroughs 100 --no-checks --raw --threads {threads} --out o{threads}");
        project.sim(&format!("--scenario '{}' {options}", village.display())).exits(0);
    }
    assert!(project.snapshot("o1") == project.snapshot("o2") && project.snapshot("o1") == project.snapshot("o7"));
}
