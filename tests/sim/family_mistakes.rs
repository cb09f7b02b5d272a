//! A mistake in a family's rule is reported once, with its line, its member and the cell.

use crate::support::*;

const HEROES: &str = "Name,Attack,Kind,Cost\nAria,9,epic,4\nBram the Bold,0,common,5\n,,,6\nCora,,epic,7";

/// The rules start on line 3.
fn project(rules: &str, rest: &str) -> Project {
    let project = Project::with(&format!(
        "[each.hero]\nfile = 'heroes.csv'\n{rules}\n[resources.gold]\n[targets.t]\n[policies.p]\n{rest}"
    ));
    project.write("heroes.csv", HEROES);
    project
}

#[track_caller]
fn assert_one_error(rules: &str, rest: &str, parts: &[&str]) {
    let ran = project(rules, rest).sim("validate --scenario s.toml").exits(2).complains(parts);
    assert_eq!(ran.err.matches("error").count(), 1, "{}", ran.err);
}

#[test]
fn a_mistake_that_every_member_has_is_reported_once() {
    for (rules, parts) in [
        (
            "formulas.f = 'gld + 1'",
            &["unknown name `gld` in `each.hero.formulas.f`", "s.toml:3", "did you mean `gold`?"][..],
        ),
        ("formulas.f = 'hero.atack'", &["no column `atack`", "did you mean `attack`?"]),
        ("formulas.f = 'attack'", &["did you mean `hero.attack`?"]),
        ("formulas = { f = 'hero.power', power = '1' }", &["write it without `hero.`"]),
        ("formulas = { f = 'powr', power = '1' }", &["did you mean `power`?"]),
        ("formulas.f = \"hero.kind == 'rare'\"", &["no hero has the kind 'rare'", "`common` or `epic`"]),
        ("formulas.f = 'sum(f for hero)'", &["goes round in a circle"]),
        ("formulas.f = 'sum(1 for heros)'", &["`heros` is no family", "expected `hero`"]),
        ("formulas.f = 'sum(1, 2)'", &["write `sum(X for hero)`"]),
        ("events.e.then = ['gold += 1 +']", &["`each.hero.events.e.then.1`"]),
        ("purchases.b.cost.gld = 1", &["unknown resource `gld` in `each.hero.purchases.b.cost`"]),
        ("variables.gold = 1", &["has the same name as"]),
        ("variables.hero = 1", &["the family `hero` has the same name as the variable"]),
        ("count = 3", &["cannot stand beside `file` or `rows`"]),
        ("scale.cosst = 2", &["no column `cosst` to scale"]),
    ] {
        assert_one_error(rules, "", parts);
    }
}

#[test]
fn a_mistake_of_one_member_names_it_and_its_cell() {
    for (rules, parts) in [
        (
            "formulas.f = 'hero.attack'",
            &["`hero.attack` is empty for the hero `Cora`", "s.toml:3", "heroes.csv:A5"][..],
        ),
        ("formulas.f = 'hero.cost'", &["differs between the levels of the hero `Bram the Bold`", "heroes.csv:D3"]),
        ("formulas.f = 'hero.kind + 1'", &["`epic`, which is no number and names nothing", "heroes.csv:C2"]),
        ("targets.u.minutes = 'hero.attack[1]'", &["the hero `Bram the Bold`", "`hero.attack` is 0 at heroes.csv:B3"]),
        ("copies = '5 - hero.cost[2]'", &["comes to -1", "the hero `Bram the Bold`"]),
    ] {
        assert_one_error(rules, "", parts);
    }
    assert_one_error(
        "",
        "[each.kind.rows]\nepic = {}\ncomon = {}",
        &["no kind named `common`", "cell C3", "did you mean `comon`?"],
    );
}

#[test]
fn a_familys_thing_without_a_member_offers_both_ways_to_name_it() {
    let rules = "variables.copies = 0\nevents.draw = {}\npurchases.star = {}";
    assert_one_error(rules, "[milestones]\nm = 'copies > 1'", &["`copies.aria`", "`for hero`"]);
    assert_one_error(rules, "[events.e]\nthen = ['do draw']", &["`draw.aria`", "`for hero`"]);
    assert_one_error(rules, "[purchases.b]\ncost.copies = 1", &["`copies.aria`"]);
    assert_one_error(rules, "[purchases.b]\ncost.copies.aria = 1", &["needs quotes: \"copies.aria\" = 1"]);
    assert_one_error(rules, "spend = ['buy star with lowest gld']", &["unknown name `gld`"]);
    assert_one_error(rules, "spend = ['buy star.aria with lowest gold']", &["`with` chooses among the members"]);
    assert_one_error(rules, "spend = ['buy stra with lowest gold']", &["unknown purchase `stra`"]);
    assert_one_error(rules, "spend = ['buy draw']", &["which `draw` is not"]);
}

#[test]
fn a_path_to_a_cell_catches_typos() {
    for (path, part) in [
        ("arya.attack", "did you mean `aria`?"),
        ("aria.atack", "did you mean `attack`?"),
        ("aria.cost.5", "levels run from 1 to 1"),
    ] {
        project("", "")
            .sim(&format!("validate --scenario s.toml --set each.hero.rows.{path}=1"))
            .exits(2)
            .complains(&[part]);
    }
}

#[test]
fn a_warning_about_a_rule_is_given_once() {
    let ran = project("purchases.star = {}\nevents.e = { on = 'raid', then = ['gold += 0.5'] }", "")
        .sim("validate --scenario s.toml");
    let ran = ran.exits(0).complains(&["no policy buys `star.aria`", "s.toml:3", "the same goes for 2 more members"]);
    assert_eq!(["unused_purchase", "gives_nothing"].map(|warning| ran.err.matches(warning).count()), [1, 1]);
}

#[test]
fn a_fault_in_play_names_the_rule_the_member_and_the_cell() {
    let rules = "events.e = { on = 'raid', then = ['gold += raids / hero.attack[1]'] }";
    let parts =
        ["`each.hero.events.e.then.1` divides by zero", "s.toml:3", "the hero `Bram the Bold`", "heroes.csv:B3"];
    project(rules, "").sim("--scenario s.toml --playthroughs 2").exits(2).complains(&parts);
}
