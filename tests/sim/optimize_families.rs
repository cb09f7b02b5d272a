//! `sim optimize` on families, in games without luck whose best play is known from arithmetic.

use balance_sim::Simulation;

use crate::support::*;

const SCORE: &str = "measure.score.mean";

/// The answer's score by an ordinary run of `optimized.toml`, which has to be what the search said, and its lines.
fn best_play(scenario: &str, arguments: &str) -> (f64, Vec<String>) {
    let project = Project::with(scenario);
    project.sim(&format!("optimize --scenario s.toml --out o --metric {SCORE} --maximize {arguments}")).exits(0);
    let simulation = Simulation::load(project.path("o/optimized.toml"), &[]).unwrap();
    let findings = simulation.run().unwrap();
    let (score, rows) = (findings.metric("optimized", SCORE).unwrap().value.unwrap(), project.table("o/optimize.csv"));
    assert_eq!(number(row(&rows, &[("kind", "start")]), "after"), score);
    let lines = rows.iter().filter(|row| ["raid", "spend"].contains(&row["kind"].as_str()));
    (score, lines.map(|row| row["name"].clone()).collect())
}

/// Forty members, whose cells `cells` gives for the numbers 1 to 40. They come in a shuffled order.
fn rows(cells: impl Fn(usize) -> String) -> String {
    (0..40).map(|place| format!("rows.m{place} = {{ {} }}\n", cells((17 * place + 5) % 40 + 1))).collect()
}

#[test]
fn it_finds_the_generators_that_return_most_for_their_price() {
    // Every fourth returns 3 for each gold and costs 10. The others return 2 or 1, and cost less or give more.
    let cells = |number: usize| {
        let (price, rate) = [(10, 30), (5, 5), (20, 40), (10, 10)][number % 4];
        format!("price = {price}, rate = {rate}")
    };
    let scenario = format!(
        "run = {{ playthroughs = 20, max_raids = 3 }}\nresources.gold.start = 100\nvariables.income = 0\ntargets.t = {{}}
        measures.score = 'income'\npolicies.p.spend = ['buy cheapest of build']\n[each.generator]\n{}
        purchases.build = {{ limit = 1, cost.gold = 'generator.price', then = ['income += generator.rate'] }}",
        rows(cells)
    );
    let (score, lines) = best_play(&scenario, "--budget 20000");
    assert_eq!(score, 300.0, "{lines:?}");
    assert!(lines.iter().all(|line| !line.contains("build.")), "{lines:?}");
}

#[test]
fn it_chooses_by_the_gain_at_the_next_level() {
    // The gains are 9 then 1, 8 then 7, and 2 then 1. Any three upgrades give at most 9 + 8 + 7.
    let scenario = "run = { playthroughs = 20, max_raids = 3 }\nresources.gold = {}\ntargets.t.then = ['gold += 1']
        measures.score = 'sum(mill.output[level] for mill)'\npolicies.p.spend = ['buy improve']
        [each.mill]
        rows = { a.output = [90, 92, 93], b.output = [50, 59, 60], c.output = [10, 18, 25] }
        variables.level = 1
        purchases.improve = { requires = 'mill.output[level + 1] > 0', limit = 2, cost.gold = 1, then = ['level += 1'] }";
    let (score, lines) = best_play(scenario, "--budget 20000");
    assert_eq!(score, 150.0 + 24.0, "{lines:?}");
}

#[test]
fn it_finds_the_richest_stage_that_can_be_won() {
    // Strength grows from 4 by 4 a raid, and a stage pays its enemy's strength: 4 + 8 + ... + 40.
    let scenario = format!(
        "run = {{ playthroughs = 20, max_raids = 10 }}\nvariables = {{ strength = 4, won = 0 }}\nmeasures.score = 'won'
        policies.p.raid = ['fight']\n[each.stage]\n{}
        targets.fight.then = ['won += stage.enemy if strength >= stage.enemy', 'strength += 4']",
        rows(|number| format!("enemy = {number}"))
    );
    let (score, lines) = best_play(&scenario, "--budget 30000");
    assert_eq!(score, 220.0, "{lines:?}");
}

#[test]
fn it_starts_from_choosing_lines_as_they_are_written() {
    let raid = [
        "fight with highest stage.number if stage.size > 9",
        "fight with lowest (stage.size) if gold < 3 and raids < 2",
    ];
    let spend = [
        "buy cheapest of boots, build max 2",
        "buy cheapest of build, wall if stage.size > 1",
        "buy build with lowest count.build + 1 max 1 if gold > 1 and raids > 0 or stage.size > 1",
        "save for wall.b",
        "save for wall if count(stage if gold > 1 and count.wall == 0) > 0",
    ];
    let scenario = format!(
        "run = {{ playthroughs = 20, max_raids = 3 }}\nresources.gold.start = 9\nmeasures.score = 'raids'
        purchases.boots.cost.gold = 1\npolicies.p = {{ raid = {raid:?}, spend = {spend:?} }}
        [each.stage]\nrows = {{ a.size = 1, b.size = 2 }}\ntargets.fight = {{}}
        purchases = {{ build.cost.gold = 'stage.size', wall.cost.gold = 2 }}"
    );
    assert_eq!(best_play(&scenario, "--budget 2000").1, [&raid[..], &spend].concat());
}
