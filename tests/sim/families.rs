//! What a family's rules come to. Luck makes no difference in most of these.

use crate::frame::*;
use crate::support::*;

/// Written neither in the order of the alphabet, nor in that of any column.
const HEROES: &str = "
    each.hero.rows.zed = { attack = 5, rarity = 'Epic', cost = [10, 25, 60], paid_in = 'gold' }
    each.hero.rows.aria = { attack = 9, rarity = 'common', cost = [4, 8], paid_in = 'Gems' }
    each.hero.rows.mo = { attack = 2, rarity = 'epic', cost = { 2 = 7, 5 = 30 }, paid_in = 'gold' }
    each.rarity.rows = { epic = { bonus = 100 }, common = { bonus = 1 }, legend = { bonus = 1000 } }";

fn heroes(count: u32, more: &str) -> String {
    raids(count, &format!("{HEROES}\n{more}"))
}

#[test]
fn a_cell_is_that_of_the_highest_level_up_to_the_one_asked_for_and_0_below_the_first() {
    let own = "variables.n = 4\neach.hero.formulas = { fixed = 'hero.cost[4]', moving = 'hero.cost[n]', below = 'hero.cost[n - 4]',
        one = 'hero.cost[1]', last = 'levels(hero.cost)', place = 'hero.number' }";
    let scenario = heroes(0, own);
    let expected = [
        ("fixed.zed * 10000 + fixed.aria * 100 + fixed.mo", 600_807.0),
        ("moving.zed * 10000 + moving.aria * 100 + moving.mo", 600_807.0),
        ("1 + sum(below for hero)", 1.0),
        ("one.zed * 100 + one.mo", 1_000.0),
        ("last.zed * 100 + last.aria * 10 + last.mo", 325.0),
        ("place.zed * 100 + place.aria * 10 + place.mo", 123.0),
    ];
    assert_ends_with(&scenario, &expected);
}

#[test]
fn aggregates_go_over_the_members_whose_condition_holds() {
    // With 20 members a total is kept, and with 3 it is worked out afresh.
    for count in [3.0_f64, 20.0] {
        let family = format!("each.item.count = {count}\neach.item.variables.worth = 'item.number - 2'");
        let scenario = raids(2, &format!("{family}\ntargets.t.then = ['worth += 1 for item', 'worth.1 += 49']"));
        // After two raids the members are worth 99, 2, 3 and so on.
        let expected = [
            ("sum(worth for item)", count * (count + 1.0) / 2.0 + 98.0),
            ("count(item)", count),
            ("count(item if worth > 2)", count - 1.0),
            ("min(worth for item)", 2.0),
            ("max(worth for item if worth < 50)", count),
            ("max(-worth for item)", -2.0),
            ("top(2, worth for item)", 99.0 + count),
            ("top(raids, worth for item if worth < 4)", 5.0),
            ("top(50, worth for item if worth < 3)", 2.0),
            (
                "1 + top(0, worth for item) + min(worth for item if worth < 0) + max(worth for item if item.number < 0)",
                1.0,
            ),
            ("sum(worth / sum(worth for item) for item)", 1.0),
            ("sum(min(worth, 2) for item)", 2.0 * count),
        ];
        assert_ends_with(&scenario, &expected);
    }
}

#[test]
fn a_kept_total_hears_of_every_kind_of_change() {
    let family = "each.item = { count = 12, resources.held = {}, events.found = {}, targets.visit = { loot.held = 1 } }
        stations.box = { stores = 'held.2', cap = 1 }\npolicies.p.raid = ['visit with lowest raids.visit']
        variables.seen = 0\nevents.look = { on = 'raid', then = ['do found.3', 'seen += sum(held + 100 * raids.visit + 10000 * count.found for item)'] }";
    // The second round of visits wastes one unit at its second raid.
    let stocks = (1..=24).sum::<i32>() - 11;
    assert_ends_with(&raids(24, family), &[("seen", f64::from(stocks + 10_100 * 300))]);
}

#[test]
fn text_is_compared_in_any_case_and_elsewhere_names_a_thing() {
    let more = "targets.t.then = ['hero.paid_in += hero.attack for hero if hero.rarity == \"EPIC\"', 'gems += 3']
        each.hero.formulas.purse = 'hero.paid_in'";
    let expected =
        [("gold", 7.0), ("purse.zed * 10 + purse.aria", 73.0), ("count(hero if hero.rarity != 'epic')", 1.0)];
    assert_ends_with(&heroes(1, more), &expected[..2]);
    assert_always(&heroes(0, &format!("measures.m = \"{}\"", expected[2].0)), &[("measure.m", 1)]);
}

#[test]
fn a_member_has_its_owner_at_hand_and_an_owner_only_its_own_members() {
    let more = "each.rarity.variables.pulls = 0\neach.rarity.formulas.strength = 'sum(hero.attack for hero)'
        each.hero.formulas.rivals = 'count(hero)'\ntargets.t.then = ['pulls += rarity.bonus for hero']";
    let expected = [
        ("pulls.epic * 10 + pulls.common", 2_001.0),
        ("strength.epic * 100 + strength.common * 10 + strength.legend", 790.0),
        ("sum(rarity.bonus * count(hero) for rarity)", 201.0),
        ("rivals.aria", 3.0),
    ];
    assert_ends_with(&heroes(1, more), &expected);
}

#[test]
fn belonging_goes_on_through_further_families() {
    let more = "each.skin.rows = { red.hero = 'Zed', blue.hero = 'mo', green.hero = 'aria' }";
    assert_ends_with(&heroes(0, more), &[("sum(rarity.bonus for skin)", 201.0), ("max(count(skin) for rarity)", 2.0)]);
}

#[test]
fn copies_take_their_rows_place_and_a_single_one_keeps_its_name() {
    let family = "constants.extra = 1\neach.tower.copies = 'tower.most + extra'\neach.tower.formulas.code = 'tower.number * 10 + tower.copy'
        each.tower.rows = { wall.most = -1, cannon.most = 1, hall.most = 0 }";
    let expected = [("count(tower)", 3.0), ("code.cannon_1 * 10000 + code.cannon_2 * 100 + code.hall", 112_231.0)];
    assert_ends_with(&raids(0, family), &expected);
}

#[test]
fn a_familys_things_stand_at_the_place_of_their_name_in_the_order_of_the_members() {
    let events = format!(
        "each.hero.events.greet = {{ on = 'start', then = [{}] }}
        events = {{ bow = {{ on = 'start', then = [{}] }}, greet_all = {{ on = 'start', then = [{}] }} }}",
        note("hero.attack"),
        note(1),
        note(3)
    );
    assert_logs(&heroes(0, &events), 15_923);
}

#[test]
fn an_effect_for_each_member_sees_what_it_did_for_those_before() {
    assert_logs(&heroes(1, "targets.t.then = ['log = log * 10 + hero.attack for hero if log < 50']"), 59);
}

#[test]
fn an_entry_without_a_member_stands_for_them_all_and_entries_of_one_thing_add_up() {
    let more = "each.hero.events.draw = {}\nevents.pull.one_of = { draw = 'hero.attack', 'draw.mo' = 4 }
        each.rarity.events.pick = { on = 'raid', one_of = { draw = 1 } }\ntargets.t.then = ['do pull']";
    let expected = [("zed", 0.25 + 0.5), ("aria", 0.45 + 1.0), ("mo", 0.3 + 0.5)];
    let expected = expected.map(|(hero, mean)| (format!("total.count.draw.{hero}.mean"), mean));
    assert_on_average(&heroes(1, more), &expected.each_ref().map(|(metric, mean)| (metric.as_str(), *mean)));
}

#[test]
fn two_keys_of_a_cost_that_name_one_resource_are_paid_together() {
    let more = "resources.gold.start = 8\npolicies.p.spend = ['buy hire.zed', 'buy hire.mo']
        each.hero.purchases.hire = { limit = 1, cost = { 'hero.paid_in' = 'hero.attack + count.hire', gold = 4 } }";
    assert_always(
        &heroes(1, more),
        &[("total.count.hire.zed", 0), ("total.count.hire.mo", 1), ("total.final.gold", 2)],
    );
}

#[test]
fn a_policy_starts_all_members_alike_but_for_those_that_it_names() {
    let more = "each.hero.variables.rank = 0\npolicies.p.variables = { rank = 'hero.attack', 'rank.aria' = 1 }";
    assert_ends_with(&heroes(0, more), &[("rank.zed * 100 + rank.aria * 10 + rank.mo", 512.0)]);
}

/// Each purchase writes its hero's attack into the log.
fn spending(gold: u32, lines: &str) -> String {
    let purchase = format!("limit = 2, cost.gold = 'hero.attack', then = [{}]", note("hero.attack"));
    let other = format!("purchases.hat = {{ limit = 1, cost.gold = 1, then = [{}] }}", note(1));
    heroes(
        1,
        &format!(
            "resources.gold.start = {gold}\neach.hero.purchases.hire = {{ {purchase} }}\n{other}\npolicies.p.spend = [{lines}]"
        ),
    )
}

#[test]
fn a_buy_line_chooses_anew_for_each_purchase() {
    for (gold, line, log) in [
        (99, "buy hire", 559_922),
        (14, "buy hire", 5_522),
        (99, "buy hire with lowest hero.attack max 3", 225),
        (99, "buy hire with highest hero.attack if hero.number != 1", 9_922),
        (99, "buy hire with lowest count.hire", 592_592),
        (99, "buy hire with highest hero.number / 1e10 max 1", 5),
        (99, "buy hire with highest hero.number / 1e8 max 1", 2),
        (99, "buy cheapest of hire, hat max 4", 1_225),
        (99, "buy cheapest of hire if count.hire == 0", 259),
        (99, "buy hire.mo", 22),
    ] {
        assert_logs(&spending(gold, &format!("'{line}'")), log);
    }
}

#[test]
fn saving_for_a_choice_buys_while_it_can_and_then_holds_up_the_list() {
    let lines = "'save for hire with highest hero.attack', 'buy hat'";
    for (gold, log) in [(8, 0), (24, 995), (33, 9_955_221)] {
        assert_logs(&spending(gold, lines), log);
    }
    assert_logs(&spending(8, "'save for hire if hero.attack > 10', 'buy hat'"), 1);
}

#[test]
fn a_raid_line_chooses_among_the_available_members_and_else_gives_way() {
    let more = format!(
        "each.hero.targets.duel = {{ requires = 'raids.duel == 0', then = [{}] }}\ntargets.t.then = [{}]
        policies.p.raid = ['duel with highest hero.attack if hero.attack < 9 or raids > 2', 't']",
        note("hero.attack"),
        note(1)
    );
    assert_logs(&heroes(5, &more), 52_191);
}

#[test]
fn an_empty_cell_is_no_mistake_where_it_is_never_read() {
    let family = "each.pet.rows = { cat = { kind = 'hunter', prey = 3, eats = 'gold' }, fish = { kind = 'idle', prey = '-' }, rock.kind = 'idle' }
        each.pet.formulas.food = \"if(pet.kind == 'hunter', pet.prey, 1)\"\neach.pet.milestones.fed = \"pet.kind == 'idle' or pet.prey > 2\"
        each.pet.events.c = { on = 'start', then = [\"pet.eats += 10 / pet.prey if pet.kind == 'hunter'\"] }
        each.pet.purchases.d = { limit = 1 }\npolicies.p.spend = [\"buy d with lowest pet.prey if pet.kind != 'idle'\"]
        formulas.e = \"sum(pet.prey for pet if pet.kind == 'hunter')\"";
    let expected = [
        ("sum(food for pet)", 5.0),
        ("count(pet if fed)", 3.0),
        ("gold", 3.0),
        ("sum(count.d for pet)", 1.0),
        ("e", 3.0),
    ];
    assert_ends_with(&raids(1, family), &expected);
}

#[test]
fn no_word_of_families_is_reserved() {
    let own =
        "variables = { sum = 1, each = 2, for = 3, with = 4, levels = 5, top = 6 }\ntargets.t.then = ['for += with']";
    assert_ends_with(&heroes(1, own), &[("sum + each + for + levels + top + sum(for for hero) + max(sum, for)", 49.0)]);
}

#[test]
fn a_cell_is_set_like_any_value_and_a_scale_moves_a_whole_column() {
    let scenario = heroes(0, "measures.m = 'sum(hero.attack * 1000 + hero.cost[2] + hero.cost[3] for hero)'");
    let usual = 16_000 + 85 + 16 + 14;
    for (change, more) in [
        ("each.hero.rows.aria.attack=10", 1_000),
        ("each.hero.rows.zed.cost.3=61", 1),
        ("each.hero.rows.aria.cost.3=9", 1),
        ("each.hero.rows.mo.cost.2=8", 2),
        ("each.hero.rows.mo.cost.3=8", 1),
        ("each.hero.rows.zed.cost=[1, 2]", -81),
        ("each.hero.rows.mo={attack=3}", 1_000),
        ("each.hero.scale.cost=2", 115),
    ] {
        let simulation = load(&scenario, &[change, "run.playthroughs=1"]).unwrap_or_else(|error| panic!("{error}"));
        let found = simulation.run().unwrap().metric("p", "measure.m.mean").unwrap().value;
        assert_eq!(found, Some(f64::from(usual + more)), "{change}");
    }
}

#[test]
fn a_key_with_a_members_name_in_it_has_a_path() {
    let project =
        Project::with(&heroes(1, "each.hero.events.draw = {}\ntargets.t.loot = { 'draw.aria' = 3, 'draw.mo' = 1 }"));
    assert_eq!(project.value_of("targets.t.loot.draw.aria", "--scenario s.toml --set targets.t.loot.draw.aria=7"), 7.0);
}
