//! The HTML pages.

use crate::support::*;

#[test]
fn the_report_is_one_small_offline_file_whose_numbers_are_those_of_metrics_csv() {
    let project = Project::new();
    project.sim("--scenario scenarios/expansion.toml --playthroughs 1000 --out o").exits(0);
    let (page, metrics) = (project.read("o/report.html"), project.table("o/metrics.csv"));
    assert!(
        page.len() < 2_000_000 && !["<script", "http", "src=", "url(", "NaN"].iter().any(|part| page.contains(part))
    );
    let headings = ["Verdicts", "Answers", "Progress", "Pacing", "Loot and encounters", "Economy", "Inputs"]
        .map(|title| page.find(&format!("<h2>{title}")).unwrap());
    assert!(headings.is_sorted());
    assert_mentions(
        &page,
        &[
            "Set by base/assumptions.toml",
            "sample of 400 playthroughs",
            "sim --scenario expansion.toml --playthroughs 1000",
            "--pick full_unlock.hours.p90",
        ],
    );

    let numbers: Vec<Vec<&str>> =
        page.split("data-policy=\"").skip(1).map(|rest| rest.splitn(5, ['"', '<']).collect()).collect();
    assert!(numbers.len() > 500);
    for parts in numbers {
        let (value, shown) =
            (&row(&metrics, &[("policy", parts[0]), ("metric", parts[2])])["value"], parts[3][1..].replace(',', ""));
        if ["never", "no data"].contains(&shown.as_str()) {
            assert_eq!(value, "#N/A");
            continue;
        }
        let (digits, scale) = shown.strip_suffix('%').map_or((shown.as_str(), 1.0), |digits| (digits, 100.0));
        let last_digit = 0.1_f64.powi(digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32));
        assert_near(digits.parse().unwrap(), value.parse::<f64>().unwrap() * scale, 0.5001 * last_digit);
    }
}

#[test]
fn users_text_stays_text_on_every_page() {
    let project = Project::new();
    // Windows allows no such name.
    let file = if cfg!(windows) { "&i;.toml" } else { "<i>.toml" };
    project.write(
        file,
        "extends = 'scenarios/first.toml'\nname = '<script>alert(1)</script>'\nrun.playthroughs = 100\ncrew.size = 3",
    );
    for command in [
        "",
        "compare --set crew.size=1",
        "sweep --vary 'name=<i>,<u>' --metric outcome.stuck",
        "sensitivity --only crew --metric total.raids.mean",
        "tune --knob crew.size=1..3",
    ] {
        project.sim(&format!("{command} --scenario '{file}' --out o")).exits(0);
    }
    for name in ["report", "compare", "sweep", "sensitivity", "tune"] {
        let page = project.read(&format!("o/{name}.html"));
        assert!(
            page.contains("&lt;script&gt;alert(1)") && !["<script", "<i>", "<u>"].iter().any(|tag| page.contains(tag)),
            "{name}"
        );
    }
}

#[test]
fn a_milestone_that_nobody_reaches_gets_a_sentence_and_no_empty_chart() {
    let project = Project::new();
    project.sim("--scenario cases/fixed_income.toml --playthroughs 9 --set run.max_raids=3 --out o").exits(0);
    assert_mentions(&project.read("o/report.html"), &["No player got there", "--pick outcome.timed_out"]);
}
