//! What reports say of rare outcomes, of the verdicts that hang on them, and of notices.

use crate::support::*;

/// In 100 playthroughs of one raid, the jackpot has a chance of one in ten million. It adds 100 to the mean.
const JACKPOT: &str = "
run = { playthroughs = 100, max_playthroughs = 200, max_raids = 1 }
resources.gold = {}
constants = { pay = 10, prize = 1e11 }
targets.t.then = ['gold += roll(pay, pay + 2)', 'do jackpot']
events.jackpot = { chance = 1e-9, then = ['gold = prize'] }
policies.p = {}
";
const CHECK: &str = "checks.income = { metric = 'total.final.gold.mean', min = 5, max = 50 }";
const REASON: &str = "is too rare to measure in";

#[test]
fn a_run_and_a_comparison_name_an_outcome_that_matters_and_hardly_came_up() {
    let project = Project::with(JACKPOT);
    for (command, page) in [("", "report"), ("compare --set constants.pay=20", "compare")] {
        let ran = project.sim(&format!("{command} --scenario s.toml --out o --markdown m.md")).exits(0);
        assert!(!ran.err.contains("jackpot"));
        for text in [ran.out, project.read("m.md"), project.read(&format!("o/{page}.html"))] {
            assert_mentions(
                &text,
                &["Rare outcomes", "100 playthroughs are too few", "happening can take", "100,000,000,000"],
            );
        }
    }
    for harmless in ["events.jackpot.chance=0.5", "constants.prize=500"] {
        assert!(!project.sim(&format!("--scenario s.toml --set {harmless}")).exits(0).out.contains("Rare outcomes"));
    }
}

#[test]
fn no_shipped_game_is_said_to_hang_on_a_rare_outcome() {
    let project = Project::new();
    for name in ["first", "expansion"] {
        assert!(
            !project
                .sim(&format!("--scenario scenarios/{name}.toml --no-checks"))
                .exits(0)
                .out
                .contains("Rare outcomes")
        );
    }
}

#[test]
fn a_verdict_that_hangs_on_a_rare_outcome_is_unsure_everywhere() {
    let project = Project::with(&format!("{JACKPOT}{CHECK}"));
    let ran = project.sim("--scenario s.toml --out o --markdown m.md --junit j.xml").exits(3);
    for text in [ran.out, project.read("m.md"), project.read("o/report.html")] {
        assert_mentions(&text, &["UNSURE", REASON]);
    }
    assert_mentions(&project.read("j.xml"), &[REASON, "failures=\"1\""]);
    assert_eq!(project.table("o/checks.csv")[0]["verdict"], "unsure");
    project.sim("--scenario s.toml --quiet").exits(3).complains(&[REASON]);

    project
        .sim("sweep --scenario s.toml --metric total.final.gold.mean --vary constants.prize=1000,1e11 --out o")
        .exits(0);
    let verdicts: Vec<String> = project.table("o/sweep.csv").iter().map(|row| row["checks"].clone()).collect();
    assert_eq!(verdicts, ["pass", "unsure"]);
}

#[test]
fn tune_confirms_nothing_that_hangs_on_a_rare_outcome() {
    let project = Project::with(&format!("{JACKPOT}{CHECK}"));
    for pay in [10, 1] {
        let job = format!("tune --scenario s.toml --set constants.pay={pay} --knob constants.pay=1..20 --out o");
        project.sim(&job).exits(1).prints(&[REASON]);
    }
}

#[test]
fn a_notice_is_not_called_a_warning_on_the_page() {
    let project = Project::with("run = { playthroughs = 2, max_raids = 2 }\ntargets.t.minutes = 0.04\npolicies.p = {}");
    project.sim("--scenario s.toml --out o").exits(0);
    let page = project.read("o/report.html");
    assert!(page.contains("Notice: ") && !page.contains("Warning: "));
}
