//! In a workbook a family is a sheet in its own shape, which can be edited and passed back.

use calamine::{Data, Reader, Xlsx};

use crate::support::*;
use crate::workbooks::xlsx;

const GAME: &str = r#"
run = { playthroughs = 2, max_raids = 1 }
targets.t = {}
policies.p = {}

[each.mine]
file = "mines.csv"
units = { Wait = "seconds" }
measures.price = "mine.cost[1] + mine.cost[2] + mine.cost[9]"
measures.tiers = "levels(mine.cost)"
measures.pause = "mine.wait"
"#;
const MINES: &str = "Name,Wait,Cost\nMiner's Lamp (3),90,10\n,,20\n,,30\n007,30,5\n";
const SHEET: &str = "Name,Level,wait (seconds),cost\n\
    Miner's Lamp (3),1,90,10\nMiner's Lamp (3),2,,20\nMiner's Lamp (3),3,,30\n007,1,30,5\n";

fn with_a_workbook() -> Project {
    let project = Project::with(GAME);
    project.write("mines.csv", MINES).sim("--scenario s.toml --out o --xlsx b.xlsx").exits(0);
    project
}

/// Each sheet's name, and its cells as CSV.
fn sheets(project: &Project, file: &str) -> Vec<(String, String)> {
    let mut book: Xlsx<_> = calamine::open_workbook(project.path(file)).unwrap();
    let as_csv = |(name, cells): (String, calamine::Range<Data>)| {
        let mut csv = csv::Writer::from_writer(Vec::new());
        cells.rows().for_each(|row| csv.write_record(row.iter().map(Data::to_string)).unwrap());
        (name, String::from_utf8(csv.into_inner().unwrap()).unwrap())
    };
    book.worksheets().into_iter().map(as_csv).collect()
}

fn sheet(project: &Project, file: &str, name: &str) -> String {
    sheets(project, file).into_iter().find(|sheet| sheet.0 == name).unwrap().1
}

/// Saves `b.xlsx` as `e.xlsx`, with this text replaced on the family's sheet and without the sheet `lost`.
fn edit(project: &Project, old: &str, new: &str, lost: &str) {
    let mut all = sheets(project, "b.xlsx");
    all.retain(|(name, _)| name != lost);
    for (name, csv) in &mut all {
        assert!(name != "mine" || csv.contains(old), "{old}");
        // The apostrophe keeps it text.
        *csv = (if name == "mine" { csv.replace(old, new) } else { csv.clone() }).replace("007", "'007");
    }
    let all: Vec<(&str, &str)> = all.iter().map(|(name, csv)| (name.as_str(), csv.as_str())).collect();
    project.write("e.xlsx", xlsx(&all).save_to_buffer().unwrap());
}

/// The lamp's price, levels and pause.
#[track_caller]
fn lamp(project: &Project, arguments: &str) -> [f64; 3] {
    project.sim(&format!("--scenario s.toml --out o {arguments}")).exits(0);
    let metrics = project.table("o/metrics.csv");
    let mean = |name| number(row(&metrics, &[("metric", &format!("measure.{name}.miners_lamp_3.mean"))]), "value");
    ["price", "tiers", "pause"].map(mean)
}

#[test]
fn a_family_has_a_row_for_each_member_and_level_and_leaves_the_values() {
    let project = with_a_workbook();
    assert_eq!(sheet(&project, "b.xlsx", "mine"), SHEET);
    let values = sheet(&project, "b.xlsx", "Values to edit");
    assert!(values.contains("each.mine.scale.cost") && !values.contains("each.mine.rows"), "{values}");
    project.sim("validate --scenario s.toml --values b.xlsx").exits(0).complains(&["changes nothing"]);
}

#[test]
fn edited_cells_and_levels_come_back() {
    let project = with_a_workbook();
    let last = "Miner's Lamp (3),3,,30\n";
    for (old, new, expected) in [
        (",2,,20", ",2,,25", [10.0 + 25.0 + 30.0, 3.0, 1.5]),
        (",2,,20", ",2,,", [10.0 + 10.0 + 30.0, 3.0, 1.5]),
        (",90,", ",120,", [60.0, 3.0, 2.0]),
        (last, "", [10.0 + 20.0 + 20.0, 2.0, 1.5]),
        ("Miner's Lamp (3),2,,20\n", "", [10.0 + 10.0 + 30.0, 3.0, 1.5]),
        (last, &format!("{last},4,,40\n"), [10.0 + 20.0 + 40.0, 4.0, 1.5]),
        (last, &format!("{last},8,,80\n"), [10.0 + 20.0 + 80.0, 8.0, 1.5]),
    ] {
        edit(&project, old, new, "");
        assert_eq!(lamp(&project, "--values e.xlsx --xlsx second.xlsx"), expected, "{new}");
        assert_eq!(lamp(&project, "--values second.xlsx"), expected, "{new}, from the second workbook");
    }
    edit(&project, ",2,,20", ",2,,25", "");
    assert_eq!(lamp(&project, "--values e.xlsx#mine")[0], 65.0);
    assert_mentions(&project.read("o/run.csv"), &["each.mine.rows.miners_lamp_3.cost.2"]);
    assert!(!project.sim("validate --scenario s.toml --values e.xlsx").exits(0).err.contains("changes nothing"));
}

#[test]
fn an_untouched_cell_does_not_undo_a_later_change() {
    let project = with_a_workbook();
    edit(&project, ",2,,20", ",2,,25", "");
    project.write("mines.csv", MINES.replace(",,30", ",,300") + "New,1,1\n");
    assert_eq!(lamp(&project, "--values e.xlsx")[0], 10.0 + 25.0 + 300.0);
    project.write("mines.csv", MINES.replace(",,20", ",,22"));
    project.sim("validate --scenario s.toml --values e.xlsx").complains(&["was 20", "has since moved to 22"]);
}

#[test]
fn what_cannot_be_applied_is_refused() {
    let project = with_a_workbook();
    for (old, new, lost, message) in [
        ("007,1,30,5\n", "007,1,30,5\nPit,1,1,1\n", "", "adds the mine `pit`"),
        ("007,1,30,5\n", "", "", "has lost the mine `007`"),
        ("Miner's", "MINER'S", "", "renames `Miner's Lamp (3)`"),
        (",cost\n", ",price\n", "", "has lost the column `cost`"),
        (",cost\n", ",cost,luck\n", "", "adds the column `luck`"),
        ("Level", "Stage", "", "has lost the column `Level`"),
        (",2,,20", ",2,,#REF!", "", "#mine, cell D3"),
        (",2,,20", ",1,,20", "", "twice"),
        ("", "", "mine", "has lost the sheet `mine`"),
        ("", "", "was 1", "has lost the hidden sheet"),
    ] {
        edit(&project, old, new, lost);
        project.sim("validate --scenario s.toml --values e.xlsx").exits(2).complains(&[message]);
        project.sim("validate --scenario s.toml --values e.xlsx --sheet 'Values to edit'").exits(0);
    }
}

#[test]
fn the_sheet_can_be_the_familys_file() {
    let project = with_a_workbook();
    edit(&project, "007,1,30,5\n", "007,1,30,5\nPit,1,1,1\n", "");
    for file in ["b.xlsx", "e.xlsx"] {
        project.write("s.toml", GAME.replace("mines.csv", &format!("{file}#mine")));
        assert_eq!(lamp(&project, &format!("--values {file}")), [60.0, 3.0, 1.5]);
    }
}

#[test]
fn a_family_that_is_called_like_another_sheet_gets_another_name() {
    let project =
        Project::with(&format!("run.playthroughs = 2\nrun.max_raids = 1\neach.summary.rows.a.tier1 = 1{BARE}"));
    project.sim("--scenario s.toml --out o --set each.summary.rows.a.tier1=2 --xlsx b.xlsx").exits(0);
    assert_eq!(sheet(&project, "b.xlsx", "each summary"), "Name,tier1\na,2\n");
    project.sim("--scenario s.toml --out o --values b.xlsx").exits(0);
    assert_mentions(&project.read("o/run.csv"), &["each.summary.rows.a.tier1"]);
}
