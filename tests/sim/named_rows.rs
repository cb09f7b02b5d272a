//! What names a table's rows: ids, text for players, and `name`.

use crate::layouts::*;
use crate::support::*;

#[test]
fn a_column_called_name_names_rows_that_start_with_an_id() {
    let expected = [("cave.minutes", 3.0), ("mine.minutes", 4.0)];
    assert_gives(&shipped("numeric_ids"), "targets.", &expected);
    for (more, csv) in [
        ("", "PlaceID,Minutes,Name\n1001,3,cave\n1002,4,mine"),
        ("", ",Name,Minutes\n0,cave,3\n1,mine,4"),
        ("", "Minutes,Name\n3m,cave\n4m,mine"),
        (
            "name = 'Title'",
            "---,Title,Minutes\nNewRow,\"NSLOCTEXT(\"\"a\"\", \"\"b\"\", \"\"Cave\"\")\",3\nNewRow_0,Mine,4",
        ),
    ] {
        assert_gives(&table("targets", "t.csv", more, csv), "targets.", &expected);
    }
}

#[test]
fn an_id_or_a_tag_alone_makes_a_name() {
    let project = table("targets", "t.csv", "", "---,Minutes\n1001,3\nTarget.Dump,4\n2-1,5\nCrew,6");
    let names = ["target_1001", "target_dump", "target_2_1", "target_crew"].map(|name| format!("{name}.minutes"));
    assert_gives(&project, "targets.", &[(&names[0], 3.0), (&names[1], 4.0), (&names[2], 5.0), (&names[3], 6.0)]);
}

#[test]
fn other_tables_may_speak_of_a_row_by_its_id() {
    let project = table("targets", "t.csv", "[tables.resources]\nfile = 'r.csv'", "Table,Item,Weight\n1,7,3\n1,8,1");
    project.write("s.toml", project.read("s.toml").replace("resources = {", "# {"));
    project.write("r.csv", "Id,Name\n7,Ore\n8,Wood");
    assert_gives(&project, "targets.target_1.loot.", &[("ore", 3.0), ("wood", 1.0)]);
}

#[test]
fn text_for_players_makes_a_name_and_is_shown_as_written() {
    let project = shipped("display_names");
    assert_gives(&project, "resources.", &[("miners_lamp.start", 1.0), ("tonic_3.start", 1.0)]);
    project.write("s.toml", project.read("s.toml").replace("targets.a={}", "tables.targets.file = 't.csv'"));
    project.write("t.csv", "Name,Loot.Miner's Lamp\nKing's Road,1\nOld Mill,1");
    for scenario in ["s.toml --out o", "o/resolved.toml --out again"] {
        project
            .sim(&format!("--full --scenario {scenario} --playthroughs 5"))
            .exits(0)
            .prints(&["King's Road Miner's Lamp"]);
    }
    assert_mentions(&project.read("o/resolved.toml"), &["old_mill = \"Old Mill\""]);
    assert_mentions(&project.read("o/report.html"), &["Tonic(3)"]);
    assert_mentions(&project.read("o/loot.csv"), &["kings_road,miners_lamp"]);
    project.sim("trace --scenario s.toml --playthrough 0").exits(0).prints(&["Tonic(3) 1", "1 Miner's Lamp"]);
}

#[test]
fn a_name_that_may_be_a_mistake_is_refused() {
    for (into, csv, parts) in [
        (
            "targets",
            "Name,Minutes\nCave,1\nCave+,1",
            ["cell A3", "`Cave+` makes the name `cave`, and so does `Cave` at t.csv:A2"],
        ),
        ("targets", "Id,Name,Minutes\n1,cave,1\n2,cave,1", ["cell B3", "`cave` names two rows"]),
        ("targets", "Name,Minutes\n???,1", ["cell A2", "no letter or digit"]),
        ("targets", "Name,Minutes\n2-Sep,1", ["cell A2", "a date"]),
        ("targets", "Name,Minutes\n2.5,1", ["cell A2", "no id"]),
        ("targets", "Minutes,Loot Rolls\n3,1", ["cell A1", "a key's numbers"]),
        ("targets", "Wait,Name\n3,cave", ["cell A1", "`Wait` is no key"]),
        ("targets", "Name,Minutes\ncave,1\nNote: to be tuned.,", ["cell A3", "only a name"]),
        ("targets", "Name,Minutes\ncave,1\nmine,2\nTotal,3", ["cell A4", "summary"]),
        ("constants", "Name,Value\nBonus (%),5", ["cell A2", "unit would be lost"]),
    ] {
        assert_refused(&table(into, "t.csv", "", csv), &parts);
    }
    assert_refused(&table("targets", "t.csv", "name = 'Titel'", "Id,Title,Minutes\na,b,1"), &["s.toml:6", "`Title`?"]);
}
