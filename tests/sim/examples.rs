//! The shipped examples: their exact answers, and the ways in which a designer comes by them.

use balance_sim::Simulation;

use crate::support::*;

const WITHOUT_LUCK: [&str; 3] = ["levels", "idle", "energy"];

/// Each example's name, and its path under `scenarios/`.
fn examples() -> Vec<(String, String)> {
    let files = in_repository("scenarios/examples").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".toml")?.to_owned()));
    let beside_the_rest = ["next_blocks", "mod_grid"].map(|name| (name.into(), format!("{name}.toml")));
    names.map(|name| (name.clone(), format!("examples/{name}.toml"))).chain(beside_the_rest).collect()
}

#[test]
fn every_known_answer_of_a_real_game_is_matched() {
    let rows = parse_table(&std::fs::read_to_string(in_repository("tests/cases/games.csv")).unwrap());
    assert_eq!(rows.len(), 25);
    for rows in rows.chunk_by(|a, b| a["case"] == b["case"]) {
        let name = rows[0]["case"].as_str();
        let playthroughs = format!("run.playthroughs={}", if WITHOUT_LUCK.contains(&name) { 20 } else { 200_000 });
        let path = in_repository(&format!("scenarios/examples/{name}.toml"));
        let simulation = Simulation::load(path, &[&playthroughs]).unwrap();
        let findings = simulation.run().unwrap();
        for row in rows {
            let (found, exact) = (findings.metric(&row["policy"], &row["metric"]).unwrap(), number(row, "exact"));
            let has_luck = !row["metric"].ends_with(".p50") && !WITHOUT_LUCK.contains(&name) && name != "battle_pass";
            let error = if has_luck { (found.high.unwrap() - found.low.unwrap()) / (2.0 * 1.96) } else { 0.0 };
            // The answers are written to nine digits.
            assert!((found.value.unwrap() - exact).abs() <= 4.0 * error + 5e-9 * exact, "{found:?} for {row:?}");
        }
    }
}

#[test]
fn the_mod_grids_population_agrees_with_a_loop_written_by_hand() {
    let project = Project::new();
    project.sim("--scenario scenarios/mod_grid.toml --policy everyone --playthroughs 100000 --out o").exits(0);
    let rows = project.table("o/metrics.csv");
    // Means of a million playthroughs of that loop, each with half of its last digit.
    for (metric, expected, rounding) in [
        ("total.raids.mean", 165.9, 0.05),
        ("outcome.quit", 0.247, 0.0005),
        ("full_unlock.days.mean", 49.0, 0.05),
        ("dry_spell.days.mean", 10.9, 0.05),
    ] {
        let row = row(&rows, &[("metric", metric)]);
        let error = (number(row, "high") - number(row, "low")) / (2.0 * 1.96) * 1.1_f64.sqrt();
        assert_near(number(row, "value"), expected, 4.0 * error + rounding);
    }
}

#[test]
fn init_writes_each_example_with_all_that_it_needs_and_none_has_a_warning() {
    for (name, path) in examples() {
        let project = Project::with("");
        project.sim(&format!("init --example {name}")).exits(0).prints(&[&format!("sim --scenario scenarios/{path}")]);
        assert_eq!(project.sim(&format!("validate --strict --scenario scenarios/{path}")).exits(0).err, "", "{name}");
        assert!(!project.path("scenarios/first.toml").exists());
    }
}

#[test]
fn a_wrong_example_lists_them_all_and_an_edited_one_is_kept() {
    let project = Project::with("");
    let ran = project.sim("init --example gacha").exits(2);
    examples().iter().for_each(|(name, _)| assert_mentions(&ran.err, &[name]));
    assert!(!project.path("scenarios").exists());
    project.write("game/scenarios/examples/pity.toml", "mine").sim("init game --example pity").complains(&["Kept"]);
    assert_eq!(project.read("game/scenarios/examples/pity.toml"), "mine");
}

#[test]
fn each_examples_resolved_file_and_value_sheet_play_as_it_does() {
    for (name, path) in examples() {
        let (project, scenario) = (Project::with(""), in_repository("scenarios").join(path));
        let original = format!("--scenario '{}'", scenario.display());
        let metrics = |arguments: &str, out: &str| {
            project.sim(&format!("{arguments} --playthroughs 20 --no-checks --out {out}")).exits(0);
            project.read(&format!("{out}/metrics.csv"))
        };
        let first = metrics(&original, "first");
        assert!(metrics("--scenario first/resolved.toml", "again") == first, "{name}");
        assert_eq!(project.read("again/resolved.toml"), project.read("first/resolved.toml"));
        for style in ["comma", "semicolon", "plain"] {
            let sheet = project.sim(&format!("values {original} --csv-style {style}")).exits(0).out;
            project.write("v.csv", sheet.replacen("was", "note", 1));
            assert!(metrics(&format!("{original} --values v.csv"), "again") == first, "{name} in {style}");
        }
    }
}

#[test]
fn the_schema_accepts_each_example_and_what_is_resolved_from_it() {
    let project = Project::with("");
    let schema = jsonschema::validator_for(&serde_json::from_str(&project.sim("schema").out).unwrap()).unwrap();
    for (name, path) in examples() {
        let path = in_repository("scenarios").join(path);
        project.sim(&format!("--scenario '{}' --playthroughs 1 --no-checks --out o", path.display())).exits(0);
        for text in [std::fs::read_to_string(path).unwrap(), project.read("o/resolved.toml")] {
            let scenario = toml::from_str(&text).unwrap();
            assert!(schema.is_valid(&scenario), "{name}: {:?}", schema.validate(&scenario));
        }
    }
}

#[test]
fn the_album_the_roster_and_the_village_agree_with_an_independent_implementation() {
    let rows = parse_table(&std::fs::read_to_string(in_repository("tests/cases/families.csv")).unwrap());
    assert_eq!(rows.len(), 20);
    for rows in rows.chunk_by(|a, b| a["case"] == b["case"]) {
        let path = in_repository(&format!("scenarios/examples/{}.toml", rows[0]["case"]));
        let simulation = Simulation::load(path, &["run.playthroughs=4000"]).unwrap();
        let findings = simulation.run().unwrap();
        for row in rows {
            let found = findings.metric(&row["policy"], &row["metric"]).unwrap();
            let error =
                ((found.high.unwrap() - found.low.unwrap()) / (2.0 * 1.96)).hypot(number(row, "standard_error"));
            assert!(error < 0.04 * number(row, "value"), "{found:?} for {row:?}");
            assert_near(found.value.unwrap(), number(row, "value"), 4.0 * error);
        }
    }
}
