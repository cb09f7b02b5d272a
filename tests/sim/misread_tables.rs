//! Tables that are easy to read wrongly without a word, and their ordinary neighbours.

use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

const GAME: &str = "
resources = { coin = {}, hide = {}, scrap_metal = {} }
stations.barn = { stores = 'coin', cap = 9 }
targets.market.minutes = 1
policies.p = {}
tables.t.file = 't.csv'";

const TIERS: &str = "into = 'upgrades.tiers'\ntables.t.columns = { Price = 'cost.coin' }";
const PRICES: &str = "into = 'constants.price'";
const LOOT: &str = "into = 'targets.market.loot'";
const TARGETS: &str = "into = 'targets'";

fn game(declaration: &str, table: impl AsRef<[u8]>) -> Project {
    let project = Project::with(&format!("{GAME}\ntables.t.{declaration}"));
    project.write("t.csv", table);
    project
}

/// Refused with these words, and read once the doubt is allowed.
#[track_caller]
fn assert_doubted(declaration: &str, table: &str, doubt: &str, parts: &[&str]) {
    let (project, allow) = (game(declaration, table), format!("allow = [\"{doubt}\"]"));
    project.sim("values --scenario s.toml").exits(2).complains(parts).complains(&[&allow]);
    project.write("s.toml", allow + &project.read("s.toml"));
    assert_eq!(project.sim("values --scenario s.toml").exits(0).err, "", "{table}");
}

/// Gives this value, with nothing to say.
#[track_caller]
fn assert_reads(declaration: &str, table: &str, key: &str, value: f64) {
    let ran = game(declaration, table).sim("values --scenario s.toml").exits(0);
    assert_eq!((number(row(&parse_table(&ran.out), &[("key", key)]), "value"), &*ran.err), (value, ""), "{table}");
}

fn sample(name: &str) -> String {
    shlex::try_quote(in_repository(&format!("tests/cases/misread/{name}")).to_str().unwrap()).unwrap().into()
}

#[test]
fn each_sample_is_read_rightly_or_refused_with_its_cause() {
    let project = Project::new();
    for (name, parts) in [
        ("level_numbers", &["cell A2", "item 1 of `constants.price`", "or item 2"][..]),
        ("total_row", &["cell A4", "a summary of the other rows"]),
        ("two_buildings", &["cell A4", "`Silo`", "`Barn`"]),
        ("own_chances", &["23.1% of the time", "`Weight`", "hide += 1 if chance(30%)"]),
        ("turkish_case", &["cell A2", "the target `inci`", "dots"]),
        ("czech", &["cell A2", "the target `řeka`", "czech.csv is not UTF-8", "\"CSV UTF-8\""]),
        ("twice_in_a_cell", &["cell B2", "`targets.wolf.loot.hide` is given twice"]),
    ] {
        project.sim(&format!("--scenario {}", sample(&format!("{name}.toml")))).exits(2).complains(parts);
    }
    assert_eq!(project.value_of("events.drop.chance", &format!("--scenario {}", sample("percent_column.toml"))), 0.005);
    for (name, parts) in [
        ("percent.xls", &["cell B3", "cell B4", "odd_percent"][..]),
        ("split.csv", &["split_number"]),
        ("point.csv", &["point_groups"]),
        ("rounded.csv", &["rounded_value"]),
        ("percent_cost.csv", &["odd_percent"]),
    ] {
        project.sim(&format!("--scenario scenarios/first.toml --values {}", sample(name))).exits(2).complains(parts);
    }
}

#[test]
fn a_doubtful_cell_is_refused_in_a_table_as_in_a_value_sheet() {
    assert_doubted(TARGETS, "name,cost.coin,minutes\na,1,500,\nb,2,", "split_number", &["cell B2"]);
    assert_doubted(
        &format!("{TARGETS}\ntables.t.ignore = 'Notes'"),
        "name,minutes,Notes\na,2,5",
        "split_number",
        &["cell B2"],
    );
    assert_doubted(TARGETS, "name,minutes\na,1.440", "point_groups", &["cell B2"]);
}

#[test]
fn a_list_whose_rows_are_not_numbered_from_one_is_refused() {
    for labels in [
        ["0", "1", "5"],
        ["1", "2", "4"],
        ["Lv 2", "Lv 3", "Lv 4"],
        ["Base", "1", "2"],
        ["1-5", "6-10", "11+"],
        ["1", "1", "2"],
    ] {
        let rows = labels.map(|label| format!("\n{label},7,7")).concat();
        assert_doubted(TIERS, &format!("Level,Price,Cap{rows}"), "row_numbers", &["counted from the top"]);
        assert_doubted(PRICES, &format!("Level,Price{}", rows.replace(",7,7", ",7")), "row_numbers", &[]);
    }
    assert_doubted(
        &format!("{PRICES}\ntables.t.ignore = 'Level'"),
        "Name,Level,Price\nhut,2,5\nhall,3,9",
        "row_numbers",
        &["cell B2"],
    );
    assert_doubted(TIERS, "Level,Price,Cap\n2,5,5\n1,5,5", "rows_out_of_order", &["cell A3"]);
    assert_doubted(TIERS, "Level,Price,Cap\n1,5,5\n#2,6,6", "numbered_comment", &["cell A3"]);
}

#[test]
fn ordinary_labels_of_a_list_are_read() {
    for labels in [
        ["1", "2", "3"],
        ["T1", "T2", "Max"],
        ["Barn", "", ""],
        ["Barn", "Barn", "Barn"],
        ["Wood", "Iron Mk2", "Gold"],
        ["1001", "1002", "1005"],
        ["NewRow", "NewRow_0", "NewRow_1"],
    ] {
        // The third is the sum of the other two, by chance.
        let rows: String =
            labels.iter().zip(1..).map(|(label, place)| format!("\n{label},{place}00,{place}1")).collect();
        assert_reads(TIERS, &format!("Level,Price,Cap{rows}\n// 4,1,1"), "upgrades.tiers.3.cost.coin", 300.0);
    }
    assert_reads(PRICES, "Level,Price\n1,100\n2,200\n3,300\n4,\n10,", "constants.price.3", 300.0);
}

#[test]
fn two_lists_in_one_table_are_refused() {
    for rows in [
        "Barn,1,1\nBarn,2,2\nSilo,3,3\nSilo,4,4",
        "Barn,1,1\n,2,2\nSilo,3,3",
        "Barn,1,1\nSilo,3,3\nBarn,2,2",
        ",1,1\nSilo,Price,Cap\n,3,3",
    ] {
        assert_doubted(TIERS, &format!("Barn,Price,Cap\n{rows}"), "several_lists", &["`Barn`", "`Silo`"]);
    }
    assert_doubted(TIERS, "Name,Price,Cap\nBarn 1,1,1\nBarn 2,2,2\nSilo 1,3,3", "rows_out_of_order", &["two lists"]);
}

#[test]
fn a_row_that_sums_up_the_others_is_refused() {
    for last in
        ["TOTAL:,401,9", "Grand Total,400,14", "Summe,400,14", "All,400,14", ",400,14", "Total for the barn,1,1"]
    {
        assert_doubted(TIERS, &format!("Level,Price,Cap\n1,100,5\n2,300,9\n{last}"), "summary_row", &["cell A4"]);
    }
    for last in ["Average,3", "Mean,9", "Sum of all,6", "Avg time,3", "Max,4"] {
        let declaration = format!("{TARGETS}\npolicies.average = {{}}");
        assert_doubted(&declaration, &format!("Name,Minutes\na,2\nb,4\n{last}"), "summary_row", &["cell A4"]);
    }
}

#[test]
fn a_thing_that_only_sounds_like_a_summary_is_read() {
    assert_reads(TARGETS, "Name,Minutes\neasy,2\naverage,4\nhard,8", "targets.average.minutes", 4.0);
    assert_reads(TARGETS, "Name,Minutes\na,2\nb,2\nMean Streets,2\nTotal War,9", "targets.total_war.minutes", 9.0);
    assert_reads(
        &format!("{TARGETS}\npolicies.q.raid = 'average'"),
        "Name,Minutes\na,2\nAverage,4",
        "targets.average.minutes",
        4.0,
    );
    assert_reads(&format!("{TARGETS}\ntargets.sum = {{}}"), "Name,Minutes\na,2\nSum,4", "targets.sum.minutes", 4.0);
    assert_reads(LOOT, "Item,Weight\ncoin,30\nhide,15\nscrap_metal,5\nnothing,50", "targets.market.loot.nothing", 50.0);
}

#[test]
fn a_headings_unit_counts_for_numbers_with_none_of_their_own() {
    for (heading, key, cell, value) in [
        ("Chance %", "recruit_chance", "0.5", 0.005),
        ("Chance %", "recruit_chance", "5%", 0.05),
        ("Chance %", "recruit_chance", "1 in 8", 0.125),
        ("Hours", "minutes", "1.5", 90.0),
        ("Hours", "minutes", "1/2", 30.0),
        ("Hours", "minutes", "20m", 20.0),
        ("Time (s)", "minutes", "150", 2.5),
        ("Price (k)", "cost.coin", "1.5", 1_500.0),
        ("Price (k)", "cost.coin", "2k", 2_000.0),
    ] {
        let declaration = format!("{TARGETS}\ntables.t.columns = {{ '{heading}' = '{key}' }}");
        assert_reads(&declaration, &format!("Name,{heading}\na,{cell}"), &format!("targets.a.{key}"), value);
    }
    assert_reads(TARGETS, "Name,Recruit Chance (%)\na,12.5", "targets.a.recruit_chance", 0.125);
    assert_reads(PRICES, "Level,Hours\n1,2", "constants.price.1", 2.0);
    assert_doubted(PRICES, "Level,Bonus (%)\n1,5", "heading_unit", &["5 as it stands, or by its unit 0.05"]);
    let in_hours = format!("{TARGETS}\ntables.t.columns.Hours = 'minutes'");
    assert_doubted(&in_hours, "Name,Hours\na,1 + raids", "heading_unit", &["cell B2"]);
}

#[test]
fn chances_that_would_be_played_as_weights_are_refused() {
    for (table, doubt, played) in [
        ("Item,Weight\ncoin,5%\nhide,1%", "own_chances", "16.7%"),
        ("Item,Drop Rate\ncoin,0.6\nhide,0.2", "own_chances", "25%"),
        ("Item,Odds (%)\ncoin,0.5\nhide,0.5", "own_chances", "50%"),
        ("Item,Weight\ncoin,1/4\nhide,1/16", "own_chances", "20%"),
        ("Item,Weight\ncoin,1\nhide,1 in 128", "odd_percent", "0.775%"),
    ] {
        assert_doubted(LOOT, table, doubt, &[&format!("comes up {played} of the time"), "`Weight`", "if chance("]);
    }
    assert_doubted(TARGETS, "Name,Loot\nwolf,coin = 50%; hide = 10%", "own_chances", &["cell B2"]);
    assert_doubted(TARGETS, "Name,Loot.Coin (%),Loot.Hide (%)\nwolf,100,30", "own_chances", &["cell C2"]);
}

#[test]
fn chances_that_make_a_whole_are_weights() {
    for (rows, hide) in [
        ("coin,70\nhide,30", 30.0),
        ("coin,0.7\nhide,0.3", 0.3),
        ("coin,9700\nhide,300", 300.0),
        ("coin,33%\nhide,33%\nnothing,33%", 0.33),
    ] {
        assert_reads(LOOT, &format!("Item,Chance\n{rows}"), "targets.market.loot.hide", hide);
    }
    assert_reads(
        &format!("{LOOT}\ntargets.market.loot.nothing = 70"),
        "Item,Chance (%)\nhide,30",
        "targets.market.loot.hide",
        30.0,
    );
    assert_reads(LOOT, "Item,Weight\ncoin,100\nhide,30", "targets.market.loot.hide", 30.0);
}

#[test]
fn a_weight_or_an_amount_that_comes_twice_is_refused() {
    for table in [
        "Name,Loot\nwolf,\"(Hide=8,Hide=8)\"",
        "Name,Loot\nwolf,\"{ hide = 8, Hide = 3 }\"",
        "Name,Cost\nwolf,coin = 8; Coin = 8",
        "Name,Loot.Hide,Loot.Hide\nwolf,8,8",
        "Name,Loot,Loot.Hide\nwolf,hide = 8,8",
        "Name,Loot\nwolf,hide = 8\nwolf,hide = 8",
        "Name,Loot\nwolf,ScrapMetal = 8; scrap_metal = 3",
    ] {
        game(TARGETS, table).sim("values --scenario s.toml").exits(2).complains(&["t.csv, cell", "twice"]);
    }
    assert_reads(TARGETS, "Name,Minutes,Loot\nwolf,2,hide = 8\nwolf,2,coin = 3", "targets.wolf.loot.coin", 3.0);
}

#[test]
fn a_row_with_nearly_the_name_of_another_thing_is_refused_unless_it_is_meant() {
    for name in ["Markte", "markets", "Märket"] {
        assert_doubted(
            TARGETS,
            &format!("Name,Minutes\n{name},3"),
            "similar_name",
            &["cell A2", "the target `market`"],
        );
    }
    assert_reads(TARGETS, "Name,Minutes\nmarket,2\nmarker,3", "targets.marker.minutes", 3.0);
    for meant in ["targets.marker = {}", "policies.q.raid = 'marker'"] {
        assert_reads(&format!("{TARGETS}\n{meant}"), "Name,Minutes\nmarker,3", "targets.marker.minutes", 3.0);
    }
    assert_doubted(&format!("{TARGETS}\npolicies.q.raid = 'märket'"), "Name,Minutes\nMärket,3", "similar_name", &[]);
    let project = game(TARGETS, "Name,Minutes\npalce,3");
    project.write("more.toml", "extends = 's.toml'\ntargets.palace.loot.coin = 1");
    project.sim("values --scenario more.toml").exits(2).complains(&["t.csv, cell A2", "`palace`"]);
}

#[test]
fn an_error_about_a_file_that_was_not_utf_8_says_so() {
    let advice = ["t.csv is not UTF-8", "Save it as \"CSV UTF-8\""];
    let played = format!("{TARGETS}\npolicies.q.raid = 'jeskyně'");
    for (declaration, table) in [
        (TARGETS, WINDOWS_1252.encode("Name;Minutes\nHöhle;bald").0),
        (TARGETS, WINDOWS_1252.encode("Name;Größe\na;1").0),
        (TARGETS, WINDOWS_1252.encode("Höhle;1\nb;2").0),
        (&played, WINDOWS_1250.encode("Name;Minutes\njeskyně;3").0),
        (&format!("{TARGETS}\ntargets.'еда' = {{}}"), WINDOWS_1251.encode("Name;Minutes\nеда;3").0),
    ] {
        game(declaration, table).sim("values --scenario s.toml").exits(2).complains(&advice);
    }
    let unmarked: Vec<u8> = "Name;Minutes\na;1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    game(TARGETS, unmarked).sim("values --scenario s.toml").exits(2).complains(&["\"CSV UTF-8\""]);
    assert!(!game(TARGETS, "Name;Minutes\nHöhle;bald").sim("values --scenario s.toml").exits(2).err.contains("UTF-8"));
}
