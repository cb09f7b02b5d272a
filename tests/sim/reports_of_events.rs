//! What reports say of events, purchases, variables, measures and a game's own words.

use crate::support::*;

/// The prize comes on every third pull, and is at once spent on a badge while those last.
const THIRD_PULL: &str = "
words = { raid = 'pull', raids = 'pulls' }
run = { playthroughs = 50, until = 'count.prize >= 4' }
resources.gold.start = 1
variables.debt = 0
targets.banner.then = ['do prize if mod(raids, 3) == 2', 'debt -= 10']
events.prize.then = ['gold += 5']
purchases.badge = { cost.gold = 6, limit = 2 }
measures.owed = 'debt'
policies.p.spend = ['buy badge']
";

/// What a person reads on a page, without the commands and the inputs, which keep their keys.
fn readable(page: &str) -> String {
    let body = page.split("<body>").nth(1).unwrap().split("<h2>Players to follow").next().unwrap();
    body.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect::<Vec<_>>().join(" ")
}

#[test]
fn events_and_purchases_are_counted_and_dated_in_the_summary_the_page_and_a_table() {
    let project = Project::with(THIRD_PULL);
    let ran = project.sim("--full --scenario s.toml --out o --markdown m.md").exits(0);
    let rows = ["prize times 4 first at pull 3", "badge times bought 2 first at pull 3"];
    ran.prints(&rows);
    assert_mentions(&readable(&project.read("o/report.html")), &rows);
    assert_mentions(&project.read("m.md"), &["| prize | times | 4 |", "| owed | always | -120 |"]);
    let events = project.table("o/events.csv");
    let figures =
        |kind, name| ["mean", "first_raids_p50"].map(|it| number(row(&events, &[("kind", kind), ("name", name)]), it));
    assert_eq!([figures("event", "prize"), figures("purchase", "badge")], [[4.0, 3.0], [2.0, 3.0]]);
    assert_eq!(number(row(&project.table("o/measures.csv"), &[("measure", "owed")]), "p50"), -120.0);
}

#[test]
fn the_start_events_and_purchases_are_sources_and_sinks() {
    let project = Project::with(THIRD_PULL);
    project.sim("--scenario s.toml --out o").exits(0);
    let flows = project.table("o/flows.csv");
    let means = ["event", "purchase"].map(|kind| number(row(&flows, &[("kind", kind)]), "mean"));
    assert_eq!((means, flows.len()), ([20.0, 12.0], 2), "the start is on the page alone");
    assert_mentions(
        &readable(&project.read("o/report.html")),
        &["prize (event) 20", "starting stock 1", "badge (purchase) 12", "Left at the end 9"],
    );
}

#[test]
fn tables_of_events_and_measures_exist_only_while_the_scenario_has_some() {
    let project = Project::with(THIRD_PULL);
    project.write("bare.toml", BARE).write("mine/events.csv", "my,own\n");
    for (scenario, exists) in [("s", true), ("s", true), ("bare", false)] {
        project.sim(&format!("--scenario {scenario}.toml --playthroughs 2 --out o")).exits(0);
        assert_eq!(["o/events.csv", "o/measures.csv"].map(|name| project.path(name).exists()), [exists; 2]);
    }
    project.sim("--scenario bare.toml --playthroughs 2 --out mine").exits(0);
    assert_eq!(project.read("mine/events.csv"), "my,own\n");
}

#[test]
fn a_summary_opens_on_what_until_waits_for_and_has_no_hours_or_loot_that_the_game_lacks() {
    let project = Project::with(THIRD_PULL);
    for (until, title, pulls) in
        [("first.prize", "Pulls to the first prize", 3), ("debt <= -70", "Pulls until debt <= -70", 7)]
    {
        let ran = project.sim(&format!("--full --scenario s.toml --set 'run.until={until}' --out o")).exits(0);
        assert_mentions(ran.out.lines().nth(6).unwrap(), &[&format!("pulls, median {pulls}")]);
        let ran = ran.prints(&[title, &format!("Pulls every player {pulls}")]);
        for text in [ran.out, readable(&project.read("o/report.html"))] {
            assert!(!["hours", "minutes", "loot"].iter().any(|word| text.to_lowercase().contains(word)), "{text}");
        }
    }
}

#[test]
fn nothing_that_a_person_reads_says_raid_in_a_game_with_other_words() {
    let project = Project::new();
    project.write("s.toml", "extends = 'scenarios/first.toml'\nwords.raid = '<b>heist'\nrun.max_raids = 100");
    let ran = project.sim("--full --scenario s.toml --playthroughs 100 --no-checks --out o --markdown m.md").exits(0);
    project
        .sim("sweep --scenario s.toml --playthroughs 9 --vary crew.size=1,2 --metric total.raids.mean --out o")
        .exits(0);
    let pages = ["report", "sweep"].map(|name| project.read(&format!("o/{name}.html")));
    assert!(pages.iter().all(|page| page.contains("&lt;b&gt;heists") && !page.contains("<b>heist")));
    for text in [ran.out, ran.err, project.read("m.md"), readable(&pages[0])] {
        assert!(text.contains("heists") && !text.replace("max_raids", "").to_lowercase().contains("raid"), "{text}");
    }
    assert!(project.read("o/metrics.csv").contains("total.raids.mean"));
}

#[test]
fn a_variable_is_drawn_over_time_also_below_zero() {
    let project = Project::with(THIRD_PULL);
    project.sim("--scenario s.toml --out o").exits(0);
    let page = readable(&project.read("o/report.html"));
    assert_mentions(page.split("Each line is").nth(1).unwrap(), &["debt", "Pulls", "-100"]);
}

#[test]
fn a_full_roster_is_blamed_only_where_it_turned_away_a_recruit_who_could_have_been_that_unit() {
    // Room for one recruit, who comes at once. Later ones are turned away until the chance ends, after raid 3.
    let project = Project::with(
        "run = { playthroughs = 20, max_raids = 6 }\ncrew = { size = 1, max_roster = 2 }\npolicies.p = {}
         targets.t.recruit_chance = 'if(raids < 3, 1, 0)'\nunits.plain.start = 1\nunits.early.unlock = 'raids >= 2'
         units.late.unlock = 'raids >= 3'\nunits.never.recruit_weight = 0",
    );
    let ran = project.sim("--scenario s.toml --out o").exits(0);
    let ran = ran.prints(&["All of the players who never get `early` had a full roster", "`crew.max_roster`"]);
    assert_eq!(ran.out.matches("of the players who never get").count(), 1, "{}", ran.out);
}

#[test]
fn waste_is_a_share_of_what_was_granted_too_and_changing_weights_have_no_configured_share() {
    let project = Project::with(
        "run = { playthroughs = 5, max_raids = 10 }\nresources = { gold = {}, ore = {} }\npolicies.p = {}
         stations.purse = { stores = 'gold', cap = 30 }\ntargets.t = { then = ['gold += 4'], loot.ore = 'raids + 1' }",
    );
    project.sim("--full --scenario s.toml --out o").exits(0).prints(&["gold 25% (10)", "ore varies 100%"]);
    assert_mentions(&readable(&project.read("o/report.html")), &["the weights change in play", "ore varies"]);
}

#[test]
fn measures_of_any_size_and_sign_are_written_briefly_and_drawn_in_every_report() {
    for (size, written) in [("2e300", "e300"), ("-2e300", "e300"), ("2e-30", "e-30"), ("-2e-30", "e-30")] {
        let project = Project::with(&format!(
            "run = {{ playthroughs = 200, max_raids = 2 }}\nconstants = {{ size = {size}, gain = 2.0 }}\nmeasures.m = 'v'
             variables.v = 'size * gain * uniform(1, 2)'{BARE}"
        ));
        for (command, name, table) in [
            ("", "report", "measures"),
            ("compare --set constants.gain=3", "compare", "compare"),
            ("sweep --vary constants.gain=1,2,3 --metric measure.m.mean", "sweep", "sweep"),
            ("sensitivity --only constants.gain --metric measure.m.mean", "sensitivity", "sensitivity"),
        ] {
            let ran = project.sim(&format!("{command} --scenario s.toml --out o")).exits(0);
            let page = project.read(&format!("o/{name}.html"));
            for text in [&ran.out, &page, &project.read(&format!("o/{table}.csv"))] {
                let is_junk = ["NaN", "inf%", "could not be drawn", "0000000000000", "000,000,000,000"];
                assert!(text.contains(written) && !is_junk.iter().any(|junk| text.contains(junk)), "{size}: {text}");
            }
            let ticks = [format!("{written}</text>"), format!("{written}</span><span style")];
            assert!(name == "compare" || ticks.iter().any(|tick| page.contains(tick)), "{size} in {name}");
        }
        let mean = number(&project.table("o/measures.csv")[0], "mean");
        assert_near(mean / size.parse::<f64>().unwrap(), 3.0, 4.0 * 2.0 / (12.0_f64 * 200.0).sqrt());
    }
}

#[test]
fn hundreds_of_events_measures_and_variables_give_short_reports() {
    let entry = |n| {
        format!(
            "variables.v{n} = 0\nmeasures.m{n} = 'v{n}'\nevents.e{n} = {{ on = 'raid', chance = 0.5, then = ['v{n} += 1'] }}\n"
        )
    };
    let entries: String = (0..500).map(entry).collect();
    let project = Project::with(&format!(
        "run = {{ playthroughs = 10, max_raids = 3 }}\npurchases.hat.limit = 1\n{entries}{BARE}spend = ['buy hat']"
    ));
    let ran = project.sim("--full --scenario s.toml --out o").exits(0);
    assert!(ran.out.lines().count() < 150 && project.read("o/report.html").len() < 600_000);
    ran.prints(&["`m23` and 476 more. See measures.csv", "`e22` and 477 more. See events.csv", "hat times bought 1"]);
    assert_eq!(project.table("o/events.csv").len(), 501);
}
