//! `--xlsx` and `--output`: what a workbook holds, that its values come back, and that no edit is lost.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use crate::support::*;
use crate::workbooks::xlsx;

const VALUES: &str = "Values to edit";
/// 10 gold a raid, so 100 takes 10 raids.
const MINE: &str = r#"
name = "Mine"
run = { playthroughs = 50, until = "rich" }
constants = { goal = 100 }
resources.gold = {}
milestones.rich = "gold >= goal"
targets.mine = { loot_rolls = 10, loot = { gold = 1 } }
policies.p = {}
checks.quick = { metric = "rich.raids.p50", max = 12 }
"#;
const EXPANSION: &str = "--scenario scenarios/expansion.toml --playthroughs 60 --no-checks";

fn open(project: &Project, file: &str) -> Xlsx<Cursor<Vec<u8>>> {
    Xlsx::new(Cursor::new(std::fs::read(project.path(file)).unwrap())).unwrap()
}

fn rows(project: &Project, file: &str, sheet: &str) -> Vec<Vec<Data>> {
    open(project, file).worksheet_range(sheet).unwrap().rows().map(<[Data]>::to_vec).collect()
}

/// The filled cells of the row that starts like this.
#[track_caller]
fn line(rows: &[Vec<Data>], start: &str) -> Vec<Data> {
    let found = rows.iter().find(|row| row[0] == start).unwrap_or_else(|| panic!("no {start} in {rows:?}"));
    found.iter().filter(|cell| **cell != Data::Empty).cloned().collect()
}

fn parts(project: &Project, file: &str) -> Vec<(String, String)> {
    let mut zip = ZipArchive::new(std::fs::File::open(project.path(file)).unwrap()).unwrap();
    let places = 0..zip.len();
    let part = |place| {
        let (mut part, mut text) = (zip.by_index(place).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        (part.name().unwrap().into(), text)
    };
    places.map(part).collect()
}

fn charts(project: &Project, file: &str) -> Vec<String> {
    parts(project, file)
        .into_iter()
        .filter(|(name, _)| name.starts_with("xl/charts/chart"))
        .map(|part| part.1)
        .collect()
}

/// Changes the first cell of the values that holds `old`, and keeps all else, even the zip's comment.
fn edit(project: &Project, file: &str, old: u32, new: u32) {
    let place = open(project, file).sheet_names().iter().position(|name| name == VALUES).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_raw_comment(ZipArchive::new(std::fs::File::open(project.path(file)).unwrap()).unwrap().comment().into())
        .unwrap();
    for (name, mut text) in parts(project, file) {
        if name.ends_with(&format!("/sheet{}.xml", place + 1)) {
            text = text.replacen(&format!("\"><v>{old}</v>"), &format!("\"><v>{new}</v>"), 1);
        }
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    project.write(file, zip.finish().unwrap().into_inner());
}

fn median_raids(project: &Project, arguments: &str) -> f64 {
    project.sim(&format!("--scenario s.toml --no-checks --out again {arguments}")).exits(0);
    number(row(&project.table("again/metrics.csv"), &[("metric", "rich.raids.p50")]), "value")
}

#[track_caller]
fn assert_same_table(project: &Project, sheet: &str, file: &str) {
    let (cells, table) = (rows(project, "b.xlsx", sheet), project.table(file));
    assert_eq!(cells.len(), table.len() + 1, "{sheet}");
    for (cells_of_row, row) in cells[1..].iter().zip(&table) {
        for (cell, title) in cells_of_row.iter().zip(&cells[0]) {
            let text = &row[&title.to_string()];
            match (cell, text.parse::<f64>()) {
                (Data::Float(found), Ok(number)) => assert_near(*found, number, 1e-9 * number.abs()),
                (_, number) => assert!(number.is_err() && cell.to_string() == *text, "{sheet}: {cell:?} for {text}"),
            }
        }
    }
}

#[test]
fn the_first_sheet_has_the_answers_and_the_verdicts() {
    let project = Project::with(MINE);
    project
        .sim("--scenario s.toml --set constants.goal=150 --xlsx b.xlsx")
        .exits(1)
        .prints(&["The workbook is b.xlsx"]);
    assert_eq!(open(&project, "b.xlsx").sheet_names()[0], "Summary");
    let summary = rows(&project, "b.xlsx", "Summary");
    assert_eq!(line(&summary, "rich")[2], 15.0);
    assert_eq!(line(&summary, "FAIL")[1], "quick");
}

#[test]
fn a_csv_table_is_a_sheet_of_real_numbers_with_frozen_headings_and_filters() {
    let project = Project::new();
    project.sim(&format!("{EXPANSION} --out o --xlsx b.xlsx")).exits(0);
    let files = project.snapshot("o");
    let tables = files.iter().filter_map(|(name, _)| name.strip_suffix(".csv"));
    let tables: Vec<&str> = tables.filter(|name| !name.ends_with("_histogram")).collect();
    for table in &tables {
        assert_same_table(&project, &(table[..1].to_uppercase() + &table[1..]), &format!("o/{table}.csv"));
    }
    let is_a_list = |(_, xml): &&(String, String)| xml.contains("state=\"frozen\"") && xml.contains("<autoFilter");
    assert!(tables.len() > 6);
    assert_eq!(parts(&project, "b.xlsx").iter().filter(is_a_list).count(), tables.len() + 1);
}

#[test]
fn charts_draw_the_progress_and_the_loot() {
    let project = Project::with(MINE);
    project.sim("--scenario s.toml --xlsx b.xlsx").exits(0);
    let [progress, loot] = &charts(&project, "b.xlsx")[..] else { panic!("not two charts") };
    assert_mentions(progress, &["<c:scatterChart>", "Raids to rich", "<c:v>10</c:v>"]);
    assert_mentions(loot, &["<c:barChart>", "Loot of mine", "<c:v>gold</c:v>", "<c:v>1</c:v>"]);
    assert!(
        loot.find("maxMin").unwrap() < loot.find("<c:valAx>").unwrap(),
        "the labels run down, and no scale backwards"
    );
}

#[test]
fn the_same_run_gives_the_same_bytes_on_any_day_and_in_any_style() {
    let project = Project::new();
    project.sim(&format!("{EXPANSION} --threads 1 --xlsx a/b.xlsx")).exits(0);
    project.sim(&format!("{EXPANSION} --threads 3 --csv-style semicolon --out o --xlsx c/b.xlsx")).exits(0);
    assert!(project.snapshot("a") == project.snapshot("c"));
    let (_, properties) = parts(&project, "a/b.xlsx").into_iter().find(|part| part.0 == "docProps/core.xml").unwrap();
    assert_eq!(properties.matches("2000-01-01T00:00:00Z").count(), 2);
}

#[test]
fn an_unchanged_workbook_repeats_its_run_overrides_and_all() {
    let changes =
        "--set name=007 --set grid.tiers.outer.cost=9000 --set 'run.until=raids >= 30' --set run.seed=9007199254740993";
    for changes in ["", changes] {
        let project = Project::new();
        project.sim(&format!("{EXPANSION} {changes} --out first --xlsx b.xlsx")).exits(0);
        project.sim(&format!("{EXPANSION} --out again --values b.xlsx")).exits(0);
        assert!(project.read("first/metrics.csv") == project.read("again/metrics.csv"), "{changes}");
        assert_eq!(project.table("first/run.csv")[1], project.table("again/run.csv")[1]);
        project.sim("validate --scenario scenarios/expansion.toml --values b.xlsx --strict").exits(0);
    }
}

#[test]
fn an_edited_value_is_played_and_carried_into_the_next_workbook() {
    let project = Project::with(MINE);
    project.sim("--scenario s.toml --xlsx b.xlsx").exits(0);
    edit(&project, "b.xlsx", 100, 70);
    assert_eq!(median_raids(&project, "--values b.xlsx --xlsx c.xlsx"), 7.0);
    assert_eq!(line(&rows(&project, "c.xlsx", VALUES), "constants.goal")[1..3], [70.0, 100.0]);
    assert_eq!(median_raids(&project, "--values c.xlsx"), 7.0);
}

#[test]
fn only_an_untouched_workbook_of_sims_own_is_replaced() {
    let project = Project::with(MINE);
    for file in ["own", "own", "edited"] {
        project.sim(&format!("--scenario s.toml --xlsx books/{file}.xlsx")).exits(0);
    }
    edit(&project, "books/edited.xlsx", 100, 70);
    project.write("books/mine.xlsx", xlsx(&[("Summary", "my,notes")]).save_to_buffer().unwrap());
    let before = project.snapshot("books");
    project.sim("--scenario s.toml --xlsx books/mine.xlsx").exits(2).complains(&["did not write", "--xlsx"]);
    for file in ["edited", "mine"] {
        project.sim(&format!("values --scenario s.toml --output books/{file}.xlsx")).exits(2).complains(&["--output"]);
    }
    let again = "--scenario s.toml --seed 5 --values 'books/own.xlsx#Values to edit' --xlsx ./books/own.xlsx";
    project.sim(again).exits(2).complains(&["an input of this very command"]);
    assert!(project.snapshot("books") == before);
    project.sim("--scenario s.toml --xlsx books/edited.xlsx").exits(0).complains(&["kept as edited.kept-1.xlsx"]);
    assert_eq!(median_raids(&project, "--values books/edited.kept-1.xlsx"), 7.0);
}

#[test]
fn users_text_stays_text() {
    let long = "😀".repeat(20_000);
    for (name, shown) in
        [("=1+1", "=1+1"), ("+1\\u0007\\uffff<&_x0041_", "+1  <&_x0041_"), ("007", "007"), (&long, "😀😀")]
    {
        let scenario = MINE.replace("Mine", name).replace("until = \"rich\"", "until = \"gold != 0 and rich\"");
        let project = Project::with(&scenario);
        project.sim("--scenario s.toml --xlsx b.xlsx").exits(0);
        for cell in [&rows(&project, "b.xlsx", "Summary")[0][0], &line(&rows(&project, "b.xlsx", "Run"), "scenario")[1]]
        {
            assert!(matches!(cell, Data::String(text) if text.starts_with(shown)), "{cell:?}");
        }
        for (_, xml) in parts(&project, "b.xlsx") {
            let xml = roxmltree::Document::parse(&xml).unwrap();
            let mut formulas = xml.descendants().filter(|node| node.has_tag_name("f")).flat_map(|node| node.text());
            assert!(formulas.all(|formula| formula == "NA()" || formula.starts_with("'Chart data'!")));
        }
    }
}

#[test]
fn a_number_of_more_than_15_digits_keeps_them_all() {
    let project = Project::with(MINE);
    project
        .sim("--scenario s.toml --set constants.goal=0.30000000000000004 --seed 9007199254740993 --xlsx b.xlsx")
        .exits(0);
    assert_eq!(line(&rows(&project, "b.xlsx", "Run"), "seed")[1], "9007199254740993");
    assert_eq!(line(&rows(&project, "b.xlsx", VALUES), "constants.goal")[1], "0.30000000000000004");
    assert_eq!(project.value_of("constants.goal", "--scenario s.toml --values b.xlsx"), 0.1 + 0.2);
}

#[test]
fn each_study_writes_its_table_its_charts_and_its_values() {
    for (study, table, raids) in [
        ("compare --set constants.goal=70", "Compare", 7.0),
        ("sweep --vary constants.goal=50,100 --metric rich.raids.mean", "Sweep", 10.0),
        ("sensitivity --metric rich.raids.mean", "Sensitivity", 10.0),
    ] {
        let project = Project::with(MINE);
        project.sim(&format!("{study} --scenario s.toml --out o --xlsx b.xlsx")).exits(0);
        assert_same_table(&project, table, &format!("o/{}.csv", table.to_lowercase()));
        assert_eq!(charts(&project, "b.xlsx").len(), 1, "{study}");
        assert_eq!(median_raids(&project, "--values b.xlsx"), raids, "{study}");
    }
}

#[test]
fn the_chart_of_effects_draws_a_larger_move_in_proportion() {
    let project =
        Project::with(&MINE.replace("goal = 100", "goal = 100, price = 1").replace(">= goal", ">= goal * price"));
    project.sim("sensitivity --scenario s.toml --metric rich.raids.mean --only constants.price --xlsx b.xlsx").exits(0);
    // From 1 to 2 adds ten raids, and a tenth of that move would add one.
    assert_eq!(line(&rows(&project, "b.xlsx", "Chart data"), "constants.price").last(), Some(&Data::Float(1.0)));
}

#[test]
fn the_best_play_has_its_table_and_its_charts() {
    let project =
        Project::with(&MINE.replace("p = {}", "p.raid = ['mine']\ntargets.vein = { loot_rolls = 50, loot.gold = 1 }"));
    project.sim("optimize --scenario s.toml --metric rich.raids.mean --budget 5000 --out o --xlsx b.xlsx").exits(0);
    assert_same_table(&project, "Optimize", "o/optimize.csv");
    assert_eq!(charts(&project, "b.xlsx").len(), 2);
}

#[test]
fn a_tuning_offers_its_values_only_if_they_pass() {
    let project = Project::with(&MINE.replace("goal = 100", "goal = 200"));
    project.sim("tune --scenario s.toml --knob constants.goal=40..200:40 --xlsx found.xlsx").exits(0);
    assert_eq!(median_raids(&project, "--values found.xlsx"), 12.0);
    project.sim("tune --scenario s.toml --knob constants.goal=160..200:40 --xlsx none.xlsx").exits(1);
    assert_eq!(median_raids(&project, "--values none.xlsx"), 20.0);
}

#[test]
fn a_table_too_long_for_a_workbook_is_cut_and_says_so() {
    let project = Project::with(MINE);
    let metrics: String = (1..=30).map(|percent| format!(" rich.raids.p{percent}")).collect();
    let sweep = format!(
        "sweep --scenario s.toml --playthroughs 2 --no-checks --vary constants.goal=1..1000:1 --metric{metrics}"
    );
    let note = "has the first 28,571 of 30,000 rows. sweep.csv has them all";
    project.sim(&format!("{sweep} --xlsx b.xlsx")).exits(0).complains(&[note]);
    for sheet in ["Summary", "Sweep"] {
        assert!(rows(&project, "b.xlsx", sheet).iter().any(|row| row[0].to_string().contains(note)), "{sheet}");
    }
}

#[test]
fn a_csv_file_too_long_for_a_spreadsheet_gets_a_warning() {
    let project = Project::with(&format!("run.max_raids = 1{BARE}"));
    let ran = project.sim("--scenario s.toml --raw --playthroughs 1048576 --out o").exits(0);
    assert_eq!(ran.complains(&["playthroughs.csv has 1,048,577 rows"]).err.matches("rows").count(), 1);
}

#[test]
fn a_wrong_name_for_a_workbook_is_pointed_out() {
    let project = Project::with(MINE);
    project.sim("--scenario s.toml --out lead.XLSX").exits(0).complains(&["names a folder", "--xlsx"]);
    assert!(project.path("lead.XLSX/metrics.csv").is_file());
    project.sim("--scenario s.toml --xlsx lead.csv").exits(2).complains(&[".xlsx"]);
    project.sim("values --scenario s.toml --output v.ods").exits(2).complains(&["CSV or xlsx"]);
}

#[test]
fn output_writes_what_would_be_printed_and_never_over_an_edit() {
    let project = Project::with(MINE);
    for (command, old, new) in [
        ("values --scenario s.toml", "goal,100", "goal,70"),
        ("values --scenario s.toml --csv-style semicolon", "goal;100", "goal;70"),
        ("schema", "sim scenario", "my own"),
    ] {
        let (printed, to_a_file) = (project.sim(command).exits(0).out, format!("{command} --output new/file"));
        (0..2).for_each(|_| _ = project.sim(&to_a_file).exits(0));
        assert_eq!(project.read("new/file"), printed);
        project.write("new/file", printed.replace(old, new)).sim(&to_a_file).exits(2).complains(&["reworked"]);
        assert!(project.read("new/file").contains(new));
        std::fs::remove_file(project.path("new/file")).unwrap();
    }
    project.sim("values --scenario s.toml --output v.xlsx").exits(0);
    edit(&project, "v.xlsx", 100, 70);
    assert_eq!(median_raids(&project, "--values v.xlsx"), 7.0);
}
