//! `sim optimize`, on games whose best play is known.

#[path = "../cases/optimize/best.rs"]
mod best;

use balance_sim::Simulation;

use crate::support::*;

const QUICK: &str = "optimize --scenario s.toml --out out --budget 20000";
const HOME: &str = "--metric home.minutes.mean";

fn game(name: &str) -> Project {
    Project::with(&std::fs::read_to_string(case(&format!("optimize/{name}"))).unwrap())
}

fn with_more(name: &str, more: &str) -> Project {
    let project = game(name);
    project.write("base.toml", project.read("s.toml")).write("s.toml", format!("extends = 'base.toml'\n{more}"));
    project
}

/// Of the policy in `optimized.toml`, by an ordinary run on another seed.
fn measured(project: &Project, metric: &str) -> f64 {
    let simulation = Simulation::load(project.path("out/optimized.toml"), &["run.seed=77", "run.playthroughs=4000"]);
    simulation.unwrap().run().unwrap().metric("optimized", metric).unwrap().value.unwrap()
}

fn lines(project: &Project) -> Vec<String> {
    let rows = project.table("out/optimize.csv").into_iter();
    rows.filter(|row| ["raid", "spend"].contains(&row["kind"].as_str())).map(|row| row["name"].clone()).collect()
}

#[test]
fn it_comes_within_two_percent_of_the_best_play() {
    // Those that turn most on chance need more playthroughs than a test has. `cargo bench --bench optimizing` plays them all.
    for puzzle in best::puzzles().iter().filter(|puzzle| !["pig", "deadline", "already_best"].contains(&puzzle.game)) {
        let project = Project::with(&std::fs::read_to_string(puzzle.path()).unwrap());
        let direction = if puzzle.maximize { "--maximize" } else { "" };
        let budget = if puzzle.metric.ends_with("p50") { 200_000 } else { 20_000 };
        let goal = format!("--metric {} {direction}", puzzle.metric);
        project.sim(&format!("optimize --scenario s.toml --out out --budget {budget} {goal}")).exits(0);
        let shortfall = puzzle.shortfall(measured(&project, puzzle.metric));
        assert!(shortfall.abs() <= 0.02, "{}: {shortfall}\n{}", puzzle.game, project.read("out/optimized.toml"));
    }
}

#[test]
fn it_claims_no_gain_where_the_written_policy_is_the_best() {
    // A ferry that fails two in five is no help to the slowest tenth.
    for (name, goal, line) in
        [("already_best", "total.final.gold.mean --maximize", "mine"), ("ferry", "home.minutes.p90", "road")]
    {
        let project = game(name);
        project.sim(&format!("{QUICK} --metric {goal} --max-gain 0%")).exits(0).prints(&[
            "Nothing was found",
            "no proof",
            "PASS",
        ]);
        assert_eq!(number(row(&project.table("out/optimize.csv"), &[("kind", "start")]), "difference"), 0.0);
        assert_eq!(lines(&project), [line]);
    }
}

#[test]
fn it_cannot_win_by_dropping_out() {
    let project = with_more("cliff", "policies.reckless.raid = ['cliff']");
    project
        .sim(&format!("{QUICK} {HOME}"))
        .exits(0)
        .prints(&["against 200 for `written`", "not surely beat `reckless`"]);
    assert_eq!(measured(&project, "outcome.finished"), 1.0);

    // Running into `max_raids` or getting stuck would spend the least.
    let project = Project::with(
        "run = { until = 'miles >= 5', max_raids = 20 }\nresources = { coins = { start = 50 }, miles = {} }\n\
         targets = { bus = { cost = { coins = 2 }, then = ['miles += 1'] }, bench = {} }\npolicies.p.raid = ['bus']",
    );
    project.sim(&format!("{QUICK} --metric total.spent.coins.p50")).exits(0).prints(&["Nothing was found"]);
}

#[test]
fn each_line_that_is_left_is_worth_something_and_the_differences_are_named() {
    let project =
        with_more("smithy", "policies.written.raid = ['quarry if gold < 0', 'river if ore < 99 and raids >= 0']");
    let ran = project.sim(&format!("{QUICK} --metric rich.minutes.mean")).exits(0);
    ran.prints(&[
        "290",
        "against 1,000 for `written`",
        "gain of 71%",
        "Raids at vein 0 20",
        "gold from jeweller 0 1,000",
    ]);
    let table = project.table("out/optimize.csv");
    assert_eq!(number(row(&table, &[("kind", "sink"), ("name", "purchase.pick"), ("measured", "ore")]), "after"), 5.0);
    assert!(lines(&project).len() <= 5, "{:?}", lines(&project));
    for line in lines(&project) {
        let worth = row(&table, &[("name", &line), ("measured", "rich.minutes.mean")]);
        assert!(worth["before"] == "#N/A" || number(worth, "high") < 0.0, "{worth:?}");
    }
}

#[test]
fn the_reported_gain_is_that_of_a_run_on_the_seed_that_it_names() {
    let project = game("kennel");
    let said = project.sim(&format!("{QUICK} --metric rich.raids.mean --seed 5 --playthroughs 300")).exits(0).out;
    let seed = said.split_whitespace().skip_while(|word| *word != "seed").nth(1).unwrap().trim_end_matches(',');
    assert_ne!(seed, "5");
    project.sim(&format!("--scenario out/optimized.toml --out run --seed {seed} --playthroughs 300")).exits(0);
    let [found, run] = ["out/optimize.csv", "run/metrics.csv"].map(|file| project.table(file));
    let (gain, run) =
        (row(&found, &[("kind", "start")]), row(&run, &[("policy", "optimized"), ("metric", "rich.raids.mean")]));
    assert_eq!((&gain["after"], number(gain, "before")), (&run["value"], 100.0));
    // The written policy takes 100 raids whatever the luck, so all the doubt is that of the other side. A run adds a
    // little for its own extremes.
    let [gain, run] = [gain, run].map(|found| number(found, "high") - number(found, "low"));
    assert!((gain - 1e-6..1.05 * gain).contains(&run), "{gain} and {run}");
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads_and_within_the_budget() {
    let project = Project::new();
    let said = [1, 3].map(|threads| {
        let arguments = "--scenario scenarios/first.toml --metric full_unlock.hours.p50 --budget 6000";
        project.sim(&format!("optimize {arguments} --threads {threads} --out out{threads}")).exits(0).out
    });
    assert!(project.snapshot("out1") == project.snapshot("out3"));
    let words: Vec<&str> = said[0].split_whitespace().collect();
    let used: u64 =
        words.windows(2).find(|pair| pair[1] == "playthroughs:").unwrap()[0].replace(',', "").parse().unwrap();
    assert!((3_000..=6_000).contains(&used), "{used}");
}

#[test]
fn max_gain_fails_only_past_the_best_written_policy() {
    // From 200 minutes to 130 is a gain of 35%.
    let project = game("cliff");
    project.sim(&format!("{QUICK} {HOME} --max-gain 40%")).exits(0).prints(&["PASS"]);
    project.sim(&format!("{QUICK} {HOME} --max-gain 0.3 --quiet")).exits(1).complains(&["FAIL", "30%", "buy boots"]);
    let project =
        with_more("cliff", "policies.shod = { raid = ['chores if raids < 4', 'road'], spend = ['buy boots'] }");
    project.sim(&format!("{QUICK} {HOME} --policy written --max-gain 30%")).exits(0).prints(&["gain of 35%", "PASS"]);
}

#[test]
fn the_player_keeps_their_calendar_their_variables_and_their_luck() {
    let more = "variables.skill = 0\nevents.harvest.then = ['coins += 40 + skill + 4 * count.tree']\n\
                policies.rare = { variables.skill = 'roll(0, 900)', calendar.sessions_per_day = 'if(day > 25, 1, 0)', spend = ['buy tree if day == 29'] }\n\
                policies.all.mix = { rare = 1, written = 1 }";
    let (project, goal) = (with_more("orchard", more), "--metric total.final.coins.mean --maximize");
    project.sim(&format!("{QUICK} {goal} --policy rare")).exits(0).prints(&["It has no lines"]);
    // Five harvests, and no time for a tree to pay.
    assert_eq!(measured(&project, "total.sessions.max"), 5.0);
    assert_near(measured(&project, "total.final.coins.mean"), 5.0 * (40.0 + 450.0), 90.0);

    project.sim(&format!("{QUICK} {goal} --policy all")).exits(2).complains(&["`all` is a mix", "`rare` or `written`"]);
}

#[test]
fn an_answer_keeps_overrides_and_edits_and_can_be_searched_from_again() {
    let project = game("cliff");
    project.sim(&format!("{QUICK} {HOME} --set targets.chores.minutes=5")).exits(0);
    assert_eq!(measured(&project, "home.minutes.mean"), 115.0);
    project.sim(&format!("{QUICK} {HOME}")).exits(0);
    assert!(!project.path("out/optimized.kept-1.toml").exists());

    project.write("out/optimized.toml", project.read("out/optimized.toml") + "random_raid_chance = 0.01\n");
    project
        .sim(&format!("optimize --scenario out/optimized.toml --out again --budget 20000 {HOME} --policy written"))
        .exits(0);
    assert!(!project.read("again/optimized.toml").contains("random_raid_chance"));
    project.sim("validate --scenario again/optimized.toml").exits(0);
    project.sim(&format!("{QUICK} {HOME}")).exits(0);
    assert_mentions(&project.read("out/optimized.kept-1.toml"), &["random_raid_chance"]);
}

#[test]
fn a_candidate_that_breaks_a_rule_is_left_out_and_reported() {
    let project = with_more("cliff", "purchases.refund = { then = ['coins += 0'] }");
    project
        .sim(&format!("optimize --scenario s.toml --out out --budget 4000 {HOME}"))
        .exits(0)
        .prints(&["break a rule", "`purchases.refund`"]);
}

#[test]
fn what_cannot_be_searched_is_refused_with_its_cause() {
    let project = with_more("cliff", "policies.other = {}");
    for (arguments, cause) in [
        ("--metric home.minutes.max", "has no interval"),
        ("--metric home.minutes.maen", "did you mean `home.minutes.mean`"),
        ("--metric home.reached --policy writen", "did you mean `written`"),
        ("--metric home.reached --policy written --policy other", "starts from one policy"),
        ("--metric home.reached --max-gain 20", "such as 20%"),
        ("--metric home.reached --budget 5", "from 1000"),
    ] {
        project.sim(&format!("optimize --scenario s.toml {arguments}")).exits(2).complains(&[cause]);
    }
}
