//! Tables with a row or a pair of columns for each item, `set` and `units`, and the declarations that errors offer.

use crate::layouts::*;
use crate::support::*;

/// Replaces the declaration with the one that the error offers.
#[track_caller]
fn pasted(project: Project) -> Project {
    let complaint = project.sim("validate --scenario s.toml").exits(2).err;
    let (_, offer) = complaint.split_once("\n\n[tables.").unwrap_or_else(|| panic!("no offer in:\n{complaint}"));
    let (scenario, offer) = (project.read("s.toml"), offer.split("\n\n").next().unwrap());
    project.write("s.toml", format!("{}[tables.{offer}\n", scenario.split("[tables.").next().unwrap()));
    project
}

#[test]
fn long_form_gives_weights_and_amounts() {
    let mut expected = Vec::new();
    for (entry, weight, min, max) in
        [("wolf.@.coin", 60, 1, 3), ("wolf.@.hide", 40, 1, 1), ("bear.@.coin", 30, 2, 6), ("bear.@.gem", 5, 1, 1)]
    {
        let [loot, per_roll] = ["loot", "per_roll"].map(|key| entry.replace('@', key));
        expected.extend([(loot, weight), (per_roll.clone() + ".min", min), (per_roll + ".max", max)]);
    }
    let expected: Vec<_> = expected.iter().map(|(key, value)| (key.as_str(), f64::from(*value))).collect();
    assert_gives(&shipped("long_form"), "targets.", &expected);

    let set = "set.'targets.{Table}.loot.{Item}' = 'Weight'\nset.'targets.{Table}.per_roll.{Item}.min' = 'Min'\n\
               set.'targets.{Table}.per_roll.{Item}.max' = 'Max'";
    let csv = shipped("long_form").read("long_form.csv");
    assert_gives(&table("targets", "t.csv", set, &csv), "targets.", &expected);
    let project = table("drops", "t.csv", set, csv.replace("wolf,hide", ",hide"));
    assert_gives(&project, "targets.", &expected);
}

#[test]
fn pairs_of_columns_and_arrays_of_structs_are_weights() {
    let weights = [("loot.nothing", 50.0), ("loot.coin", 8.0), ("loot.hide", 4.0)];
    assert_gives(&shipped("item_pairs"), "targets.wolf.", &[&weights[..], &[("loot_rolls", 1.0)]].concat());
    for (file, more, content) in [
        (
            "t.csv",
            "",
            "Name,Drop 1,Weight 1,Drop 2,Weight 2,Drop 3,Weight 3,Drop 4,Weight 4\nwolf,nothing,50,coin,8,hide,4,,0",
        ),
        (
            "t.csv",
            "",
            r#"Row,Loot
Wolf,"((Item=""Nothing"",Weight=50),(Item=""Coin"",Weight=8.000),(Item=""Hide"",Weight=4),(Item=None,Weight=0))""#,
        ),
        (
            "t.json",
            "ignore = 'Icon'",
            r#"{"wolf": {"Drops": [{"Id": "coin", "Weight": 8, "Icon": "c.png"},
            {"Id": "hide", "Weight": 4}, {"Weight": 50, "Id": "nothing"}]}}"#,
        ),
        (
            "t.json",
            "",
            r#"{"wolf": [{"item": "coin", "odds": 8}, {"item": "hide", "odds": 4}], "Wolf": [{"item": "nothing", "odds": 50}]}"#,
        ),
        (
            "t.csv",
            "set = { 'targets.{N}.loot.{Item}' = 'Prob', 'targets.{N}.loot.nothing' = 'Miss' }",
            "N,Miss,Item1,Prob1,Item2,Prob2\nwolf,50,coin,8,hide,4",
        ),
        ("t.csv", "set.'targets.{N}.loot.{A}' = 'B'", "N,A1,B1,A2,B2,A3,B3\nwolf,coin,8,hide,4,nothing,50"),
    ] {
        assert_gives(&table("targets", file, more, content), "targets.wolf.", &weights);
    }
    let costs = table("targets", "t.csv", "", "Name,CostItem1,CostAmount1,CostItem2,CostAmount2\nwolf,coin,8,hide,4");
    assert_gives(&costs, "targets.wolf.cost.", &[("coin", 8.0), ("hide", 4.0)]);
}

#[test]
fn unreals_ranges_count_their_bounds_whatever_the_first_heading() {
    let expected = [("loot_rolls.min", 2.0), ("loot_rolls.max", 4.0)];
    let csv = "Name,LootRolls,Unlock\nwolf,\"(LowerBound=(Type=Inclusive,Value=2),UpperBound=(Type=Exclusive,Value=5))\",None";
    let json = r#"[{"Name": "wolf", "LootRolls":
        {"LowerBound": {"Type": "Exclusive", "Value": 1}, "UpperBound": {"Type": "Inclusive", "Value": 4}}}]"#;
    for (file, content) in [("t.csv", csv), ("t.json", json), ("t.json", r#"{"wolf": {"LootRolls": [2, 4]}}"#)] {
        assert_gives(&table("targets", file, "", content), "targets.wolf.", &expected);
    }
    assert_refused(
        &table("targets", "t.csv", "", csv.replace("Exclusive", "Open")),
        &["cell B2", "Inclusive or Exclusive"],
    );
}

#[test]
fn units_say_what_bare_numbers_are_in() {
    let more = "columns = { Wait = 'minutes', Odds = 'recruit_chance' }\nunits = { Wait = 'seconds', Odds = '%' }";
    let project = table("targets", "t.csv", more, "Name,Wait,Odds\na,90,5\nb,2m,50%");
    let expected = [("a.minutes", 1.5), ("a.recruit_chance", 0.05), ("b.minutes", 2.0), ("b.recruit_chance", 0.5)];
    assert_gives(&project, "targets.", &expected);
    let constants = table("constants", "t.csv", "units.Wait = 'days'", "Name,Wait\nbuild,2\nrest_hours,2");
    assert_gives(&constants, "constants.", &[("build", 2.0 * 24.0 * 60.0), ("rest_hours", 48.0)]);
    for (units, parts) in
        [("Minute = 'hours'", ["names no column", "`Minutes`?"]), ("Minutes = 'years'", ["s.toml:6", "`days` or `%`"])]
    {
        assert_refused(&table("targets", "t.csv", &format!("units.{units}"), "Name,Minutes\na,1"), &parts);
    }
}

#[test]
fn set_reaches_any_key() {
    let set = "set.'targets.{Place}.{Key}' = 'Value'";
    let project = table("facts", "t.csv", set, "Place,Key,Value\na,Minutes,2m 30s\na,Loot.Gem,3");
    assert_gives(&project, "targets.a.", &[("minutes", 2.5), ("loot.gem", 3.0)]);
    let project = table(
        "prices",
        "t.csv",
        "set.'constants.{Tool}_price.{Level}' = 'Gold'",
        "Tool;Level;Gold\naxe;2;2,5\naxe;1;1.000",
    );
    assert_gives(&project, "constants.axe_price.", &[("1", 1_000.0), ("2", 2.5)]);
}

#[test]
fn a_mistake_in_long_form_names_its_place() {
    let loot = "set.'targets.{Table}.loot.{Item}' = 'Weight'";
    for (set, rows, parts) in [
        ("", "a,coin,1\na,coin,1", ["cell C3", "given twice"]),
        ("", "a,coin,1\na,,1", ["cell C3", "no `Item`"]),
        ("", "a,coin,1\na,gem,", ["cell B3", "no `Weight`"]),
        ("", "a,coin,1\na,gme,1", ["cell B3", "`gem`?"]),
        ("", "a,coin,1,5", ["cell A2", "a comma may have split"]),
        (&loot.replace("Item", "Itme"), "a,coin,1", ["s.toml:6", "`Item`?"]),
        (&loot.replace("loot", "lot"), "a,coin,1", ["s.toml:6", "`loot`?"]),
        (&loot.replace("Item}", "Item"), "a,coin,1", ["s.toml:6", "brace"]),
        (&format!("{loot}\n[targets.market]"), "markte,coin,1", ["t.csv", "similar_name"]),
    ] {
        assert_refused(&table("targets", "t.csv", set, format!("Table,Item,Weight\n{rows}")), &parts);
    }
}

#[test]
fn the_declaration_that_an_error_offers_reads_the_table() {
    let wide = "Class\tPicks\tNoDrop\tItem1\tProb1\tIcon\tSound 1\tSound 2\nwolf\t2\t50\tcoin\t8\tw.png\ta\tb";
    let json = r#"[{"no": 7, "title": "Wolf", "minuts": 2, "art": {"x": 1, "y": [2, 3]}, "the \"boss\"": true}]"#;
    for (file, more, content, expected) in [
        ("t.txt", "ignore = 'Icon'", wide, &[("loot_rolls", 2.0), ("loot.nothing", 50.0), ("loot.coin", 8.0)][..]),
        ("t.json", "", json, &[("minutes", 2.0)]),
        ("t.csv", "", "Id,Table,Item,Weight\n1,wolf,coin,3\n2,wolf,gem,1", &[("loot.coin", 3.0), ("loot.gem", 1.0)]),
        ("t.csv", "", "Beast,Thing,Freq\nwolf,coin,3\nwolf,gem,1", &[("loot.coin", 3.0), ("loot.gem", 1.0)]),
        ("t.csv", "columns.'Way (s)' = 'minutes'", "Name,Way (s),Art\nwolf,30,x", &[("minutes", 0.5)]),
    ] {
        assert_gives(&pasted(table("targets", file, more, content)), "targets.wolf.", expected);
    }
    let unclear = table("constants", "t.csv", "", "Name,Old,New\na,1,2").sim("validate --scenario s.toml").exits(2);
    assert!(!unclear.err.contains("\n[tables."), "{}", unclear.err);
}

#[test]
fn drops_with_chances_of_their_own_are_offered_as_effects() {
    let project =
        pasted(table("targets", "t.csv", "", "Monster,Item,Chance,Min,Max\nwolf,coin,100,1,3\nwolf,hide,30,2,2"));
    let scenario =
        project.read("s.toml").replace("t.csv", &project.path("t.csv").display().to_string().replace('\\', "/"));
    assert_on_average(&scenario, &[("total.final.coin.mean", 10.0 * 2.0), ("total.final.hide.mean", 10.0 * 0.3 * 2.0)]);
}
