//! Stocks that run out, the warnings about events, purchases and days, and notices: each just past its line and just
//! before it.

use balance_sim::Simulation;

use crate::support::*;

/// The name, a part of the message, a scenario with a `?` in it, and what stands there past the line and before it.
type Case<'a> = (&'a str, &'a str, &'a str, [&'a str; 2]);

fn findings(simulation: &Simulation) -> Vec<(&'static str, String)> {
    [simulation.warnings(), simulation.notices()].concat()
}

#[track_caller]
fn assert_lines(cases: &[Case], pick: fn(&Simulation) -> Vec<(&'static str, String)>) {
    for &(name, message, scenario, sides) in cases {
        let policy = if scenario.contains("policies") { "" } else { "\n[policies.p]" };
        let [past, before] = sides
            .map(|side| load(&(scenario.replace('?', side) + policy), &[]).unwrap_or_else(|error| panic!("{error}")));
        let is_found = pick(&past).iter().any(|(found, text)| *found == name && text.contains(message));
        assert!(is_found, "{scenario}\n{:#?}", findings(&past));
        assert_eq!(findings(&before), [], "{scenario}");
    }
}

#[test]
fn a_stock_runs_out_only_if_it_surely_does_before_the_end() {
    const DOOR: &str = "resources = { key.start = 50, gold = {} }\ntargets.door = { cost.key = 1, loot.gold = 1, loot_rolls = [1, 3] }";
    const FED: &str =
        "resources = { food.start = 10, gold = {} }\nunits.u.start = 2\ntargets.t = { minutes = 2, loot.gold = 1 }
        upkeep = { every_minutes = 4, per_unit.food = 1 }";
    let (key, food) = ("runs out after 50 raids", "food has no source beyond the 10");
    assert_lines(
        &[
            ("no_source", key, &format!("{DOOR}\nrun.until = 'raids >= ?'"), ["51", "50"]),
            ("no_source", key, &format!("{DOOR}\nrun.max_raids = ?"), ["51", "50"]),
            ("no_source", key, &format!("{DOOR}\nrun.until = 'gold >= ?'"), ["151", "150"]),
            (
                "no_source",
                key,
                &format!(
                    "{DOOR}\nvariables.xp = 0\nevents.e = {{ on = 'raid', then = ['xp += roll(1, 4)'] }}\nrun.until = 'xp >= ?'"
                ),
                ["201", "200"],
            ),
            (
                "no_source",
                "pays for only 50 raids there, too few for `until`",
                &format!("{DOOR}\ntargets.field = {{}}\nrun.until = 'gold >= ?'"),
                ["151", "150"],
            ),
            ("no_source", key, &format!("{DOOR}\ncalendar = {{ session_minutes = 10, max_days = ? }}"), ["6", "5"]),
            // The sixth upkeep, in the twelfth raid, is the first to be missed.
            ("no_source", food, &format!("{FED}\nrun.until = 'gold >= ?'"), ["12", "11"]),
            ("no_source", food, &format!("{FED}\nrun.max_raids = ?"), ["12", "11"]),
            (
                "stuck_waiting",
                "stuck after 9 raids at most, for want of energy",
                "resources.energy = { start = 100, per_hour = 60 }\ntargets.t = { minutes = 10, cost.energy = 20 }\nrun.until = 'raids >= ?'",
                ["10", "9"],
            ),
            (
                "stuck_waiting",
                "stuck at once",
                "variables.energy.per_hour = 5\ntargets.t.cost.energy = 20\n?",
                ["", "calendar.session_minutes = 5"],
            ),
            (
                "stuck_waiting",
                "for want of energy",
                "resources.energy = { start = 20, per_hour = ? }\ntargets.t = { minutes = 60, cost.energy = 20 }\nrun.max_raids = 9",
                ["19", "20"],
            ),
        ],
        Simulation::warnings,
    );
}

#[test]
fn a_game_that_ends_long_before_anything_runs_out_has_no_warning() {
    assert_eq!(findings(&Simulation::load(case("short_game"), &[]).unwrap()), []);
}

#[test]
fn food_without_a_source_is_found_in_a_game_that_needs_75_000_credits() {
    let targets = ["dump", "average_home", "grocery_store", "rich_neighbor"];
    let no_food = targets.map(|target| {
        format!("targets.{target}.loot={{ food = 0, currency = 1, valuables = 1, scrap = 1, trash = 1 }}")
    });
    let no_food: Vec<&str> = no_food.iter().map(String::as_str).collect();
    let found = Simulation::load(in_repository("scenarios/expansion.toml"), &no_food).unwrap().warnings();
    assert_eq!(found, [("no_source", "upkeep needs food, but food has no source beyond the 6 at the start".into())]);
}

#[test]
fn purchases_events_and_days_have_their_dead_ends() {
    const SHOP: &str = "resources.gold = {}\ntargets.t.loot.gold = 1\nstations.s = { stores = 'gold', cap = 9 }";
    const BUYER: &str = "policies.p.spend = ['buy hat']";
    const PRICES: &str =
        "run.max_raids = 3\nresources.gold.start = 1000\nconstants.prices = [10, 25, 60]\ntargets.t.minutes = 1";
    assert_lines(
        &[
            (
                "cost_above_cap",
                "the purchase `hat` needs at least 10 gold, but gold is capped at 9",
                &format!("{SHOP}\npurchases.hat.cost.gold = '? + count.hat'\n{BUYER}"),
                ["10", "9"],
            ),
            (
                "cost_above_cap",
                "needs 7.5 mana, but there is never more than 7 to spend",
                &format!(
                    "variables.mana = {{ min = 1, max = 8, start = 1 }}\ntargets.t.then = ['mana += 1']\npurchases.hat.cost.mana = ?\n{BUYER}"
                ),
                ["7.5", "7"],
            ),
            (
                "no_source",
                "the purchase `hat` needs 1 gem, but gem has no source",
                &format!(
                    "resources.gem.start = ?\ntargets.t = {{}}\npurchases.hat = {{ cost.gem = 1, then = ['gem += 2'] }}\n{BUYER}"
                ),
                ["0", "1"],
            ),
            (
                "unreachable",
                "the policy `q` can never finish",
                &format!(
                    "{SHOP}\nrun.until = 'first.hat'\npurchases.hat.cost.gold = 1\n{BUYER}\npolicies.q.spend = [?]\npolicies.all.mix = {{ p = 1, q = 1 }}"
                ),
                ["", "'save for hat'"],
            ),
            (
                "unreachable",
                "`events.e.when` can never hold",
                "variables.x = 0\ntargets.t.then = ['x = 2']\nevents.e.when = 'x >= ?'",
                ["3", "2"],
            ),
            ("unused_event", "nothing runs the event `e`", "targets.t.loot.? = 1\nevents.e = {}", ["nothing", "e"]),
            (
                "unused_event",
                "`a` is run only by events that nothing runs",
                "targets.t = {}\nevents.a.one_of = { b = 1, nothing = 1 }\nevents.b = { then = ['do a']? }",
                ["", ", on = 'start'"],
            ),
            (
                "unused_purchase",
                "no policy buys `hat`",
                "targets.t = {}\npurchases = { cap1.limit = 1, hat.limit = 1 }\npolicies.p.spend = ['buy ?']",
                ["cap1", "cheapest of cap1, hat"],
            ),
            (
                "stray_abort",
                "`events.flee.then.1` does nothing",
                "targets.t = { encounters.dog = 1, threshold = [0, 1], then = ['do flee'] }\nencounters.dog.on_fail = [?]\nevents.flee.then = ['abort']",
                ["", "'do flee'"],
            ),
            ("stray_abort", "`targets.t.then.1`", "targets.t.then = ['?']", ["abort", "quit"]),
            (
                "unread_variable",
                "nothing reads the variable `x`",
                "variables.x = 0\ntargets.t.then = ['x += 1']\nmeasures.m = '?'",
                ["raids", "x"],
            ),
            (
                "gives_nothing",
                "0.5 is rounded down to 0",
                "resources.gold = {}\ntargets.t.then = ['gold += ?']",
                ["0.5", "1"],
            ),
            (
                "gives_nothing",
                "0.1 is rounded down to 0",
                "resources.gold = {}\ntargets.t.then = ['gold += ?']",
                ["10%", "gold * 10%"],
            ),
            (
                "gives_nothing",
                "never comes to more than 0.9",
                "resources.gold.start = ?\ntargets.t.then = 'gold += gold * 1%'",
                ["90", "100"],
            ),
            (
                "gives_nothing",
                "rounded down to 0",
                "resources.gold.start = 90\ntargets.t.then = ['gold -= gold * 1%', 'gold ? 1']",
                ["-=", "+="],
            ),
            (
                "gives_nothing",
                "rounded down to 0",
                "resources.gold = {}\ntargets.t.then = 'gold += uniform(0, ?)'",
                ["0.9", "2"],
            ),
            (
                "gives_nothing",
                "never comes to more than 0.9",
                "resources.gold.start = 90\ntargets.t.then = 'gold += gold * 1%'\nevents.e = { on = 'raid', one_of.? = 1 }",
                ["nothing", "gold"],
            ),
            (
                "before_the_list",
                "`purchases.x.cost.gold` asks a list for item 0",
                &format!("{PRICES}\npurchases.x.cost.gold = 'prices[count.x?]'\npolicies.p.spend = 'buy x'"),
                ["", " + 1"],
            ),
            ("before_the_list", "item 0", &format!("{PRICES}\ntargets.t.cost.gold = 'prices[?]'"), ["0", "1"]),
            (
                "before_the_list",
                "item 0",
                &format!("{PRICES}\nvariables.level = 0\ntargets.t.then = [?]"),
                ["'gold += prices[level]', 'level += 1'", "'level += 1', 'gold += prices[level]'"],
            ),
            (
                "crowded_day",
                "2 sessions of 721 minutes in one day",
                "calendar = { sessions_per_day = [1, 2], session_minutes = [5, ?] }",
                ["721", "720"],
            ),
            (
                "crowded_day",
                "the policy `keen`",
                "calendar.session_minutes = 480\npolicies = { p = {}, keen.calendar.sessions_per_day = ? }",
                ["4", "3"],
            ),
        ],
        Simulation::warnings,
    );
}

#[test]
fn values_that_cannot_mean_what_was_meant_get_a_notice() {
    const DOG: &str = "resources.gold = {}\ntargets.t = { encounters.dog = 1, threshold = [0, 1]";
    let lost = "failing `dog` at `t` loses all of the loot, and not 25%";
    assert_lines(
        &[
            ("no_extra_rolls", "always rounded down to 0", "targets.t = {}\ncrew.extra_rolls = ?", ["0.5", "1"]),
            ("range_is_subtraction", "always 2", "targets.t = {}\ncrew.extra_rolls = '?'", ["3-1", "1-3"]),
            (
                "stale_weights",
                "read `sword` as it was before",
                "resources.sword = {}\ntargets.t = { loot_rolls = ?, loot = { nothing = 9, sword = '1 - sword' } }",
                ["2", "1"],
            ),
            ("rounded_minutes", "played as 2 seconds, which is 16.7% less", "targets.t.minutes = ?", ["0.04", "0.05"]),
            ("all_loot_lost", lost, &format!("{DOG}, loot.gold = 1 }}\nencounters.dog.loot_lost = ?"), ["0.25", "1"]),
            ("all_loot_lost", lost, &format!("{DOG}, loot.gold = 1 }}\nencounters.dog.loot_lost = ?"), ["0.25", "0"]),
            (
                "all_loot_lost",
                lost,
                &format!("{DOG}, loot.? = 1 }}\nencounters.dog.loot_lost = 0.25"),
                ["gold", "nothing"],
            ),
            (
                "all_loot_lost",
                lost,
                &format!("{DOG}, loot.gold = 1, loot_rolls = [0, ?] }}\nencounters.dog.loot_lost = 0.25"),
                ["1", "2"],
            ),
        ],
        Simulation::notices,
    );
}

#[test]
fn a_notice_is_counted_apart_passes_strict_validation_and_can_be_allowed() {
    let project = Project::with(&format!("crew.extra_rolls = 0.5{BARE}"));
    let validate = |more: &str| project.sim(&format!("validate --scenario s.toml {more}"));
    validate("--strict")
        .exits(0)
        .complains(&["notice[no_extra_rolls]"])
        .prints(&["No dead end was found. It has 1 notice."]);
    assert_eq!(validate("--strict --set allow=no_extra_rolls").exits(0).err, "");
    validate("--set events.e={}").exits(0).prints(&["It has 1 warning and 1 notice.", "[\"unused_event\"]"]);
    validate("--set events.e={} --strict").exits(2).complains(&["has 1 warning, and --strict allows none"]);
}

#[test]
fn no_shipped_scenario_has_a_warning_or_a_notice() {
    let files =
        ["scenarios", "scenarios/examples"].into_iter().flat_map(|folder| in_repository(folder).read_dir().unwrap());
    let scenarios: Vec<_> = files.map(|file| file.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(scenarios.len() >= 5);
    for path in scenarios.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        assert_eq!(findings(&Simulation::load(path, &[]).unwrap()), [], "{}", path.display());
    }
}
