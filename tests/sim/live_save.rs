//! Save changes the numbers that were moved, and not one other byte.

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use serde_json::json;

use crate::served::Served;
use crate::support::*;

const SMALL: &str = "s.toml --playthroughs 1";

type Encode<'a> = dyn Fn(&str) -> Vec<u8> + 'a;

fn bytes(project: &Project, name: &str) -> Vec<u8> {
    std::fs::read(project.path(name)).unwrap()
}

/// In `text`, `<old|new>` stands for what is there before and after.
fn side(text: &str, side: usize) -> String {
    let chosen = |(place, part): (usize, &str)| {
        if place % 2 == 1 { part.split('|').nth(side).unwrap().into() } else { part.to_string() }
    };
    text.split(['<', '>']).enumerate().map(chosen).collect()
}

#[track_caller]
fn assert_saved(files: &[(&str, &str)], encode: impl Fn(&str) -> Vec<u8>, moves: &[(&str, f64)]) {
    let project = Project::with("");
    files.iter().for_each(|(name, text)| _ = project.write(name, encode(&side(text, 0))));
    let live = Served::start(&project, SMALL);
    let review = live.moves(moves).obey("review");
    assert!(files.iter().all(|(name, text)| bytes(&project, name) == encode(&side(text, 0))));
    let reply = live.save(&review);
    assert!(reply["wrote"].is_array(), "{reply}");
    for (name, text) in files {
        let found = bytes(&project, name);
        assert!(found == encode(&side(text, 1)), "{name} holds:\n{}", String::from_utf8_lossy(&found));
    }
    assert_eq!(live.board()["moves"]["numbers"], json!({}));
    assert_eq!(project.snapshot("").len(), files.len());
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

#[test]
fn a_number_keeps_its_manner_and_its_file_keeps_its_encoding_and_line_ends() {
    let scenario = r#"# NOTE
[constants]   # 10_000 is no number here
big   =   <10_000|1_250_000> # NOTE
real = <1.0|2.0>
below = <-3|4>
list = [1, <2|-7.5>, 2]
power = <1e-4|0.5>
[resources]
coins = { per_roll = [5, <15|20>] }
[targets.t]
recruit_chance = "<20|7.5>%"
loot_rolls = <3|2>
loot = { coins = 1 }
per_roll.coins = "2-<2|9>"
[units.u]
start = 1
[policies.p]"#;
    let moves = [
        ("constants.big", 1.25e6),
        ("constants.real", 2.0),
        ("constants.below", 4.0),
        ("constants.list.2", -7.5),
        ("constants.power", 0.5),
        ("resources.coins.per_roll.max", 20.0),
        ("targets.t.recruit_chance", 0.075),
        ("targets.t.loot_rolls", 2.0),
        ("targets.t.per_roll.coins.max", 9.0),
    ];
    let french = |text: &str| text.replace("NOTE", "Une pièce coûte 20 € à peu près").replace('\n', "\r\n");
    let marked = |text: &str| format!("\u{feff}{}", french(text));
    let encodings: [&Encode; 7] = [
        &utf8,
        &|text| marked(text).into(),
        &|text| text.replace('\n', "\r").replacen('\r', "\r\n", 3).into(),
        &|text| WINDOWS_1252.encode(&french(text)).0.into(),
        &|text| SHIFT_JIS.encode(&text.replace("NOTE", "ゴールドの初期値です")).0.into(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| {
            marked(text).replacen('"', "“", 1).replacen('"', "”", 1).encode_utf16().flat_map(u16::to_be_bytes).collect()
        },
    ];
    encodings.into_iter().for_each(|encode| assert_saved(&[("s.toml", scenario)], encode, &moves));
}

#[test]
fn a_cell_keeps_its_unit_its_decimal_mark_and_its_neighbours() {
    let scenario = "resources.coins = {}\nunits.u.start = 1\n[tables.targets]\nfile = \"t.csv\"\nignore = [\"Notes\"]\n\
        columns = { Wait = \"minutes\" }\nunits = { Wait = \"seconds\" }\n[policies.p]\n";
    let table = "sep=;\nName;Notes;Wait;Cost.Coins;Recruit Chance;Loot Rolls\n\n\
        a;\"90; or\n\"\"90\"\", later\";<90|150>;<12.000|13.500>;<2,5|7,25> %;2 to <4|6>\n\
        b;90; <2m 30s|4m> ;\"<10|0>\";<1 in 8|0,2>;<3|1>\n";
    let moves = [
        ("targets.a.minutes", 2.5),
        ("targets.a.cost.coins", 13_500.0),
        ("targets.a.recruit_chance", 0.0725),
        ("targets.a.loot_rolls.max", 6.0),
        ("targets.b.minutes", 4.0),
        ("targets.b.cost.coins", 0.0),
        ("targets.b.recruit_chance", 0.2),
        ("targets.b.loot_rolls", 1.0),
    ];
    assert_saved(&[("s.toml", scenario), ("t.csv", table)], |text| text.replace('\n', "\r\n").into(), &moves);
}

#[test]
fn numbers_go_to_the_files_that_they_came_from_and_defaults_under_set() {
    let base = format!(
        "constants.a = <1|2>\n[each.hero]\nfile = \"h.csv\"\nvariables.might = \"hero.power[1] + hero.power[2]\"{BARE}"
    );
    let own =
        "extends = \"base.toml\"\n[set] # last\n<|\"each.hero.scale.power\" = 1.5\n>\"targets.t.minutes\" = <3|4>\n";
    let heroes = "Name,Power\nAria,10\n,<10|12.5>\nBo,10\n,10";
    let moves = [
        ("constants.a", 2.0),
        ("targets.t.minutes", 4.0),
        ("each.hero.rows.aria.power.2", 12.5),
        ("each.hero.scale.power", 1.5),
    ];
    assert_saved(&[("s.toml", own), ("base.toml", &base), ("h.csv", heroes)], utf8, &moves);
    let without_set = "[targets.t]\r\n[policies.p] # no line end<|\r\n\r\n[set]\r\n\"targets.t.minutes\" = 4\r\n>";
    assert_saved(&[("s.toml", without_set)], utf8, &[("targets.t.minutes", 4.0)]);
}

#[test]
fn every_number_of_the_shipped_tables_can_be_saved_at_once() {
    for name in ["examples/tables", "examples/village", "expansion", "mod_grid"] {
        let (project, scenario) = (Project::new(), format!("--scenario scenarios/{name}.toml"));
        let values = |arguments: &str| {
            let rows = parse_table(&project.sim(&format!("values {scenario} {arguments}")).exits(0).out);
            Vec::from_iter(rows.iter().filter_map(|row| Some((row["key"].clone(), row["value"].parse::<f64>().ok()?))))
        };
        let is_free = |key: &str| !key.ends_with(".min") && !key.contains("max_");
        let moves = Vec::from_iter(
            values("")
                .into_iter()
                .filter(|(key, value)| *value > 1.0 && is_free(key))
                .map(|(key, value)| (key, value + 1.0)),
        );
        let wanted = values(&String::from_iter(moves.iter().map(|(key, value)| format!(" --set {key}={value}"))));
        let live = Served::start(&project, &format!("live {scenario} --playthroughs 1"));
        moves.iter().for_each(|(key, value)| _ = live.try_move(key, *value).unwrap());
        let reply = live.save(&live.obey("review"));
        assert!(moves.len() > 10 && reply["wrote"].is_array(), "{name}: {reply}");
        assert_eq!(values(""), wanted, "{name}");
    }
}

fn two_constants() -> Project {
    Project::with(&format!("[constants]\na = 1\nb = 1{BARE}"))
}

#[test]
fn a_file_that_has_changed_since_the_review_is_left_alone_and_a_variant_takes_the_moves() {
    let project = two_constants();
    let live = Served::start(&project, SMALL);
    let review = live.moves(&[("constants.a", 5.0)]).obey("review");
    assert_eq!(review["files"], json!([{ "name": "s.toml", "changed": [[2, ["a = 1", "a = 5"]]], "added": [] }]));
    let edited = project.read("s.toml") + "# A colleague's thought.\n";
    project.write("s.toml", &edited).write("s.variant-1.toml", "mine");
    assert_eq!(live.save(&review)["obstacles"], json!(["s.toml has changed since it was read."]));
    assert_eq!(live.obey("save_variant")["wrote"], json!(["s.variant-2.toml"]));
    assert_eq!([project.read("s.toml"), project.read("s.variant-1.toml")], [edited, "mine".into()]);
    assert_eq!(project.value_of("constants.a", "--scenario s.variant-2.toml"), 5.0);
}

#[test]
fn a_number_that_somebody_else_has_changed_is_not_written_over() {
    let project = two_constants();
    let live = Served::start(&project, SMALL);
    live.moves(&[("constants.a", 5.0)]);
    project.write("s.toml", project.read("s.toml").replace("a = 1", "a = 3"));
    live.board_when(|board| board["sliders"]["groups"][0]["sliders"][0]["value"] == 3.0);
    let refusal = live.save(&live.obey("review"))["obstacles"].to_string();
    assert_mentions(&refusal, &["`constants.a` has changed from 1 to 3 at s.toml:2"]);
    live.save(&live.moves(&[("constants.a", 6.0)]).obey("review"));
    assert_mentions(&project.read("s.toml"), &["a = 6 b = 1"]);
}

#[test]
fn nothing_is_written_if_one_number_lives_in_a_workbook_or_on_the_command_line() {
    let project = two_constants();
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, [["key", "value"], ["constants.b", "2"]]).unwrap();
    let before = project.write("v.xlsx", book.save_to_buffer().unwrap()).snapshot("");
    for (source, words) in
        [("--values v.xlsx", "lives in a workbook, at v.xlsx#Sheet1:B2"), ("--set constants.b=2", "by --set")]
    {
        let live = Served::start(&project, &format!("{SMALL} {source}"));
        let review = live.moves(&[("constants.a", 5.0), ("constants.b", 6.0)]).obey("review");
        assert_mentions(&live.save(&review)["obstacles"].to_string(), &[words]);
        live.obey("reset");
        assert_eq!(project.snapshot(""), before);
    }
}

#[test]
fn undo_leads_back_through_a_save() {
    let project = two_constants();
    let live = Served::start(&project, SMALL);
    live.save(&live.moves(&[("constants.a", 5.0), ("constants.b", 6.0)]).obey("review"));
    live.obey("undo");
    assert_eq!(live.board()["moves"]["numbers"], json!({ "constants.b": 1.0 }));
    live.save(&live.obey("review"));
    assert_mentions(&project.read("s.toml"), &["a = 5 b = 1"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = two_constants();
    symlink("s.toml", project.path("link.toml")).unwrap();
    let live = Served::start(&project, "link.toml --playthroughs 1");
    for (mode, expected) in [(0o444, "a = 1"), (0o640, "a = 5")] {
        set_permissions(project.path("s.toml"), Permissions::from_mode(mode)).unwrap();
        live.save(&live.moves(&[("constants.a", 5.0)]).obey("review"));
        assert_mentions(&project.read("s.toml"), &[expected]);
        assert_eq!(project.path("s.toml").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(project.path("link.toml").is_symlink());
}
