//! On generated scenarios, no playthrough contradicts a warning.

use std::collections::BTreeSet;

use balance_sim::Simulation;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::*;

const SEEDS: u64 = 200;

/// Each `«a|b»` stands for one of its alternatives.
const RAIDING: &str = "stats = ['wit']
run = { playthroughs = 12, max_raids = «4|12|40|40», until = '«raids >= 6|raids >= 15|gold >= 12|gold >= 60|full_unlock|all_upgrades|goal|minutes >= 45|raids.a >= 4|raids.a >= 9|raids.b >= 9|credit >= 20»' }
milestones.goal = '«recruits >= 2|gold > 9 and food < 2|cells >= 1 or roster >= 4|tier.s >= 1|cap.gold >= 15|key >= 4»'
resources = { gold = { start = «0|3», per_roll = [1, «1|3»] }, key.start = «0|3|8|60», food.start = «0|5|20|90», credit = {} }
stations.s = { stores = 'gold', cap = «4|10|70», tiers = [{ cost.«gold|key» = «3|8», cap = 6 }, { cost.«gold|food» = «5|14», cap = 9 }] }
crew = { size = «1|2», max_roster = «2|3|5», extra_rolls = «0|0|1|'crew.wit / 4'» }
units.u = { start = «0|1|1|1|1|2|2|2», stats.wit = [1, «2|6»] }
units.v = { unlock = '«goal|raids >= 3»', stats.wit = «3|9» }
encounters.dog.stats = ['wit']
upkeep = { every_minutes = «2|7|30», per_unit = { food = «1|2»«||, key = 1» }«|, desert_after = 2» }
exchanges.bank = { pay.gold = «1|5|12», get.credit = «2|7» }
grid = { cols = 2, rows = 1, paid_in = '«credit|credit|gold|key»', tiers.all = { within = 2, cost = «2|9» }, sequence = ['0,0', '1,0'] }
targets.a.minutes = «1|3|2.5»
targets.a.loot = { gold = «1|1|0», «food|credit|credit» = 1 }
targets.a.loot_rolls = [0, «1|3»]
«|targets.a.cost.key = 1|targets.a.cost.key = 2|targets.a.cost.gold = 5»
targets.b = { minutes = 4, recruit_chance = «0|0.5», encounters.dog = 1, threshold = «2|7|13»«|, cost.key = 1|, cost.key = 3»«||, loot.key = 1|, loot.gold = 1»«||, unlock = 'goal'|, unlock = 'raids > 50'» }
policies.p.raid = ['«a|b|a if gold < 3|a if raids < 99»', '«a|b|b if raids > 2»']
policies.p.spend = [«'upgrade cheapest'|'upgrade s if raids > 5'|'buy cell'», «'exchange bank'|'upgrade s'», «'buy cell'|'buy cell if goal'|'exchange bank keep 2'»]
policies.q.spend = [«|'buy cell'|'exchange bank', 'buy cell'»]
";

const EFFECT: &str = "'«gold += 2|key += 1|key -= 1|food = 3|cap.gold += 5|cap.gold = 2|x += 1|x -= 2|x = 4|x = x * 2|do f 2 times|add v|remove u|\
                      train wit by 4|injure 1|abort|quit if raids > 7|x += 0.5|x += roll(0, 2)»'";

const HAPPENING: &str = "variables.x = { start = «0|2|6»«|, max = 7|, min = -1»«||, per_hour = 20|, per_hour = -9» }
milestones.other = '«x >= 5|x < 0|count.hat >= 2|first.f|x >= 30|count.e >= 9»'
measures.last = 'x'
«|||targets.a.requires = 'x < 5'|targets.a.requires = 'other'»
«|targets.a.then = [EFFECT«|, 'do e'»]»
«||encounters.dog.on_fail = [EFFECT«|, 'do e'»]»
events.e = { then = [EFFECT]«|, on = 'raid'|, on = 'start'|, every_minutes = 9»«|, limit = 2»«|, chance = 0.5, else = [EFFECT]» }
events.f = { one_of = { nothing = 1, «gold|food|h» = 1 }«||, requires = 'x > 6'» }
events.g = { when = '«other|goal|x == 3»', then = [EFFECT] }
events.h = {}
purchases.hat = { cost.«gold|key|x» = «2|8|'3 + count.hat'», limit = «1|3», then = [EFFECT]«||, requires = 'x >= 8'» }
policies.r = { spend = [«'buy hat'|'save for hat', 'buy cell'|'buy cell'»]«|, variables.x = 5» }
policies.all.mix = { p = 1, r = 2 }
«||calendar = { session_minutes = [4, 12], max_days = 8 }»
";

fn generated(seed: u64, has_new_mechanics: bool) -> String {
    let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut text = String::from(RAIDING);
    if has_new_mechanics {
        text = text.replace("|goal|minutes", "|goal|other|other|other|minutes");
        text = text.replace("key.start", "«|key.per_hour = 6, »key.start") + &HAPPENING.replace("EFFECT", EFFECT);
    }
    // From the end, so that inner alternatives are settled first.
    while let Some(start) = text.rfind('«') {
        let end = start + text[start..].find('»').unwrap();
        let alternatives: Vec<&str> = text[start + '«'.len_utf8()..end].split('|').collect();
        let chosen = alternatives[luck.next_u64() as usize % alternatives.len()].to_string();
        text.replace_range(start..end + '»'.len_utf8(), &chosen);
    }
    text
}

struct Played<'a> {
    project: &'a Project,
    rows: Vec<Row>,
}

impl Played<'_> {
    fn never(&self, column: &str) -> bool {
        self.rows.iter().all(|row| row[column] == if column.starts_with("total.") { "0" } else { "#N/A" })
    }

    fn nobody_finishes(&self, is_counted: impl Fn(&Row) -> bool) -> bool {
        self.rows.iter().all(|row| row["outcome"] != "finished" || !is_counted(row))
    }

    fn plays_the_same_without(&self, line: &str, text: &str) -> bool {
        let off = format!("{line}={} if raids < 0", text.split(" if ").next().unwrap());
        self.project.sim(&format!("--scenario s.toml --raw --out off --threads 1 --set '{off}'")).exits(0);
        self.project.table("off/playthroughs.csv") == self.rows
    }

    /// What kind of claim the warning makes, and whether play bears it out.
    fn bears_out(&self, name: &str, message: &str) -> (&'static str, bool) {
        let named = message.split('`').nth(1).unwrap_or_default();
        let number_after = |words: &str| message.split(words).nth(1)?.split(' ').next()?.parse::<f64>().ok();
        let within = |column: &str, most| self.rows.iter().all(|row| number(row, column) <= most);
        let word = |place| message.split(' ').nth(place).unwrap().to_lowercase();
        let all = |_: &Row| true;
        match name {
            "unreachable" | "never_buys_cells" if message.starts_with("the policy") => {
                let plays_it = |row: &Row| row.get("played_as").unwrap_or(&row["policy"]) == named;
                ("one policy", self.nobody_finishes(plays_it))
            }
            "unreachable" => match named.split('.').collect::<Vec<_>>()[..] {
                ["run", "until"] => ("until", self.nobody_finishes(all)),
                ["milestones", own] => ("milestone", self.never(&format!("{own}.raids"))),
                [_, locked, "unlock"] => ("unlock", self.never(&format!("unlock.{locked}.raids"))),
                ["targets", target, _] => ("requires", self.never(&format!("total.raids.{target}"))),
                [_, deed, _] => ("when", self.never(&format!("total.count.{deed}"))),
                _ => panic!("{message}"),
            },
            "stuck_waiting" => {
                let are_stuck = self.rows.iter().all(|row| row["outcome"] == "stuck");
                ("stuck", are_stuck && within("total.raids", number_after(" after ").unwrap_or(0.0)))
            }
            "no_source" if message.contains("runs out") => {
                ("runs out", self.nobody_finishes(all) && within("total.raids", number_after(" after ").unwrap()))
            }
            "no_source" if message.contains("too few") => {
                let are_few = within(&format!("total.raids.{named}"), number_after(" only ").unwrap());
                ("too few", are_few && self.nobody_finishes(all))
            }
            "no_source" if message.starts_with("upkeep") => {
                let has_lasted = |row: &Row| row["total.missed_upkeeps"] == "0" && row["outcome"] != "stuck";
                ("upkeep", !self.rows.iter().any(has_lasted))
            }
            "no_source" | "cost_above_cap" => match (word(0).as_str(), word(1).as_str()) {
                ("tier", tier) => ("tier", self.never(&format!("upgrade.s.{tier}.raids"))),
                ("cell", cell) => ("cell", self.never(&format!("cell.{cell}.raids"))),
                (_, "raid") => ("target", self.never(&format!("total.raids.{named}"))),
                (_, "purchase") => ("purchase", self.never(&format!("total.count.{named}"))),
                (_, "exchange") => ("exchange", self.never("total.traded.credit")),
                _ => panic!("{message}"),
            },
            "impossible_threshold" => {
                let rates = self.project.table("o/encounters.csv");
                ("threshold", rates.iter().all(|row| ["0", "#N/A"].contains(&row["pass_rate"].as_str())))
            }
            "no_starting_unit" => ("no unit", self.never("total.raids")),
            "shadowed_line" => ("shadow", self.plays_the_same_without(named, message.split('"').nth(1).unwrap())),
            "stray_abort" => ("abort", self.plays_the_same_without(named, "abort")),
            "unused_event" | "unused_purchase" => ("unused", self.never(&format!("total.count.{named}"))),
            _ => panic!("{name}: {message}"),
        }
    }
}

/// Returns the kinds of claim that were put to the test.
fn claims_borne_out(has_new_mechanics: bool) -> BTreeSet<&'static str> {
    let mut kinds = BTreeSet::new();
    for seed in 0..SEEDS {
        let scenario = generated(seed, has_new_mechanics);
        let project = Project::with(&scenario);
        let simulation = Simulation::load(project.path("s.toml"), &[]).unwrap_or_else(|error| panic!("{error}"));
        project.sim("--scenario s.toml --raw --out o --threads 1").exits(0);
        let played = Played { project: &project, rows: project.table("o/playthroughs.csv") };
        for (name, message) in simulation.warnings() {
            let (kind, is_true) = played.bears_out(name, &message);
            assert!(is_true, "{name}: {message}\n\n{scenario}");
            kinds.insert(kind);
        }
    }
    kinds
}

#[track_caller]
fn assert_all_tested(kinds: BTreeSet<&str>, expected: &[&str]) {
    assert_eq!(expected.iter().filter(|kind| !kinds.contains(*kind)).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn no_playthrough_contradicts_a_warning_about_raids() {
    let kinds =
        ["one policy", "until", "milestone", "unlock", "runs out", "too few", "upkeep", "tier", "cell", "target"];
    assert_all_tested(claims_borne_out(false), &[&kinds[..], &["exchange", "threshold", "no unit", "shadow"]].concat());
}

#[test]
fn no_playthrough_contradicts_a_warning_where_things_happen() {
    let kinds =
        ["one policy", "until", "requires", "when", "stuck", "runs out", "upkeep", "purchase", "abort", "unused"];
    assert_all_tested(claims_borne_out(true), &kinds);
}

#[test]
fn a_member_whose_cells_rule_it_out_gets_no_warning() {
    let scenario = r#"run = { playthroughs = 5, max_raids = 9 }
        resources.gold.start = 9
        policies.p.raid = ["visit with lowest raids.visit if site.kind == 'farm'", "visit.hall", "visit"]
        policies.p.spend = ["buy sell if site.kind == 'farm'", "save for build if gold > 3", "buy cheapest of build"]
        [each.site]
        rows = { hall.kind = "core", mill.kind = "farm" }
        targets.visit = { requires = "count.build > 0 or raids < 3", then = ["gold += 2"] }
        purchases.build = { limit = 2, cost.gold = 3 }
        purchases.sell = { limit = 1, requires = "count.build > 0 and site.kind == 'farm'", then = ["gold += 1"] }"#;
    let ran = Project::with(scenario).sim("--scenario s.toml").exits(0);
    assert_eq!(ran.err, "");
}
