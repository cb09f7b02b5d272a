//! Sheets that are easy to read wrongly without a word.

use rust_xlsxwriter::{Format, Formula};

use crate::support::*;
use crate::workbooks::{ods_of_xml, xlsx};

const CAVE: &str = "
resources = { coins = { start = 5_000, per_roll = [5, 15] }, gems = {}, 'золото' = {} }
units = { scout.start = 1, sage.recruit_weight = 9 }
upkeep = { every_minutes = 1_440, per_unit = { coins = 1 } }
targets.cave = { minutes = 5, loot = { coins = 90, gems = 10 }, recruit_chance = 0.2, cost = { coins = 2 } }
policies.player = {}";

/// `@` stands for `targets.cave.`.
fn long(text: &str) -> String {
    text.replace('@', "targets.cave.")
}

fn values(sheet: impl AsRef<[u8]>) -> Ran {
    Project::with(CAVE).write("v", sheet).sim("values --scenario s.toml --values v")
}

/// Gives these values, with nothing to say.
#[track_caller]
fn assert_reads(sheet: impl AsRef<[u8]>, expected: &[(&str, f64)]) {
    let ran = values(sheet).exits(0);
    assert_eq!(ran.err, "");
    for (key, value) in expected {
        assert_eq!(number(row(&parse_table(&ran.out), &[("key", &long(key))]), "value"), *value, "{key}");
    }
}

#[test]
fn what_designers_type_is_read() {
    let sheet = "key,value\n@recruit_chance,1 in 128\n@loot.gems,1/8\n@loot.coins,7/8\nresources.coins.per_roll,15-25\n@loot_rolls,2–3\n\
                 @cost.coins,1.5k\n@minutes,2m 30s\nresources.coins.start,2.5M";
    let expected = [
        ("@recruit_chance", 0.007_812_5),
        ("@loot.gems", 0.125),
        ("resources.coins.per_roll.min", 15.0),
        ("resources.coins.per_roll.max", 25.0),
        ("@loot_rolls.max", 3.0),
        ("@cost.coins", 1_500.0),
        ("@minutes", 2.5),
        ("resources.coins.start", 2_500_000.0),
    ];
    assert_reads(long(sheet), &expected);
    assert_reads(long(sheet).replace(',', ";").replace("1.5", "1,5").replace("2.5", "2,5"), &expected);
}

#[test]
fn a_notation_is_refused_where_it_is_not_clear() {
    for (row, cause) in [
        ("@cost.coins;4-8", "a date"),
        ("@loot_rolls;4-Aug", "a date"),
        ("@minutes;2:30", "a date or time"),
        ("@minutes;2M", "not a number"),
        ("@cost.coins;2m", "not a number"),
        ("@cost.coins;1,500k", "ambiguous"),
        ("@loot_rolls;8-4", "runs backwards"),
        ("crew.extra_rolls;=B1*2", "not its result"),
        ("crew.extra_rolls;1-3", "a date"),
        ("@unlock;#REF!", "spreadsheet error"),
    ] {
        values(long(&format!("key;value\n{row}"))).exits(2).complains(&["cell B2", cause]);
    }
}

#[test]
fn a_formula_goes_through_untouched() {
    for formula in ["2 * raids", "-raids", "min(raids, 2)", "(raids + 1) / (raids + 2)", "10 - 3"] {
        let project = Project::with(CAVE);
        project.write("v.csv", format!("key;value\ncrew.extra_rolls;{formula}"));
        project.sim("--scenario s.toml --values v.csv --playthroughs 1 --set run.max_raids=2 --out o").exits(0);
        assert_mentions(&project.read("o/resolved.toml"), &[&format!("extra_rolls = \"{formula}\"")]);
    }
}

#[test]
fn comments_are_skipped_and_each_block_has_its_own_headings() {
    assert_reads(
        long("key;value\n#==== Times ====;\n##type;float\n//@minutes;9.5\n@minutes;1,5"),
        &[("@minutes", 1.5)],
    );
    let blocks = "key,value,note\n@minutes,6,\n\nLoot,,\nkey,old,value\n@loot.gems,10,25";
    assert_reads(long(blocks), &[("@minutes", 6.0), ("@loot.gems", 25.0)]);
    values("key;value\n#BEZUG!;5").exits(2).complains(&["cell A2", "spreadsheet error"]);
}

#[test]
fn a_cyrillic_code_page_is_read() {
    let sheet = encoding_rs::WINDOWS_1251.encode("key;value\nresources.золото.start;50").0;
    assert_reads(sheet, &[("resources.золото.start", 50.0)]);
}

#[test]
fn a_cell_that_can_mean_two_things_is_refused_unless_its_doubt_is_allowed() {
    for (sheet, doubt, readings, allowed) in [
        ("key,value,note\n@cost.coins,1,500", "split_number", "1, or `1,500`", 1.0),
        ("key,value,who\n@minutes,2,5\n@loot.gems,7,Ann", "split_number", "2, or `2,5`", 2.0),
        ("key,value,old\n@cost.coins,12,000", "split_number", "12, or `12,000`", 12.0),
        ("key,value,old\n@recruit_chance,0,5,\n@minutes,7,", "split_number", "0, or `0,5`", 0.0),
        ("key,value,was\n@recruit_chance,0,0.2\n@minutes,2.5,5", "rounded_value", "0, or 0.2", 0.0),
        ("key;value;was\n@recruit_chance;17%;0,165", "rounded_value", "0.17, or 0.165", 0.17),
        ("key,value,was\n@loot.coins,1,0.9\n@loot.gems,2,1.5\n@minutes,2.5,5", "rounded_value", "1, or 0.9", 1.0),
        ("key,value\nupkeep.every_minutes,1.440", "point_groups", "1.44, or 1440", 1.44),
        ("key,value\nupkeep.every_minutes,1.445", "point_groups", "1.445, or 1445", 1.445),
        ("key,value\n@loot.gems,5%", "odd_percent", "0.0555% of the time, or a chance of 5%", 0.05),
        ("key,value\n@loot.gems,1 in 20", "odd_percent", "0.0555% of the time, or a chance of 5%", 0.05),
        ("key,value\n@loot.gems,1/20", "odd_percent", "0.0555% of the time, or a chance of 5%", 0.05),
        ("key,value\n@loot.gems,1%\n@loot.coins,4%", "own_chances", "20% of the time, or a chance of 1%", 0.01),
        ("key,value\nunits.scout.recruit_weight,100%", "odd_percent", "10% of the time", 1.0),
        ("key,value,unit\n@minutes,2,hours", "heading_unit", "2 as it stands, or by its unit 120", 2.0),
        ("key,value\n@minutes,50%", "odd_percent", "0.5, or 50% of", 0.5),
        ("key,value\n@cost.coins,200%", "odd_percent", "2, or 200% of", 2.0),
    ] {
        let (sheet, allow) = (long(sheet), format!("allow = [\"{doubt}\"]"));
        values(&sheet).exits(2).complains(&["cell B2", readings, &allow]);
        let key = sheet.lines().nth(1).unwrap().split([',', ';']).next().unwrap();
        let project = Project::with(&format!("{allow}{CAVE}"));
        assert_eq!(project.write("v", &sheet).value_of(key, "--scenario s.toml --values v"), allowed, "{sheet}");
    }
}

#[test]
fn an_edit_that_happens_to_round_is_played() {
    let sheet = long("key,value,was\n@minutes,5,4.5\n@recruit_chance,0.2,0.2");
    values(sheet).exits(0).complains(&["warning[rounded_value]"]);
    assert_reads(long("key,value,was\n@recruit_chance,0,"), &[("@recruit_chance", 0.0)]);
    let project = Project::with(CAVE);
    project.write("tuned.csv", long("key,value,was,source\n@recruit_chance,0,0.2,s.toml:5"));
    assert_eq!(project.value_of(&long("@recruit_chance"), "--scenario s.toml --values tuned.csv"), 0.0);
}

#[test]
fn a_unit_in_a_number_format_counts() {
    let expected = [("@recruit_chance", 0.005), ("@minutes", 120.0)];
    let mut book = xlsx(&[("Values", &long("key,value\n@recruit_chance\n@minutes\n@cost.coins"))]);
    let sheet = book.worksheet_from_index(0).unwrap();
    for (row, number, format) in [(1, 0.5, "0.0\"%\""), (2, 2.0, "0\\ \\h"), (3, 3_000.0, "0.0,\"k\"")] {
        sheet.write_with_format(row, 1, number, &Format::new().set_num_format(format)).unwrap();
    }
    assert_reads(book.save_to_buffer().unwrap(), &[expected[0], expected[1], ("@cost.coins", 3_000.0)]);
    assert_reads(std::fs::read(in_repository("tests/cases/sheets/units.xls")).unwrap(), &expected);
    assert_reads(long("key,value,unit\n@recruit_chance,0.5%,%\n@minutes,120,min"), &expected);

    let cell = |kind: &str, shown: &str| {
        format!("<table:table-cell office:value-type={kind}><text:p>{shown}</text:p></table:table-cell>")
    };
    let rows = [
        ("key", cell("'string'", "value")),
        ("@recruit_chance", cell("'float' office:value='0.5'", "0,5%")),
        ("@minutes", cell("'float' office:value='2'", "2 h")),
    ];
    let rows =
        rows.map(|(key, value)| format!("<table:table-row>{}{value}</table:table-row>", cell("'string'", &long(key))));
    assert_reads(ods_of_xml(&format!("<table:table table:name='A'>{}</table:table>", rows.concat())), &expected);
}

#[test]
fn their_harmless_neighbours_get_none() {
    assert_reads(long("key,value,old\n@cost.coins,1,500\n@minutes,6,5"), &[("@cost.coins", 1.0)]);
    assert_reads(long("key,value,was\n@recruit_chance,0.25,0.2\n@minutes,6,5"), &[("@recruit_chance", 0.25)]);
    assert_reads(long("key,value,note id\n@minutes,6,1001"), &[("@minutes", 6.0)]);
    assert_reads(long("key,value\n@minutes,2.125"), &[("@minutes", 2.125)]);
    assert_reads(long("key,value\n@loot.gems,5%\n@loot.coins,95%"), &[("@loot.gems", 0.05)]);
}

#[test]
fn a_sheet_that_changes_nothing_says_so_and_passes_strict() {
    for sheet in ["key,value,was\n@minutes,5,5", "key,value\n@minutes,5", "key,value"] {
        let ran =
            Project::with(CAVE).write("v.csv", long(sheet)).sim("validate --strict --scenario s.toml --values v.csv");
        ran.exits(0).complains(&["v.csv changes nothing"]);
    }
}

#[test]
fn a_merged_value_counts_for_each_row_and_a_merged_title_for_none() {
    let mut book = xlsx(&[("Values", &long("key,value\n@minutes\n@cost.coins"))]);
    let sheet = book.worksheet_from_index(0).unwrap();
    sheet.merge_range(1, 1, 2, 1, "", &Format::new()).unwrap().write(1, 1, 7).unwrap();
    sheet.merge_range(3, 0, 3, 1, "Loot", &Format::new()).unwrap();
    assert_reads(book.save_to_buffer().unwrap(), &[("@minutes", 7.0), ("@cost.coins", 7.0)]);
}

#[test]
fn a_formula_that_a_script_left_uncalculated_is_refused() {
    let mut book = xlsx(&[("Values", &long("key,value,,20\n@cost.coins"))]);
    book.worksheet_from_index(0).unwrap().write_formula(1, 1, Formula::new("=D1*2")).unwrap();
    values(book.save_to_buffer().unwrap()).exits(2).complains(&["cell B2", "never worked out"]);
}

#[test]
fn a_hidden_sheet_counts_only_where_no_other_fits() {
    let [old, new] = [8, 9].map(|minutes| long(&format!("key,value\n@minutes,{minutes}")));
    assert_reads(xlsx(&[("(Old)", &old), ("New", &new)]).save_to_buffer().unwrap(), &[("@minutes", 9.0)]);
    assert_reads(xlsx(&[("(Old)", &old), ("Notes", "none")]).save_to_buffer().unwrap(), &[("@minutes", 8.0)]);
}

/// LibreOffice saved these. Each has a hidden sheet, a merged 7, `=0.5*3`, and 5% among weights.
#[test]
fn workbooks_of_each_format_are_read_alike() {
    for format in ["xlsx", "ods", "xls"] {
        let book = std::fs::read(in_repository(&format!("tests/cases/sheets/values.{format}"))).unwrap();
        values(&book).exits(2).complains(&["odd_percent"]);
        let project = Project::with(&format!("allow = 'odd_percent'{CAVE}"));
        let ran = project.write("v", book).sim("values --scenario s.toml --values v").exits(0);
        let rows = parse_table(&ran.out);
        let found = ["@minutes", "@cost.coins", "upkeep.every_minutes", "@loot.gems"];
        assert_eq!(
            found.map(|key| number(row(&rows, &[("key", &long(key))]), "value")),
            [7.0, 7.0, 1.5, 0.05],
            "{format}"
        );
    }
}

#[test]
fn an_ods_file_with_a_far_off_cell_names_the_limit() {
    let cell = "<table:table-cell office:value-type='float' office:value='1'/>";
    let rows = format!(
        "<table:table-row>{cell}</table:table-row><table:table-row table:number-rows-repeated='90000'/>\
         <table:table-row><table:table-cell table:number-columns-repeated='1000'/>{cell}</table:table-row>"
    );
    values(ods_of_xml(&format!("<table:table table:name='A'>{rows}</table:table>")))
        .exits(2)
        .complains(&["limit of 2,000,000"]);
}
