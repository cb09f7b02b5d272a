//! `sim sensitivity --relative-to`.

use crate::support::*;

/// On average `fast` earns 20 × (2 + bonus) × scale, and `slow` 20 × 2 × scale. So the ratio is 1 + bonus / 2.
const STYLES: &str = "run = { playthroughs = 300, max_raids = 20 }\nconstants = { bonus = 1.0, scale = 3.0 }
    variables.cash = 0\nmeasures = { earned.value = 'cash', nothing.value = '0 * cash' }
    targets.a.then = ['cash += roll(0, 2) * (2 + bonus) * scale']\ntargets.b.then = ['cash += roll(0, 4) * scale']
    policies = { fast.raid = ['a'], slow.raid = ['b'] }";

fn study(project: &Project, flags: &str) -> Ran {
    project.sim(&format!("sensitivity --scenario s.toml --only constants --out o {flags}"))
}

#[test]
fn what_moves_both_alike_drops_out_and_the_rest_is_ranked_by_the_ratio() {
    let project = Project::with(STYLES);
    let ran = study(&project, "--metric measure.earned.mean --relative-to slow").exits(0);
    ran.prints(&["relative to slow", "widens", "Cannot be told from zero: `constants.scale`."]);
    let rows = project.table("o/sensitivity.csv");
    assert!(rows.len() == 2 && rows.iter().all(|row| row["policy"] == "fast" && row["relative_to"] == "slow"));
    assert_eq!(rows[0]["key"], "constants.bonus");
    assert_near(number(&rows[0], "effect"), 0.1, 0.006);
    assert_near(number(&rows[1], "effect"), 0.0, 1e-9);
}

#[test]
fn intervals_cover_the_true_change_and_are_narrower_than_without_pairs() {
    let project = Project::with(STYLES);
    let covers = |seed: &u32| {
        study(&project, &format!("--metric measure.earned.mean --relative-to slow --seed {seed}")).exits(0);
        let rows = project.table("o/sensitivity.csv");
        let [low, high] = ["low", "high"].map(|end| number(row(&rows, &[("key", "constants.bonus")]), end));
        // Unpaired, each of the two ratios has an error of 1.5 × 0.24 / √300, for an interval 0.115 wide.
        assert!(high - low < 0.06, "{low} {high}");
        (low..=high).contains(&0.1)
    };
    assert!((1..=30).filter(covers).count() >= 27);
}

#[test]
fn a_reference_that_cannot_serve_is_refused_with_the_reason() {
    let project = Project::with(STYLES);
    for (flags, words) in [
        ("earned.mean --relative-to slw", "did you mean `slow`?"),
        ("earned.mean --relative-to slow --policy slow", "no other policy"),
        ("nothing.mean --relative-to slow", "is 0 for `slow`"),
    ] {
        study(&project, &format!("--metric measure.{flags}")).exits(2).complains(&[words]);
    }
}
