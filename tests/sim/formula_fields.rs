//! Every field that takes a formula, and the moment at which it is read. During the first raid, `raids` is 0.

use crate::frame::*;
use crate::support::*;

const LOOT: &str = "targets.t.loot.gold = 1";
const DOG: &str = "units.u = { start = 1, stats.a = 2 }\nencounters.dog.stats = 'a'\ntargets.t.encounters.dog = 1";

#[track_caller]
fn assert_gold_after_four_raids(lines: &[&str], gold: i64) {
    assert_always(&raids(4, &lines.join("\n")), &[("total.final.gold", gold)]);
}

#[test]
fn loot_rolls_amounts_and_weights_follow_play() {
    for field in ["resources.gold.per_roll", "targets.t.per_roll.gold", "targets.t.loot_rolls"] {
        assert_gold_after_four_raids(&[LOOT, &format!("{field} = 'raids ^ 2'")], 1 + 4 + 9);
        let ends = raids(4, &format!("{LOOT}\n{field} = ['raids', '3 * raids']"));
        assert_on_average(&ends, &[("total.final.gold.mean", 2.0 + 4.0 + 6.0)]);
    }
    assert_gold_after_four_raids(&[LOOT, "targets.t.loot_rolls = 9\ncrew.max_rolls = 'raids'"], 1 + 2 + 3);
    let weights = raids(4, "targets.t.loot = { gold = 'raids', gems = 1 }");
    assert_on_average(&weights, &[("total.final.gold.mean", 1.0 / 2.0 + 2.0 / 3.0 + 3.0 / 4.0)]);
}

#[test]
fn one_formula_in_place_of_a_range_is_worked_out_once_for_each_draw() {
    let two_rolls = format!("{LOOT}\ntargets.t.loot_rolls = 2\nresources.gold.per_roll = '10 * roll(0, 1)'");
    let scenario = raids(1, &format!("{two_rolls}\nmilestones = {{ ten = 'gold == 10', twenty = 'gold == 20' }}"));
    assert_on_average(&scenario, &[("ten.reached", 0.5), ("twenty.reached", 0.25)]);
}

#[test]
fn loot_weights_and_amounts_are_read_before_any_of_the_raids_loot_is_stored() {
    let weights = "targets.t = { loot_rolls = 5, loot = { gold = 'if(gold == 0, 1, 0)', gems = 'gold' } }";
    assert_always(&raids(2, weights), &[("total.final.gold", 5), ("total.final.gems", 5)]);
    let amounts = "targets.t = { loot_rolls = 200, loot = { gold = 1, gems = 1 } }
        resources = { gold.per_roll = '1 + gold + gems', gems.per_roll = '1 + gold + gems' }";
    assert_ends_with(&raids(1, amounts), &[("gold + gems", 200.0)]);
}

#[test]
fn a_targets_cost_is_read_before_it_is_paid_and_the_crew_size_after() {
    // 100 pays 50, 25, 12 and 6.
    assert_gold_after_four_raids(&["resources.gold.start = 100\ntargets.t.cost.gold = 'gold / 2'"], 7);
    let crew = "resources.gems.start = 4\nunits.u.start = 9\ncrew.size = 'gems'";
    assert_gold_after_four_raids(&[crew, "targets.t = { cost.gems = 1, then = 'gold += crew.u' }"], 3 + 2 + 1);
}

#[test]
fn minutes_are_read_after_the_raids_effects_and_before_it_is_counted() {
    let scenario = raids(3, "targets.t = { then = 'x += 10', minutes = 'x + raids' }");
    assert_always(&scenario, &[("total.minutes", 10 + 21 + 32)]);
}

#[test]
fn the_number_and_the_chance_of_encounters_follow_play() {
    let passing = "targets.t.threshold = 0\nencounters.dog.on_pass = 'gold += 1'";
    assert_gold_after_four_raids(&[DOG, passing, "targets.t.encounter_count = '2 * raids'"], 2 + 4 + 6);
    let chance = "targets.t.encounter_count = 10\ntargets.t.encounter_chance = 'raids / 4'";
    assert_on_average(&raids(4, &[DOG, passing, chance].join("\n")), &[("total.final.gold.mean", 2.5 + 5.0 + 7.5)]);
}

#[test]
fn weights_thresholds_and_losses_are_read_for_each_encounter() {
    let five = "targets.t.encounter_count = 5\nencounters.dog.on_pass = 'gold += 1'";
    for threshold in ["'gold'", "['gold', 'gold']"] {
        assert_gold_after_four_raids(&[DOG, five, &format!("targets.t.threshold = {threshold}")], 3);
    }
    let in_turn = format!(
        "targets.t = {{ encounter_count = 4, threshold = 0, encounters = {{ cat = '1 - x', dog = 'x' }} }}
        encounters = {{ cat.on_pass = ['x = 1', {}], dog.on_pass = ['x = 0', {}] }}",
        note(1),
        note(2)
    );
    assert_logs(&raids(1, &in_turn), 1212);
    // 1,000 rolls lose nothing, a tenth and a fifth.
    let losing = "targets.t.loot_rolls = 1000\ntargets.t.encounter_count = 3\ntargets.t.threshold = 9
        encounters.dog.loot_lost = 'x / 10'\nencounters.dog.on_fail = 'x += 1'";
    assert_always(&raids(1, &[DOG, LOOT, losing].join("\n")), &[("total.final.gold", 720)]);
}

#[test]
fn for_the_best_crew_a_weight_that_can_change_counts_as_above_zero() {
    let crew = |weight: &str| {
        let units = "crew.size = 1\nunits = { u = { start = 1, stats.a = 5 }, v = { start = 1, stats.b = 9 } }";
        let tests = "constants.none = 0\nencounters = { dog.stats = 'a', cat.stats = 'b' }\ntargets.t.threshold = 0";
        raids(1, &format!("{units}\n{tests}\ntargets.t.encounters = {{ dog = 1, cat = '{weight}' }}"))
    };
    assert_ends_with(&crew("x"), &[("crew.v", 1.0)]);
    assert_ends_with(&crew("none"), &[("crew.u", 1.0)]);
}

#[test]
fn recruiting_follows_play() {
    let chance = raids(4, "units.u.start = 1\ntargets.t.recruit_chance = 'raids / 10'");
    assert_on_average(&chance, &[("total.recruits.mean", 0.1 + 0.2 + 0.3)]);
    let always = "targets.t.recruit_chance = 1\nunits.u.start = 1";
    let weights = format!("{always}\nunits.u.recruit_weight = '1 - raids'\nunits.v.recruit_weight = 'raids'");
    assert_ends_with(&raids(4, &weights), &[("roster.u", 2.0), ("roster.v", 3.0)]);
    let stats = format!("{always}\nunits.u.stats = {{ a = '10 * raids', b = ['raids + 5', 'raids + 5'] }}");
    assert_ends_with(&raids(4, &stats), &[("highest.a", 30.0), ("lowest.b", 5.0), ("highest.b", 8.0)]);
}

#[test]
fn the_roster_limit_is_read_when_a_unit_would_join_and_starters_always_do() {
    let scenario = raids(6, "targets.t.recruit_chance = 1\nunits.u.start = 3\ncrew.max_roster = 'raids'");
    assert_always(&scenario, &[("total.turned_away", 4), ("total.recruits", 2)]);
}

#[test]
fn upkeep_and_the_prices_of_tiers_and_cells_follow_play() {
    let rich = "resources.gold.start = 100";
    let upkeep = "units.u.start = 2\nupkeep = { every_minutes = 1, per_unit.gold = 'raids' }";
    assert_gold_after_four_raids(&[rich, upkeep], 100 - 2 * (1 + 2 + 3 + 4));
    for owner in ["upgrades", "stations.bag"] {
        let tier = format!("{owner}.tiers = [{{ cap = 1, cost.gold = '150 - 20 * raids' }}]");
        let bag = "stations.bag.stores = 'gems'\nstations.bag.cap = 1\npolicies.p.spend = 'upgrade cheapest'";
        assert_gold_after_four_raids(&[rich, bag, &tier], 100 - 90);
    }
    let grid = "grid = { cols = 4, rows = 1, paid_in = 'gold', sequence = ['0,0', '1,0', '2,0', '3,0'], tiers.all = { within = 4, cost = '10 * 2 ^ cells' } }";
    assert_gold_after_four_raids(&[rich, grid, "policies.p.spend = 'buy cell'"], 100 - 10 - 20 - 40);
}

#[test]
fn an_exchanges_amounts_are_read_once_for_each_line() {
    // Three trades of 1 for 1, then two of 4 for 7.
    let scenario = "resources.gold.start = 100\nexchanges.e = { pay.gold = '1 + gems', get.gems = '1 + 2 * gems' }
        policies.p.spend = ['exchange e max 3', 'exchange e max 2']";
    assert_always(&raids(1, scenario), &[("total.spent.gold", 3 + 8), ("total.traded.gems", 3 + 14)]);
}

#[test]
fn the_numbers_in_a_policy_follow_play() {
    let shop = "resources.gold.start = 100\nexchanges.e = { pay.gold = 1, get.gems = 1 }\npurchases.hat.cost.gold = 1";
    for (line, gold) in [
        ("exchange e keep 100 - raids * 5", 80),
        ("exchange e max raids", 90),
        ("exchange e keep gold / 2 max 10 * raids if raids < 4", 40),
        ("buy hat max raids * 2", 80),
        ("buy cheapest of hat max if(raids > 2, 5, 1) if raids > 1", 89),
    ] {
        assert_gold_after_four_raids(&[shop, &format!("policies.p.spend = '{line}'")], gold);
    }
    let whim = raids(4, "targets.other = {}\npolicies.p = { raid = 't', random_raid_chance = 'raids / 4' }");
    assert_on_average(&whim, &[("total.raids.other.mean", (0.25 + 0.5 + 0.75) / 2.0)]);
}

#[test]
fn events_purchases_and_rates_follow_play() {
    let chance = raids(4, "events.e = { on = 'raid', chance = 'raids / 10' }");
    assert_on_average(&chance, &[("total.count.e.mean", 0.1 + 0.2 + 0.3 + 0.4)]);
    assert_gold_after_four_raids(&["events.e = { on = 'raid', one_of = { gold = '3 - gold', gems = 'gold - 2' } }"], 3);
    let dearer = "resources.gold.start = 100\npurchases.hat.cost.gold = '3 ^ count.hat'\npolicies.p.spend = 'buy hat'";
    assert_gold_after_four_raids(&[dearer], 100 - 1 - 3 - 9 - 27);
    assert_gold_after_four_raids(&["resources.gold.per_hour = '60 * raids'"], 1 + 2 + 3 + 4);
    assert_ends_with(&raids(4, "variables.x.per_hour = '-30 * raids'"), &[("x", -5.0)]);
}

#[test]
fn a_calendars_and_a_policys_habits_follow_play() {
    for owner in ["calendar", "policies.p.calendar"] {
        let with = |line: &str| {
            let usual = if line.starts_with("session_minutes") && owner == "calendar" {
                ""
            } else {
                "calendar.session_minutes = 1"
            };
            framed(&format!("calendar.max_days = 4\n{usual}\n{owner}.{line}"))
        };
        assert_always(&with("session_minutes = '2 * day'"), &[("total.raids", 2 + 4 + 6 + 8)]);
        assert_always(&with("sessions_per_day = ['day - 1', 'day - 1']"), &[("total.sessions", 1 + 2 + 3)]);
        assert_always(&with("quit_chance = 'day - 2'"), &[("quit.days", 3)]);
    }
}

#[test]
fn fields_that_set_things_up_take_constants_and_nothing_that_changes() {
    let bag = "resources.gold.per_hour = 600\nstations.bag.stores = 'gold'";
    let tier = format!("{bag}\nstations.bag.cap = 0\npolicies.p.spend = 'upgrade bag'");
    let hungry = "units.u.start = 9\nupkeep.per_unit.gold = 1";
    let shop = "resources.gold.start = 99\npolicies.p.spend = 'exchange e max 1'";
    // In 12 raids, with F coming to 4.
    for (lines, formula, expected) in [
        ("resources.gold.start = F", "gold", 4.0),
        ("units.u.start = F", "roster", 4.0),
        ("variables.x = F", "x", 4.0),
        ("policies.p.variables.x = F", "x", 4.0),
        ("variables.x.min = F\nvariables.x.start = 9\ntargets.t.then = 'x -= 1'", "x", 4.0),
        ("variables.x.max = F\ntargets.t.then = 'x += 1'", "x", 4.0),
        (&format!("{bag}\nstations.bag.cap = F"), "gold", 4.0),
        (&format!("{tier}\nupgrades.tiers = [{{ cost = {{}}, cap = F }}]"), "gold", 4.0),
        ("events.e = { on = 'raid', limit = F }", "count.e", 4.0),
        ("purchases.e.limit = F\npolicies.p.spend = 'buy e'", "count.e", 4.0),
        ("events.e.every_minutes = F", "count.e", 3.0),
        (&format!("{shop}\nexchanges.e = {{ pay.gold = 1, get.gems = 1, every_minutes = F }}"), "gems", 3.0),
        (&format!("{hungry}\nupkeep.desert_after = 1\nupkeep.every_minutes = F"), "roster", 6.0),
        (&format!("{hungry}\nupkeep.desert_after = F\nupkeep.every_minutes = 1"), "roster", 6.0),
        ("calendar = { session_minutes = 1, max_days = F }", "raids", 4.0),
        ("policies = { q.variables.x = 7, r = {}, p.mix = { q = F, r = 0 } }", "x", 7.0),
    ] {
        let with = |text| raids(12, &format!("constants.k = 2\nformulas.f = 'k + 2'\n{}", lines.replace('F', text)));
        assert_ends_with(&with("'f * k / 2'"), &[(formula, expected)]);
        assert_refused(&with("'raids + 1'"), &["only constants", "`raids`"]);
    }
}

/// Plays one policy with each of the scenario's numbers turned into `NUMBER * FACTOR`, where the key allows it.
fn with_formulas(scenario: &str, policy: &str, factor: Option<&str>) -> Vec<Row> {
    const SETTINGS: [&str; 7] = [".start", ".cap", ".limit", ".every_minutes", ".desert_after", ".max_days", ".mix."];
    let project = Project::new();
    let mut file =
        format!("extends = 'scenarios/{scenario}.toml'\nconstants.one = 1\nvariables.unit_factor = 1\n[set]\n");
    let values = parse_table(&project.sim(&format!("values --scenario scenarios/{scenario}.toml")).exits(0).out);
    for row in values.iter().filter(|row| row["value"].parse::<f64>().is_ok() && !row["key"].starts_with("constants."))
    {
        let is_setting = row["key"].starts_with("variables.") || SETTINGS.iter().any(|key| row["key"].contains(key));
        if let Some(factor) = factor {
            file += &format!("'{}' = '{} * {}'\n", row["key"], row["value"], if is_setting { "one" } else { factor });
        }
    }
    let run = format!("--scenario s.toml --policy {policy} --playthroughs 300 --no-checks --csv-style plain --out o");
    project.write("s.toml", file).sim(&run).exits(0);
    project.table("o/metrics.csv")
}

#[test]
fn a_formula_that_never_changes_gives_what_the_number_gives() {
    for (scenario, policy) in [("next_blocks", "trainer"), ("mod_grid", "everyone")] {
        let [numbers, constant, steady] =
            [None, Some("one"), Some("unit_factor")].map(|factor| with_formulas(scenario, policy, factor));
        assert!(numbers == constant, "{scenario}");
        let is_a_common_mean =
            |row: &&Row| row["metric"].ends_with(".mean") && row["n"] == "300" && !row["low"].is_empty();
        assert!(numbers.iter().filter(is_a_common_mean).count() > 20);
        for then in numbers.iter().filter(is_a_common_mean) {
            let now = row(&steady, &[("metric", &then["metric"])]);
            let width = |row: &Row| if row["low"].is_empty() { 0.0 } else { number(row, "high") - number(row, "low") };
            // An interval is four standard errors wide.
            let allowed = width(then).hypot(width(now));
            assert!((number(then, "value") - number(now, "value")).abs() <= allowed, "{then:?}\n{now:?}");
        }
    }
}

#[test]
fn minutes_from_a_formula_are_counted_to_the_second_whole_or_not() {
    // A raid takes a second at least.
    for (formula, seconds) in [("1 + raids", 600.0), ("raids", 361.0), ("1 + raids / 4", 330.0)] {
        let [found] = estimates(&raids(4, &format!("targets.t.minutes = '{formula}'")), 2, ["total.minutes.max"]);
        assert_near(found.value.unwrap(), seconds / 60.0, 1e-9);
    }
}
