//! Reading a family from sheets, and writing it back.

use balance_sim::Simulation;

use crate::support::*;

const TOWERS: &str = "Name,Paid In,GoldRate,Cost\nString,String,int,int\nTown Hall,wood,0,400\n,,,1200\nMiner's Lamp (3),gold,120,60\n,,160,130\n,,,290\n";

fn project(declaration: &str, sheets: &[(&str, &str)]) -> Project {
    let project = Project::with(&format!(
        "run = {{ max_raids = 0, playthroughs = 1 }}\nresources = {{ gold.start = 7, wood.start = 3 }}\ntargets.t = {{}}
        policies.p = {{}}\n[each.tower]\n{declaration}"
    ));
    sheets.iter().for_each(|(name, text)| _ = project.write(name, text));
    project
}

/// What a formula comes to for each of these members.
#[track_caller]
fn values<const N: usize>(project: &Project, file: &str, formula: &str, members: [&str; N]) -> [f64; N] {
    project.write("probe.toml", format!("extends = '{file}'\neach.tower.measures.m = \"{formula}\""));
    let simulation =
        Simulation::load(project.path("probe.toml"), &[] as &[&str]).unwrap_or_else(|error| panic!("{error}"));
    let findings = simulation.run().unwrap();
    members.map(|member| findings.metric("p", &format!("measure.m.{member}.mean")).unwrap().value.unwrap())
}

#[test]
fn rows_without_a_name_are_further_levels_whose_empty_cells_repeat() {
    let project = project("file = 't.csv'", &[("t.csv", TOWERS)]);
    let of = |formula| values(&project, "s.toml", formula, ["town_hall", "miners_lamp_3"]);
    assert_eq!(of("tower.cost[3] + tower.gold_rate[3]"), [1_200.0, 450.0]);
    assert_eq!(of("levels(tower.gold_rate) * 10 + tower.paid_in"), [23.0, 37.0]);
    assert_eq!(of("if(tower.name == 'Miner's Lamp (3)', 10, 0) + tower.number"), [1.0, 12.0]);
}

#[test]
fn levels_come_from_a_column_from_numbered_headings_or_from_json() {
    for (declaration, file, text) in [
        ("level = 'Lv'", "t.csv", "Tower,Lv,Cost\na,3,30\nb,1,5\na,1,10\na,2,20\nb,2,6"),
        ("", "t.csv", "Tower;Cost 1;Cost 2;Cost 3\nA;10;20;30\nB;5;6;"),
        ("name = 'Tower'", "t.csv", "Balance sheet\n\n# From the wiki\ncost_1,cost_2,cost_3,Tower\n10,20,30,a\n5,6,,b"),
        ("columns = { Price = 'cost' }", "t.csv", "Id,Name,Price\n1,a,10\n2,a,20\n3,a,30\n4,b,5\n5,b,6"),
        ("", "t.json", r#"{ "a": { "Cost": [10, 20, 30] }, "b": { "Cost": [5, 6] } }"#),
    ] {
        let project = project(&format!("file = '{file}'\n{declaration}"), &[(file, text)]);
        let formula = "tower.cost[1] * 10000 + tower.cost[3] * 10 + levels(tower.cost)";
        assert_eq!(values(&project, "s.toml", formula, ["a", "b"]), [100_303.0, 50_062.0], "{text}");
    }
}

#[test]
fn only_a_unit_that_is_declared_or_written_in_the_cell_converts() {
    let sheet = "Name,Wait,Seconds,Odds,Time,Share\na,90,90,5,1h 30m,5%";
    let project = project("file = 't.csv'\nunits = { Wait = 'seconds', Odds = '%' }", &[("t.csv", sheet)]);
    let found = ["wait", "seconds", "odds", "time", "share"]
        .map(|it| values(&project, "s.toml", &format!("tower.{it}"), ["a"])[0]);
    assert_eq!(found, [1.5, 90.0, 0.05, 90.0, 0.05]);
}

#[test]
fn further_files_add_columns_by_name_and_rows_change_cells() {
    let declaration = "file = ['t.csv', 'more.csv']\nrows.town_hall.cost.2 = 999\nrows.\"Miner's Lamp (3)\".most = 4";
    let project =
        project(declaration, &[("t.csv", TOWERS), ("more.csv", "Tower,Most\nminers lamp 3,2\nWall,9\nTown Hall,1")]);
    let formula = "tower.cost[1] + tower.cost[2] + tower.most * 10000";
    assert_eq!(values(&project, "s.toml", formula, ["town_hall", "miners_lamp_3"]), [11_399.0, 40_190.0]);
}

#[test]
fn a_variant_may_give_the_family_another_file() {
    let project = project(
        "file = 't.csv'\ncolumns = { Price = 'cost' }\nrows.b.most = 4",
        &[("t.csv", "Name,Price,Most\na,1,1\nb,2,2")],
    );
    project
        .write("v/next.csv", "Tower,Price,Most\nc,30,3\nb,20,2")
        .write("v/v.toml", "extends = '../s.toml'\neach.tower.file = 'next.csv'");
    assert_eq!(
        values(&project, "v/v.toml", "count(tower) * 100 + tower.cost + tower.most", ["c", "b"]),
        [233.0, 224.0]
    );
}

#[test]
fn the_resolved_scenario_stands_alone_with_its_members_in_order() {
    let sheet = "Name,Level,Cost,Kind\nZed's Hut,0,5,a\n,2,,\n,7,9,\nAria,1,4,b";
    let rules =
        "file = 't.csv'\nlevel = 'Level'\nscale.cost = 2\nvariables.rank = 'tower.number'\nmeasures.rank = 'rank'
        events.go = { on = 'start', one_of = { gold = 1 }, then = ['rank += tower.cost[3] + levels(tower.kind)'] }";
    let project = project(rules, &[("t.csv", sheet)]);
    project.sim("--scenario s.toml --set each.tower.rows.aria.cost=6 --out o").exits(0);
    std::fs::remove_file(project.path("t.csv")).unwrap();
    assert_eq!(values(&project, "o/resolved.toml", "rank", ["zeds_hut", "aria"]), [18.0, 15.0]);
    project.sim("--scenario o/resolved.toml --out again").exits(0);
    assert_eq!(project.read("again/resolved.toml"), project.read("o/resolved.toml"));
    assert_mentions(&project.read("o/resolved.toml"), &["\"Zed's Hut\""]);
}

#[test]
fn a_value_sheet_lists_the_cells_that_are_read_and_changes_them() {
    let project = project("file = 't.csv'\nmeasures.m = 'tower.cost[2]'", &[("t.csv", TOWERS)]);
    let sheet = project.sim("values --scenario s.toml").exits(0).out;
    assert!(sheet.contains("each.tower.scale.cost,1,") && !sheet.contains("scale.gold_rate"));
    project.write("edited.csv", sheet.replace("town_hall.cost.2,1200,", "town_hall.cost.2,1300,"));
    project.sim("--scenario s.toml --values edited.csv --out o").exits(0);
    assert_eq!(
        number(row(&project.table("o/metrics.csv"), &[("metric", "measure.m.town_hall.mean")]), "value"),
        1_300.0
    );
}

#[test]
fn a_bad_cell_is_a_mistake_only_in_a_column_that_is_read() {
    let sheet = [("t.csv", "Name,Cost,Released,Note\na,5,2024-01-05,#REF!\nb,6,2024-02-01,fine")];
    project("file = 't.csv'\nmeasures.m = 'tower.cost'", &sheet).sim("validate --strict --scenario s.toml").exits(0);
    let reading_it = project("file = 't.csv'\nmeasures.m = 'tower.note'", &sheet);
    reading_it.sim("validate --scenario s.toml").exits(2).complains(&["#REF!", "t.csv, cell D2"]);
}

#[test]
fn what_could_be_misread_is_refused_at_its_cell() {
    for (declaration, sheet, parts) in [
        ("", "Name,Cost\na,1\nb,2\nTotal,3", &["summary", "cell A4"][..]),
        ("", "Name,Cost\na,1\n,2\nb,4\n,7", &["summary", "cell A5"]),
        ("", "Name,Level,Cost\na,0,1\na,1,2", &["level = \"Level\"", "cell B2"]),
        ("", "Name,Cost", &["no row under them", "cell A1"]),
        ("", "Id,Name,Cost\n1,a,1\n2,,0", &["an id but no name", "name = \"Id\"", "cell A3"]),
        ("units.Cost = 'hours'", "Name,Cost\na,1-2", &["in a column with a unit", "cell B2"]),
        ("", "Name,Cost\nS+,1\nS,2", &["both make the name `s`", "cell A3"]),
        ("", "Name,Cost\na,1,500\nb,2", &["more cells than the header"]),
        ("", "Name,Cost,cost\na,1,2", &["given twice", "cell C1"]),
        ("", "Name,Cost,Most\na,1,2\nName,Most,Cost\nb,3,4", &["headings differ", "cell A3"]),
        ("level = 'Lv'", "Name,Lv,Cost\na,1,1\na,1,2", &["level 1 of `cost` twice", "cell C3"]),
        ("level = 'Lvl'", "Name,Lv,Cost\na,1,1", &["has the column \"Lvl\"", "did you mean `Lv`?"]),
        ("rows.ab.cost = 2", "Name,Cost\nabc,1", &["no tower named `ab`", "did you mean `abc`?"]),
        ("rows.a.cosst = 2", "Name,Cost\na,1", &["no column `cosst`", "did you mean `cost`?"]),
    ] {
        let project =
            project(&format!("file = 't.csv'\nmeasures.m = 'tower.cost[1]'\n{declaration}"), &[("t.csv", sheet)]);
        project.sim("validate --scenario s.toml").exits(2).complains(parts);
    }
}

#[test]
fn ranges_and_unreals_structs_have_parts() {
    let bounds = "(LowerBound=(Type=Inclusive,Value=2),UpperBound=(Type=Exclusive,Value=6))";
    let sheet = format!(
        "---\tGold\tSpan\tCost\tLoot\na\t900-1200\t{bounds}\t(Gold=3.000000,Wood=1.5)\t((Item=Gold,Weight=3),(Item=Wood))
b\t5\t1 to 3\t(Gold=4,Wood=2)\t((Item=Wood,Weight=7))"
    );
    let project = project("file = 't.tsv'", &[("t.tsv", &sheet)]);
    let of = |formula| values(&project, "s.toml", formula, ["a", "b"]);
    assert_eq!(of("tower.gold.max + tower.gold.min"), [2_100.0, 10.0]);
    assert_eq!(of("10 * tower.span.min + tower.span.max"), [25.0, 13.0]);
    assert_eq!(of("tower.cost.gold * tower.cost.wood"), [4.5, 8.0]);
    assert_eq!(of("10 * tower.loot.weight[1] + tower.loot.weight[2]"), [30.0, 77.0]);
}

#[test]
fn a_key_stands_for_each_row_pair_or_struct_of_a_member() {
    for (stem, file, text) in [
        ("", "t.csv", "Table,Item,Weight\na,gold,3\na,wood,1\nb,wood,7"),
        ("", "t.csv", "Class,Item1,Weight1,Item2,Weight2\na,gold,3,wood,1\nb,wood,7,,"),
        ("loot.", "t.tsv", "Name\tLoot\na\t((Item=Gold,Weight=3),(Item=Wood,Weight=1))\nb\t((Item=Wood,Weight=7))"),
    ] {
        let entry = format!("{{ 'tower.{stem}item[*]' = 'tower.{stem}weight' }}");
        let project = project(&format!("file = '{file}'\ntargets.hunt.loot = {entry}"), &[(file, text)]);
        project.sim("--scenario s.toml --out o").exits(0);
        project.sim("--scenario o/resolved.toml --out again").exits(0);
        let rows = project.table("again/loot.csv");
        let found: Vec<_> =
            rows.iter().map(|it| ["target", "resource", "configured_share"].map(|key| &it[key])).collect();
        assert_eq!(found, [["hunt.a", "gold", "0.75"], ["hunt.a", "wood", "0.25"], ["hunt.b", "wood", "1"]], "{text}");
    }
}

#[test]
fn commas_in_a_cell_do_not_pass_for_the_separator_and_a_full_stop_changes_no_word() {
    let project = project("file = 't.csv'", &[("t.csv", "Name;Tags\na;red,green,blue\nb;red.\nc;red")]);
    assert_eq!(values(&project, "s.toml", "if(tower.tags == 'red', 1, 0)", ["a", "b", "c"]), [0.0, 1.0, 1.0]);
}

#[test]
fn beside_hours_and_days_a_lone_m_is_minutes() {
    let project = project("file = 't.csv'", &[("t.csv", "Name,Build\nHut,5m\nMill,2h\nKeep,1d\n")]);
    assert_eq!(values(&project, "s.toml", "tower.build", ["hut", "mill", "keep"]), [5.0, 120.0, 1_440.0]);
}
