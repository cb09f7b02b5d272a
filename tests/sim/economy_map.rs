//! The map of the economy, on the page and in the workbook.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use crate::support::*;

fn played(scenario: &str) -> Project {
    let project = Project::with(&format!("run = {{ playthroughs = 4, max_raids = 10 }}\n{scenario}"));
    project.sim("--scenario s.toml --out o --xlsx b.xlsx").exits(0);
    project
}

/// The first picture, which is that of the whole if there is one.
fn picture(project: &Project) -> String {
    project.read("o/report.html").split("class=\"network\"").nth(1).unwrap().split("</section>").next().unwrap().into()
}

fn between<'a>(text: &'a str, start: &str, end: char) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// What each band says of itself, with its width.
fn bands(picture: &str) -> Vec<(&str, f64)> {
    // Its outline begins at the top of its start, and ends at the bottom.
    let width = |outline: &str| {
        let numbers: Vec<f64> = outline.split([' ', 'C', 'L']).map(|it| it.parse().unwrap()).collect();
        numbers[numbers.len() - 1] - numbers[1]
    };
    picture.split("<path").skip(1).map(|it| (between(it, "<title>", '<'), width(between(it, "d=\"M", 'Z')))).collect()
}

/// How far from the left each node of this name stands.
fn lefts(picture: &str, name: &str) -> Vec<f64> {
    let nodes = picture.split("<div").filter(|it| it.contains(&format!("title=\"{name}\"><b>")));
    nodes.map(|it| between(it, "left:", '%').parse().unwrap()).collect()
}

/// Each raid finds 8 ore, of which 6 fit. Those are smelted into 2 bars.
const FORGE: &str = "resources = { ore = {}, bars = {} }\nstations.heap = { stores = 'ore', cap = 6 }
    targets.dig = { loot_rolls = 8, loot.ore = 1 }\nexchanges.smelt = { pay.ore = 3, get.bars = 1 }
    purchases.sword = { cost.bars = 5, limit = 3 }\npolicies.p.spend = ['exchange smelt', 'buy sword']";

#[test]
fn an_exchange_links_two_stocks_and_each_band_is_its_share_of_its_own_stock() {
    let project = played(FORGE);
    let picture = picture(&project);
    assert!(
        ["dig", "ore", "smelt", "bars", "sword"]
            .map(|name| lefts(&picture, name))
            .is_sorted_by(|a, b| a.len() == 1 && a < b)
    );
    let bands = bands(&picture);
    let width = |title: &str| bands.iter().find(|(own, _)| *own == title).unwrap_or_else(|| panic!("{bands:?}")).1;
    let full = width("ore in: 80 (100%), dig");
    for (title, share) in [
        ("ore out: 60 (75%), smelt", 0.75),
        ("ore out: 20 (25%), wasted at cap", 0.25),
        ("bars in: 20 (100%), smelt", 1.0),
        ("bars out: 15 (75%), sword", 0.75),
        ("bars out: 5 (25%), left at the end", 0.25),
    ] {
        assert_near(width(title), share * full, 0.2);
    }
    assert_eq!((bands.len(), picture.matches("<path class=\"waste\"").count()), (6, 1));
    assert_mentions(&project.read("o/report.html"), &["caps waste 25% of <code>ore"]);
}

#[test]
fn the_workbook_has_the_map_as_a_table() {
    let mut book = Xlsx::new(Cursor::new(std::fs::read(played(FORGE).path("b.xlsx")).unwrap())).unwrap();
    let cells: Vec<String> = book.worksheet_range("Map").unwrap().used_cells().map(|(.., it)| it.to_string()).collect();
    assert_mentions(&cells.join(" "), &["ore in dig 80 1 out smelt bars 60 0.75 out wasted at cap 20 0.25"]);
}

#[test]
fn a_family_is_one_node_and_a_purchase_gives_what_it_alone_sets_off() {
    let picture = picture(&played(
        "resources = { gems.start = 30, shards = {} }\ntargets.t.then = ['do luck']\npolicies.p.spend = ['buy summon']
        events = { luck.then = ['shards += 1'], draw.then = ['shards += 5'] }
        [each.hero]\ncount = 3\npurchases.summon = { cost.gems = 10, limit = 1, then = ['do draw', 'do luck'] }",
    ));
    assert_mentions(&picture, &["purchase × 3", "gems out: 30 (100%), summon", "shards in: 13 (46.4%), luck"]);
    assert_mentions(&picture, &["shards in: 15 (53.6%), summon, through draw"]);
    assert_eq!(lefts(&picture, "summon").len(), 1);
}

#[test]
fn a_circle_is_cut_at_a_thing_that_stands_twice() {
    let picture = picture(&played(
        "resources.gold.start = 5\ntargets.t = { cost.gold = 1, then = ['gold += 2'] }\npolicies.p = {}",
    ));
    assert_eq!(lefts(&picture, "t").len(), 2);
    assert_mentions(&picture, &["costs gold", "gives gold", "gold in: 5 (20%), at the start"]);
}

#[test]
fn a_variable_that_pays_prices_is_a_stock() {
    let project = played(
        "variables = { cash = { start = 1, per_hour = 90 }, mood = 0 }\ntargets.t.then = ['mood += 1']\npolicies.p.spend = ['buy cart']
        purchases.cart = { cost.cash = 2.5, limit = 4, then = ['cash += 1'] }",
    );
    let picture = picture(&project);
    let mut titles: Vec<&str> = bands(&picture).into_iter().map(|(title, _)| title).collect();
    titles.sort_unstable();
    let expected = [
        "cash in: 1 (5%), at the start",
        "cash in: 15 (75%), over time",
        "cash in: 4 (20%), cart",
        "cash out: 10 (50%), cart",
        "cash out: 10 (50%), left at the end",
    ];
    assert_eq!(titles, expected);
    assert_mentions(&project.read("o/report.html"), &["come from a sample of 4 playthroughs"]);
}

#[test]
fn whatever_is_cut_is_named() {
    let stocks = (10..24).map(|n| format!("resources.r{n}.start = 1\n"));
    let events = (1..10).map(|n| format!("events.e{n} = {{ on = 'start', then = ['r23 += {n}'] }}\n"));
    let page = played(&(stocks.chain(events).collect::<String>() + BARE)).read("o/report.html");
    assert_mentions(
        &page,
        &["Not shown: <code>r21</code> and <code>r22</code>.", "are e3, e2 and e1.", "r23 in: 6 (13%)"],
    );
}

#[test]
fn a_game_without_stocks_has_no_map() {
    assert!(!played(BARE).read("o/report.html").contains("Map of the economy"));
}

#[test]
fn a_hidden_stock_is_left_out_and_a_hidden_thing_keeps_its_band_without_its_name() {
    let picture = picture(&played(&format!("{FORGE}\nreport.hide = ['ore', 'sword']")));
    assert!(!picture.contains("ore") && !picture.contains("sword"));
    assert_mentions(&picture, &["bars out: 15 (75%), hidden things"]);
}
