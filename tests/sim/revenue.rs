//! Measures that a few players make up, and measures that leave out those who quit.

use crate::frame::*;
use crate::support::*;

#[test]
fn reports_say_who_makes_up_a_total() {
    // One in five pays, a quarter of them 70 and the rest 10. So the mean is 5, and the top tenth pay 3.5 + 0.5 of it.
    let lines = "run.playthroughs = 10_000\nvariables.die = 'roll(1, 20)'
        measures = { paid = 'if(die == 1, 70, if(die <= 4, 10, 0))', even = '100 + die' }";
    let project = Project::with(&raids(0, lines));
    let ran = project.sim("--full --scenario s.toml --out out").exits(0).prints(&["above zero", "their average"]);
    assert_eq!(ran.out.matches("top 10% make up").count(), 1);
    assert_eq!(project.read("out/report.html").matches("top 10% make up").count(), 2);
    let rows = project.table("out/measures.csv");
    // Four standard errors each.
    for (column, exact, tolerance) in [
        ("above_zero", 0.2, 0.016),
        ("mean_above_zero", 25.0, 2.4),
        ("top_1_percent", 0.14, 0.018),
        ("top_10_percent", 0.8, 0.027),
    ] {
        assert_near(number(row(&rows, &[("measure", "paid")]), column), exact, tolerance);
    }
}

fn warning_for(quit_chance: &str, at: &str) -> Option<String> {
    let lines = format!("calendar.quit_chance = '{quit_chance}'\nmeasures.m = {{ value = 'x', at = '{at}' }}");
    let warnings = load(&days(90, 1, &lines), &[]).unwrap().warnings();
    warnings.into_iter().find(|(name, _)| *name == "quitters_left_out").map(|(_, text)| text)
}

#[test]
fn a_measure_that_waits_for_a_day_is_told_to_use_by_day() {
    let lines = "calendar.quit_chance = '5%'\nmeasures.m = { value = 'x', at = 'day >= 30' }";
    let validated = Project::with(&days(90, 1, lines)).sim("validate --scenario s.toml");
    validated.complains(&["quits before day 30", "`by_day = 30`"]);
    assert_mentions(&warning_for("1% * dry_days", "day > 20 and raids > 3").unwrap(), &["quits before day 21"]);
}

#[test]
fn there_is_no_warning_where_those_who_quit_are_measured_or_few() {
    for (quit_chance, at) in [
        ("0", "day >= 30"),
        ("0.1%", "day >= 30"),
        ("if(day >= 30, 50%, 0)", "day >= 30"),
        ("5%", "day >= 30 or quit"),
        ("5%", "day >= 1"),
        ("5%", "day > 90"),
    ] {
        assert_eq!(warning_for(quit_chance, at), None, "{quit_chance}, {at}");
    }
}
