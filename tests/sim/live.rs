//! What `sim live` plays and posts. `tests/browser` drives the page itself.

use balance_sim::{Simulation, Verdict};
use serde_json::json;

use crate::served::Served;
use crate::support::*;

/// It ends after `price` raids.
const COUNTING: &str =
    "constants.price = 10\nrun = { playthroughs = 64, until = \"done\" }\nmilestones.done = \"raids >= price\"";

/// Of the tag that `html` starts in.
fn attribute<'a>(html: &'a str, name: &str) -> Option<&'a str> {
    html.split('>').next()?.split_once(&format!("data-{name}=\""))?.1.split('"').next()
}

#[test]
fn the_settled_figures_and_verdicts_are_exactly_those_of_a_run_with_the_same_overrides() {
    let games = [("first", "grid.tiers.far.cost", 1_500.0), ("examples/village", "constants.timer_scale", 0.5)];
    for (name, key, value) in games {
        let (project, file) = (Project::new(), format!("scenarios/{name}.toml"));
        let live = Served::start(&project, &format!("{file} --playthroughs 20 --seed 5 --set run.max_playthroughs=80"));
        let html = live.moves(&[(key, value)]).settled();
        let overrides = ["run.playthroughs=20", "run.seed=5", "run.max_playthroughs=80", &format!("{key}={value}")];
        let simulation = Simulation::load(project.path(&file), &overrides).unwrap();
        let (run, answers) = (simulation.run().unwrap(), Vec::from_iter(html.split("class=\"answer\"").skip(1)));
        assert!(answers.len() > 3, "{name}");
        for answer in answers {
            let [policy, metric, shown] = ["policy", "metric", "value"].map(|it| attribute(answer, it));
            assert_eq!(
                shown.map(|it| it.parse().unwrap()),
                run.metric(policy.unwrap(), metric.unwrap()).unwrap().value
            );
        }
        let checks = run.checks().unwrap();
        for verdict in [Verdict::Pass, Verdict::Unsure, Verdict::Fail] {
            let shown = html.matches(&format!("badge {}", verdict.name())).count();
            assert_eq!(shown, checks.iter().filter(|check| check.verdict == verdict).count(), "{name}");
        }
    }
}

#[test]
fn a_change_is_told_against_the_files_or_a_pinned_state() {
    let project = Project::with(&format!("{COUNTING}{BARE}"));
    let live = Served::start(&project, "s.toml");
    assert!(!live.settled().contains("class=\"word"));
    assert_mentions(&live.moves(&[("constants.price", 14.0)]).settled(), &[">longer<", "+4, was 10"]);
    live.obey("pin");
    assert_mentions(&live.settled(), &[">no change<"]);
    assert_mentions(&live.moves(&[("constants.price", 11.0)]).settled(), &[">shorter<", "-3, was 14"]);
    live.obey("unpin");
    assert_mentions(&live.settled(), &[">longer<", "+1, was 10"]);
}

#[test]
fn the_next_move_gets_away_from_a_playthrough_that_would_take_hours() {
    let endless = "constants.raids_to_play = 1\nrun = { playthroughs = 4, max_raids = 10_000_000, until = \"raids >= raids_to_play\" }\n\
        variables.x = 0\npurchases.step = { requires = \"x < 90_000 * raids\", then = [\"x += 1\"] }\n\
        [targets.t]\n[policies.p]\nspend = [\"buy step\"]";
    let project = Project::with(endless);
    let live = Served::start(&project, "s.toml");
    live.settled();
    live.moves(&[("constants.raids_to_play", 1e7)]);
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert_mentions(&live.moves(&[("constants.raids_to_play", 2.0)]).settled(), &["+1, was 1"]);
}

#[test]
fn a_move_can_mend_a_game_that_breaks_in_play() {
    let project = Project::with(&format!("{COUNTING}\nconstants.parts = 0\nmeasures.each = \"raids / parts\"{BARE}"));
    let live = Served::start(&project, "s.toml");
    assert_mentions(&live.board_when(|it| it["playMistake"].is_object()).to_string(), &["s.toml:5", "zero"]);
    assert_mentions(&live.moves(&[("constants.parts", 4.0)]).settled(), &["data-value=\"2.5\""]);
    assert!(live.board()["playMistake"].is_null());
}

#[test]
fn a_number_is_refused_outside_what_its_key_takes() {
    let project = Project::with(&format!("{COUNTING}{BARE}"));
    let live = Served::start(&project, "s.toml");
    let refusals = [("targets.t.recruit_chance", 1.5), ("crew.size", 2.5), ("crew.size", -1.0)];
    let words = refusals.map(|(key, value)| live.try_move(key, value).unwrap_err());
    assert_mentions(&words.concat(), &["must be at most 1.", "must be a whole number.", "must be at least 0."]);
    assert_eq!(live.board()["moves"]["numbers"], json!({}));
}

#[test]
fn a_missing_file_is_waited_for_and_moves_outlast_their_keys_absence() {
    let project = Project::with("extends = \"base.toml\"");
    let live = Served::start(&project, "s.toml");
    assert_mentions(&live.board()["fileMistake"].to_string(), &["s.toml:1", "no such file"]);
    let base = format!("{COUNTING}{BARE}");
    project.write("base.toml", &base);
    live.settled();
    live.moves(&[("constants.price", 14.0)]);
    project.write("base.toml", base.replace("price", "cost"));
    live.board_when(|board| board["moves"]["numbers"] == json!({}));
    project.write("base.toml", &base);
    live.board_when(|board| board["moves"]["numbers"] == json!({ "constants.price": 14.0 }));
}
