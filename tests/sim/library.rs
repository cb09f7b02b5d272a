//! The public library, as an editor would use it.

use balance_sim::{Error, Place, Progress, Simulation};

use crate::support::*;

/// Each raid brings 10 gold, so it takes 10 raids.
const MINE: &str = "run = { until = 'gold >= 100', playthroughs = 40 }\nresources.gold.per_roll = 10
targets.t.loot.gold = 1\npolicies = { p = {}, q = {} }\n";

fn mine(more: &str, overrides: &[&str]) -> Result<Simulation, Error> {
    Simulation::from_text(&format!("{MINE}{more}"), "mine.toml", overrides)
}

fn places(error: Error) -> Vec<Option<Place>> {
    error.problems().into_iter().map(|problem| problem.place).collect()
}

#[test]
fn unsaved_text_stands_in_for_its_file_and_finds_its_neighbours() {
    let project = Project::with("this is not read");
    project.write("base.toml", MINE);
    let simulation = Simulation::from_text("\u{feff}extends = 'base.toml'\r\n", project.path("s.toml"), &[]).unwrap();
    assert_eq!(simulation.policies(), ["p", "q"]);
    let findings = simulation.run().unwrap();
    assert_eq!(findings.metric("p", "total.raids.mean").unwrap().value, Some(10.0));
    let metrics = simulation.metrics();
    assert!(
        metrics.contains(&"loot.t.gold.share".into()) && metrics.iter().all(|name| findings.metric("q", name).is_ok())
    );
}

#[test]
fn a_distribution_has_each_value_and_those_who_missed() {
    let simulation = mine("milestones = { half = 'gold >= 50', never = 'gold > 500' }", &[]).unwrap();
    let findings = simulation.run().unwrap();
    let found = |name| findings.distribution("p", name).map(|found| (found.counts, found.missed));
    assert_eq!(found("half.raids").unwrap(), (vec![(5.0, 40)], 0));
    assert_eq!(found("never.raids").unwrap(), (vec![], 40));
    assert_eq!(found("loot.t.gold").unwrap(), (vec![(10.0, 400)], 0));
    assert!(found("half.reached").is_err());
}

#[test]
fn mistakes_faults_in_play_and_warnings_have_their_places_as_data() {
    let at = |line, columns| Some(Place::Text { file: "mine.toml".into(), line, columns });
    assert_eq!(places(mine("milestones.'été' = 'glod > 1'", &[]).unwrap_err()), [at(5, 20..24)]);
    assert_eq!(places(mine("", &["run.max_raids=many"]).unwrap_err()), [Some(Place::Argument("many".into()))]);
    let broken = mine("measures.m = '1 / (gold - 100)'", &[]).unwrap().run().unwrap_err();
    assert!(!broken.is_cancelled() && matches!(places(broken)[..], [Some(Place::Text { line: 5, .. })]));
    let cautions = mine("resources.gem = {}\nmilestones.rich = 'gem > 0'", &[]).unwrap().cautions();
    assert!(cautions.iter().any(|it| it.warning.is_some() && matches!(it.place, Some(Place::Text { line: 6, .. }))));

    let project = Project::with("");
    project.write("t.csv", "name,minutes\nt,soon!");
    let tabled = Simulation::from_text("tables.targets.file = 't.csv'\npolicies.p = {}", project.path("s.toml"), &[]);
    assert!(matches!(&places(tabled.unwrap_err())[..], [Some(Place::Cell { cell, .. })] if cell == "B2"));
}

#[test]
fn work_is_followed_and_cancelled_from_another_thread() {
    let progress = Progress::default();
    mine("", &[]).unwrap().run_with(&progress).unwrap();
    assert_eq!(progress.played_and_planned(), (80, 80));
    let endless = mine("", &["run.playthroughs=1e9"]).unwrap();
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| endless.run_with(&progress).unwrap_err());
        while progress.played_and_planned().0 == 80 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(playing.join().unwrap().is_cancelled());
    });
}

#[test]
fn a_sample_is_refined_into_the_run_itself_and_outlives_a_cancelled_refinement() {
    let simulation = mine("", &["resources.gold.per_roll=[1, 19]"]).unwrap();
    let (progress, cancelled) = (Progress::default(), Progress::default());
    let mut findings = simulation.sample(8, &progress).unwrap();
    cancelled.cancel();
    assert!(findings.refine(20, &cancelled).unwrap_err().is_cancelled());
    assert_eq!(findings.playthroughs(), 8);
    for (asked, reached) in [(20, 20), (3, 20), (1_000, 40)] {
        findings.refine(asked, &progress).unwrap();
        assert_eq!(findings.playthroughs(), reached);
    }
    assert_eq!(progress.played_and_planned(), (80, 80));
    let whole = simulation.run().unwrap();
    for name in simulation.metrics() {
        assert_eq!(findings.metric("q", &name).unwrap(), whole.metric("q", &name).unwrap(), "{name}");
    }
    assert_eq!([0, 1_000].map(|asked| simulation.sample(asked, &progress).unwrap().playthroughs()), [1, 40]);
}

#[test]
fn a_copy_takes_further_overrides_and_its_values_say_where_they_were_set() {
    let value = |simulation: &Simulation, key| {
        simulation.values().into_iter().find(|it| it.key == key).map(|it| (it.value, it.place)).unwrap()
    };
    let (gold, rolls) = ("resources.gold.per_roll", "targets.t.loot_rolls");
    let first = mine("", &[&format!("{rolls}=2")]).unwrap();
    let second = first.with(&[&format!("{gold}=25")]).unwrap();
    assert_eq!(value(&first, gold), (10.0, Some(Place::Text { file: "mine.toml".into(), line: 2, columns: 26..28 })));
    assert_eq!(value(&second, gold), (25.0, Some(Place::Argument("25".into()))));
    assert_eq!(second.run().unwrap().metric("p", "total.raids.mean").unwrap().value, Some(2.0));
    assert!(first.with(&["no.such=1"]).is_err());
}

#[test]
fn each_study_gives_what_arithmetic_does() {
    let (progress, raids, key) = (&Progress::default(), "total.raids.mean", "resources.gold.per_roll");
    let simulation = mine("checks.c = { metric = 'total.raids.mean', max = 5 }", &[]).unwrap();
    let compared = simulation.compare(&mine("", &[&format!("{key}=25")]).unwrap(), progress).unwrap();
    let change = compared.iter().find(|row| row.metric == raids).unwrap();
    assert_eq!((change.before, change.after, change.is_clear), (Some(10.0), Some(4.0), true));

    let swept = simulation.sweep(&[&format!("{key}=20,50")], &[raids], progress).unwrap();
    let swept: Vec<_> = swept.iter().map(|row| (&*row.values[0], &*row.policy, row.estimate.value.unwrap())).collect();
    assert_eq!(swept, [("20", "p", 5.0), ("20", "q", 5.0), ("50", "p", 2.0), ("50", "q", 2.0)]);

    let lever = simulation.sensitivity(raids, &[key], progress).unwrap().remove(0);
    assert_eq!((lever.moved, lever.effect.before, lever.effect.after), ([9.0, 11.0], Some(12.0), Some(10.0)));

    assert_eq!(simulation.tune(&[&format!("{key}=10..40:10")], progress).unwrap(), Some(vec![20.0]));
    assert_eq!(simulation.tune(&[&format!("{key}=10..15")], progress).unwrap(), None);
}

#[test]
fn the_best_play_comes_as_lines_with_its_gain() {
    // The vein brings 50 gold a raid, so it takes 2 where the written policies take 10.
    let vein = "targets.vein = { loot_rolls = 5, loot.gold = 1 }";
    let simulation = mine(vein, &["policies.p.raid=['t']", "policies.q.raid=['t']"]).unwrap();
    let best = simulation.optimize("total.raids.mean", false, Some(5_000), &Progress::default()).unwrap();
    assert_eq!(best.raid, ["vein"]);
    assert_eq!((best.gain.before, best.gain.after, best.gain.is_clear), (Some(10.0), Some(2.0), true));
    assert!(simulation.optimize("total.raids.mean", false, Some(0), &Progress::default()).is_ok());
}
