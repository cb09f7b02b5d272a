//! Tables as studios keep them: rows of types, ids, display names, JSON and durations.

use rust_xlsxwriter::{Format, Workbook};

use crate::support::*;

const FRAME: &str = "run.max_raids = 10\nresources = { coin = {}, hide = {}, gem = {} }\npolicies.p = {}\n";

/// With the files of `tests/cases/layouts`, and that case as `s.toml`.
pub fn shipped(case: &str) -> Project {
    let folder = in_repository("tests/cases/layouts");
    let project = Project::with(&std::fs::read_to_string(folder.join(format!("{case}.toml"))).unwrap());
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        project.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    project
}

/// `file` may end in `#PART`.
pub fn table(into: &str, file: &str, more: &str, content: impl AsRef<[u8]>) -> Project {
    let target = if ["targets", "drops", "facts"].contains(&into) { "" } else { "targets.t = {}\n" };
    let project = Project::with(&format!("{FRAME}{target}[tables.{into}]\nfile = '{file}'\n{more}\n"));
    project.write(file.split('#').next().unwrap(), content);
    project
}

/// These are all the numbers that the tables give, with their keys after `prefix`.
#[track_caller]
pub fn assert_gives(project: &Project, prefix: &str, expected: &[(&str, f64)]) {
    let rows = parse_table(&project.sim("values --scenario s.toml").exits(0).out);
    let from_tables = rows.iter().filter(|row| row["source"] != "default" && !row["source"].starts_with("s.toml"));
    let mut found: Vec<_> = from_tables.map(|row| (row["key"].clone(), number(row, "value"))).collect();
    let mut expected: Vec<_> = expected.iter().map(|(key, value)| (format!("{prefix}{key}"), *value)).collect();
    [&mut found, &mut expected].into_iter().for_each(|list| list.sort_by(|a, b| a.0.cmp(&b.0)));
    assert_eq!(found, expected);
}

#[track_caller]
pub fn assert_refused(project: &Project, parts: &[&str]) {
    project.sim("validate --scenario s.toml").exits(2).complains(parts);
}

#[test]
fn a_row_of_types_is_passed_over() {
    assert_gives(&shipped("type_row"), "targets.cave.", &[("minutes", 3.0), ("loot.coin", 1.0)]);
    let above = table("targets", "t.csv", "", "string,int\nName,Minutes\ncave,3");
    assert_gives(&above, "targets.cave.", &[("minutes", 3.0)]);
    let wider = table("constants", "t.csv", "ignore = ['']", "Key;Worth;\nstring;int32;byte\nbase;3;0");
    assert_gives(&wider, "constants.", &[("base", 3.0)]);
}

#[test]
fn a_small_number_is_no_heading() {
    assert_gives(&table("constants", "t.csv", "", "Name,Worth\na,1\nb,5"), "constants.", &[("a", 1.0), ("b", 5.0)]);
}

#[test]
fn json_is_a_table_however_it_is_wrapped() {
    let expected = [("minutes", 3.0), ("loot.coin", 2.0)];
    assert_gives(&shipped("unreal"), "targets.cave.", &expected);
    let row = r#"{"Name": "Cave", "Minutes": 3, "Loot": {"Coin": 2, "Gem": null}}"#;
    for (file, json) in [
        ("t.json", r#"{"$schema": "x", "Cave": {"Minutes": "0:03:00", "Loot": {"Coin": 2}}}"#.to_string()),
        ("t.json", format!(r#"{{"version": 2, "places": [null, {row}]}}"#)),
        ("t.json", format!(r#"{{"npcs": [{{"id": 1}}], "Targets": [{row}]}}"#)),
        ("t.json#data.b", format!(r#"{{"data": {{"a": [{{"id": 1}}], "b": [{row}]}}}}"#)),
        ("t.json", format!("// Places\n[{row}, /* {row} */]")),
        ("t.txt", format!("\u{feff}[{row}]")),
        ("t.jsonl", format!("{{\"Name\": \"Cave\"}}\n{row}\n")),
    ] {
        assert_gives(&table("targets", file, "", json), "targets.cave.", &expected);
    }
    let constants = table("constants", "t.json", "", r#"{"base": 1.250, "prices": [10, 25]}"#);
    assert_gives(&constants, "constants.", &[("base", 1.25), ("prices.1", 10.0), ("prices.2", 25.0)]);
}

#[test]
fn a_mistake_in_json_is_named_by_its_line() {
    let deep = format!("[{}1{}]", r#"{"a":"#.repeat(5_000), "}".repeat(5_000));
    for (json, parts) in [
        ("[/*\n*/{\"Name\": \"a\",\n\"Minutes\": \"4-Aug\"}]", ["t.json:3", "a date"]),
        ("[\n{\"Name\": \"a\" 3}]", ["not valid JSON", "line 2"]),
        ("[\n{\"Name\": \"a\", \"Minutes\": 1, \"Minutes\": 2}]", ["line 2", "`Minutes` twice"]),
        ("{\"a\": {\"Minutes\": 1},\n\"a\": {\"Minutes\": 2}}", ["t.json:2", "given twice"]),
        (r#"{"a": [{"id": 1}], "b": [{"id": 2}]}"#, ["`a` and `b`", "FILE#KEY"]),
        (r#"[{"Name": "a", "Loot": {"Coin": "5%", "Gem": "1%"}}]"#, ["t.json:1", "own_chances"]),
        ("[]", ["t.json", "no rows"]),
        (&deep, ["line 1", "limit of 20"]),
    ] {
        assert_refused(&table("targets", "t.json", "", json), &parts);
    }
}

fn formatted(days: f64, format: &str) -> Project {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["Name", "Minutes"]).unwrap().write(1, 0, "mine").unwrap();
    sheet.write_number_with_format(1, 1, days, &Format::new().set_num_format(format)).unwrap();
    table("targets", "t.xlsx", "", book.save_to_buffer().unwrap())
}

#[test]
fn a_duration_is_minutes_and_a_time_of_day_is_refused() {
    assert_gives(&shipped("duration"), "targets.mine.", &[("minutes", 1.5 * 24.0 * 60.0)]);
    let days = 150.0 / 86_400.0;
    for format in ["h:mm:ss", "mm:ss", "[m]:ss"] {
        assert_gives(&formatted(days, format), "targets.mine.", &[("minutes", 2.5)]);
    }
    for (days, format) in [(days, "h:mm"), (days, "h:mm:ss AM/PM"), (0.1, "mm:ss"), (46_000.5, "h:mm:ss")] {
        assert_refused(&formatted(days, format), &["cell B2", "a date or time"]);
    }
    let constants = table("constants", "t.csv", "", "Name,Value\nwait_seconds,0:02:30\nbuild_hours,1d 12h");
    assert_gives(&constants, "constants.", &[("wait_seconds", 150.0), ("build_hours", 36.0)]);
    assert_refused(&table("constants", "t.csv", "", "Name,Value\nwait,0:02:30"), &["a length of time", "_minutes"]);
}

#[test]
fn ranges_and_odds_are_no_dates() {
    let project = table("targets", "t.csv", "", "Name,Minutes,Loot Rolls,Recruit Chance\na,0:02:30,900-1200,1:128");
    let expected =
        [("minutes", 2.5), ("loot_rolls.min", 900.0), ("loot_rolls.max", 1_200.0), ("recruit_chance", 1.0 / 128.0)];
    assert_gives(&project, "targets.a.", &expected);
    assert_refused(&table("targets", "t.csv", "", "Name,Minutes\na,900-1200"), &["range", "roll(900, 1200)"]);
    assert_refused(&table("targets", "t.csv", "", "Name,Recruit Chance\na,1:3"), &["1 in 3, or 1 in 4"]);
}
