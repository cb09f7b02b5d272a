//! The game's own tables.

use crate::support::*;
use crate::workbooks::{ods, xlsx};

const FRAME: &str = "
stats = ['speed', 'luck']
run = { max_raids = 40, playthroughs = 60 }
resources = { food = {}, scrap_metal.start = 2_000 }
stations.bin = { stores = 'food', cap = 20 }
encounters.guard_dog.stats = ['speed']
";

const IN_TOML: &str = "
units.thief = { start = 2, stats = { speed = [3, 9], luck = 4 } }
units.tamer = { recruit_weight = 0.5, auto_pass = ['guard_dog'] }
upgrades.tiers = [{ cost = { scrap_metal = 1500 }, cap = 10 }, { cost = { scrap_metal = 520, food = 5 }, cap = 25 }]
policies.p = { raid = ['rich_villa if food < max(20, raids)', 'dump'], spend = ['upgrade bin'] }
targets.dump = { minutes = 2.5, loot_rolls = [2, 5], recruit_chance = 0.125, loot = { food = 1.5, scrap_metal = 3 } }
[targets.rich_villa]
minutes = 10
loot_rolls = 4
unlock = 'raids >= 5'
encounters = { guard_dog = 1 }
threshold = [8, 14]
loot = { food = 3, scrap_metal = 1 }
";

const NAMES: [&str; 5] = ["targets", "units", "policies", "tiers", "loot"];

const ENGLISH: [&str; 5] = [
    "Id,Duration,Loot Rolls,Recruit Chance,Unlock,encounters.guard_dog,ThresholdMin,Threshold.Max,loot.food,Loot.Scrap Metal,Icon\n\
     dump,2.5,2-5,12.5%,,,,,,,a.png\nRich Villa,10,4,,raids >= 5,1,8,14,3,1,b.png",
    "Unit,Start,Stats.Speed,Stats.Luck,Recruit Weight,Auto Pass\nthief,2,3 to 9,4,,\ntamer,,,,0.5,Guard Dog",
    "Policy,Raid,Spend\np,\"rich_villa if food < max(20, raids)\ndump\",upgrade bin",
    "Tier,Cap,cost.scrap_metal,cost.food\n1,10,1500,\n2,25,520,5",
    "Item,Odds\nfood,1.5\nscrap_metal,3",
];

const GERMAN: [&str; 5] = [
    "Ziele für März;;\n\nZiel;Duration;Loot Rolls;Recruit Chance;Unlock;encounters.guard_dog;Threshold;Loot;Icon\n\
     # früh;\ndump;2,5;2–5;12,5 %;;;;;ä.png\nrich_villa;10,0;4;;raids >= 5;1;[8, 14];\"food = 3,0\nscrap_metal = 1\";",
    ";Start;Stats.Speed;Stats.Luck;Recruit Weight;Auto Pass\nthief;2;3-9;4;;\ntamer;;;;0,5;guard_dog",
    "Typ;Raid 1;Raid 2;Spend\np;rich_villa if food < max(20, raids);dump;upgrade bin",
    "Cap;cost.scrap_metal;cost.food\n10;1.500,00;\n25;520,00;5",
    "Beute;Gewicht\nfood;1,5\nscrap_metal;3",
];

const UNREAL: [&str; 5] = [
    r#"---,Duration,LootRolls,RecruitChance,Unlock,Encounters,Threshold,Loot,Icon
Dump,"2.500000","(Min=2,Max=5)","0.125000","","(GuardDog=0.000000)","(Min=0,Max=0)","()","None"
RichVilla,"10.000000","(Min=4,Max=4)","0.000000","raids >= 5","((""GuardDog"", 1.000000))","(Min=8,Max=14)","(Food=3.000000,ScrapMetal=1.000000)","Texture2D'/Game/V.V'""#,
    r#"---,Start,Stats,RecruitWeight,AutoPass
Thief,"2","(Speed=(Min=3,Max=9),Luck=(Min=4,Max=4))","1.000000","None"
Tamer,"0","","0.500000","(""GuardDog"")""#,
    r#"---,Raid,Spend
P,"(""rich_villa if food < max(20, raids)"",""dump"")","(""upgrade bin"")""#,
    "---,Cost,Cap\nNewRow,\"(ScrapMetal=1500)\",\"10\"\nNewRow_0,\"(ScrapMetal=520,Food=5)\",\"25\"",
    "---,Weight\nFood,\"1.500000\"\nScrapMetal,\"3.000000\"",
];

fn declared(file: impl Fn(&str) -> String) -> String {
    let more = [
        "columns = { Duration = 'minutes' }\nignore = ['Icon', 'Notes']",
        "",
        "",
        "into = 'upgrades.tiers'",
        "into = 'targets.dump.loot'",
    ];
    let tables =
        NAMES.iter().zip(more).map(|(name, more)| format!("[tables.{name}]\nfile = '{}'\n{more}\n", file(name)));
    FRAME.to_string() + &tables.collect::<String>()
}

fn in_csv(tables: [&str; 5], encode: impl Fn(&str) -> Vec<u8>) -> Project {
    let project = Project::with(&declared(|name| format!("data/{name}.csv")));
    NAMES.iter().zip(tables).for_each(|(name, table)| _ = project.write(&format!("data/{name}.csv"), encode(table)));
    project
}

fn metrics(project: &Project, scenario: &str) -> String {
    assert_eq!(project.sim(&format!("--scenario {scenario} --out o")).exits(0).err, "");
    project.read("o/metrics.csv")
}

#[test]
fn every_form_of_table_gives_the_metrics_of_the_same_scenario_in_toml() {
    let expected = metrics(&Project::with(&format!("{FRAME}{IN_TOML}")), "s.toml");
    let sheets: Vec<_> = NAMES.into_iter().zip(ENGLISH).collect();
    let [in_xlsx, in_ods] =
        [declared(|name| format!("book#{name}")), declared(|_| "book".into())].map(|text| Project::with(&text));
    in_xlsx.write("book", xlsx(&sheets).save_to_buffer().unwrap());
    in_ods.write("book", ods(&sheets));
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (form, project) in [
        ("English", in_csv(ENGLISH, |text| text.into())),
        ("German", in_csv(GERMAN, |text| encoding_rs::WINDOWS_1252.encode(text).0.into())),
        ("Unreal", in_csv(UNREAL, utf16)),
        ("xlsx", in_xlsx),
        ("ods", in_ods),
    ] {
        assert!(metrics(&project, "s.toml") == expected, "{form}");
        assert!(metrics(&Project::with(&project.read("o/resolved.toml")), "s.toml") == expected, "{form}, resolved");
    }
}

const SMALL: &str = "resources = { food = {}, scrap = {} }\npolicies.p = {}\n";

/// `t.csv` holds the targets.
fn with_table(own: &str, table: &str) -> Project {
    let project = Project::with(&format!("{SMALL}tables.targets.file = 't.csv'\n{own}"));
    project.write("t.csv", table);
    project
}

fn values<const N: usize>(project: &Project, keys: [&str; N]) -> [f64; N] {
    keys.map(|key| project.value_of(&format!("targets.{key}"), "--scenario s.toml"))
}

#[test]
fn tables_come_after_remove_and_before_the_files_own_keys() {
    let own = "extends = 'base.toml'\nremove = 'targets.a'\ntargets.b.minutes = 9";
    let project = with_table(own, "name,minutes,loot.food,loot_rolls.max\na,2,,3\nb,3,,8");
    project.write("base.toml", "targets.a.recruit_chance = 1\ntargets.b = { loot.food = 4, loot_rolls = [5, 6] }");
    let keys = [
        "a.minutes",
        "a.recruit_chance",
        "a.loot_rolls.min",
        "b.minutes",
        "b.loot.food",
        "b.loot_rolls.min",
        "b.loot_rolls.max",
    ];
    assert_eq!(values(&project, keys), [2.0, 0.0, 1.0, 9.0, 4.0, 5.0, 8.0]);
}

#[test]
fn a_second_row_of_headings_starts_a_block() {
    let project =
        with_table("", "name,minutes,loot.food\na,2,3\n\nBoss,loot.food,minutes\nb,4,5\nname,loot.scrap\nc,6");
    assert_eq!(values(&project, ["a.minutes", "b.minutes", "b.loot.food", "c.loot.scrap"]), [2.0, 5.0, 4.0, 6.0]);
}

#[test]
fn a_name_in_camel_case_follows_the_scenarios_spelling() {
    let project =
        with_table("targets.old_mill.recruit_chance = 1\ntargets.NewMill = {}", "---,Minutes\nOldMill,2\nNewMill,3");
    assert_eq!(values(&project, ["old_mill.minutes", "newmill.minutes"]), [2.0, 3.0]);
}

#[test]
fn sections_of_single_values_and_lists_of_them_come_from_tables() {
    let own = "tables.milestones.file = 'm.csv'\ntables.stats.file = 's.csv'\ntables.amounts = { file = 'r.csv', into = 'targets.a.per_roll' }";
    let project = with_table(own, "name\na");
    project
        .write("m.csv", "Name,When\nlate,raids >= 5")
        .write("s.csv", "Stat\nspeed\nluck")
        .write("r.csv", "Item,Min,Max\nfood,2,4");
    project.sim("--scenario s.toml --playthroughs 2 --set run.max_raids=6 --out o").exits(0);
    assert_mentions(
        &project.read("o/resolved.toml"),
        &["late = \"raids >= 5\"", "[\"speed\", \"luck\"]", "{ food = [2, 4] }"],
    );
}

#[test]
fn a_mistake_in_a_table_names_its_cell() {
    for (table, parts) in [
        ("name,minuts\na,2", &["t.csv, cell B1", "did you mean `minutes`?", "ignore = [\"minuts\"]"][..]),
        ("name,LootRols\na,2", &["cell B1", "did you mean `loot_rolls`?"]),
        ("name,minutes\na,2\nb,soon", &["cell B3", "`targets.b.minutes`", "unknown name `soon`"]),
        ("name,recruit_chance\na,15", &["cell B2", "a share from 0 to 1"]),
        ("name,loot.fod\na,1", &["cell B2", "did you mean `food`?"]),
        ("name,unlock\na,raid >= 5", &["cell B2", "`raids`"]),
        ("name,minutes\na,2\nA,3", &["cell B3", "given twice", "t.csv:B2"]),
        ("name,minutes,Minutes\na,2,3", &["cell C2", "given twice"]),
        ("name,minutes\n,2\na,1", &["cell A2", "no name"]),
        ("name,minutes\n#REF!,2", &["cell A2", "spreadsheet error"]),
        ("name,minutes\na,2,5", &["row of `targets.a`", "a comma may have split"]),
        ("name;minutes\na;2;5", &["cell C2", "no heading"]),
        ("name;cost.food\na;1.500", &["cell B2", "ambiguous"]),
        ("name,loot_rolls\na,\"(Min=2,Most=5)\"", &["cell B2", "unknown field `Most`"]),
        ("a,2\nb,3", &["s.toml:3", "no row of headings"]),
    ] {
        with_table("", table).sim("validate --scenario s.toml").exits(2).complains(parts);
    }
}

#[test]
fn a_mistake_in_a_declaration_names_its_line() {
    for (own, table, part) in [
        ("tables.target.file = 'u.csv'", "", "did you mean `targets`?"),
        ("tables.upgrades.file = 'u.csv'", "", "into = \"upgrades.tiers\""),
        ("tables.units.fil = 'u.csv'", "", "did you mean `file`?"),
        ("tables.units.file = 'uu.csv'", "", "did you mean u.csv?"),
        ("tables.units = { file = 'u.csv', columns.N = 'strat' }", "name,N\nx,1", "did you mean `start`?"),
        ("tables.x = { file = 'u.csv', into = 'targets.dumb.loot' }", "name,weight\nfood,1", "did you mean `dump`?"),
        ("tables.x = { file = 'u.csv', into = 'targets.dump.loot' }", "food,3\nscrap,1", "no row of headings"),
        ("tables.units.file = 'u.csv'", &format!("name,start\n{}", "x,1\n".repeat(4_097)), "limit of 4,096"),
    ] {
        let project = with_table(own, "name,minutes\ndump,2");
        project.write("u.csv", table).sim("validate --scenario s.toml").exits(2).complains(&["s.toml:4", part]);
    }
}

#[test]
fn rows_that_would_be_lost_or_shifted_are_refused() {
    for (into, table, parts) in [
        ("targets.dump.loot", "name,weight\nfood,1\nfood,1", ["cell A3", "two rows"]),
        ("targets.dump.loot", "name,weight\nscrap,1", ["u.csv, cell B2", "t.csv:B2"]),
        ("targets.dump.loot", "name,old,new\nfood,1,2", ["cell C1", "`value`"]),
        ("upgrades.tiers", "tier,cap,cost.food\n1,,\n2,5,5", ["cell A2", "is empty"]),
        ("stations", "name,tiers.2.cap\nbin,5", ["cell B2", "without its item 1"]),
    ] {
        let project =
            with_table(&format!("tables.x = {{ file = 'u.csv', into = '{into}' }}"), "name,loot.scrap\ndump,2");
        project.write("u.csv", table).sim("validate --scenario s.toml").exits(2).complains(&parts);
    }
}

#[test]
fn a_doubtful_table_gets_a_warning() {
    for (own, table, parts) in [
        ("", "name,minutes\na,2\nLate game,\nb,3", ["[bare_row]", "cell A3"]),
        ("tables.targets.columns.Duration = 'minutes'", "name\na", ["[missing_column]", "s.toml:4"]),
        ("targets.a = {}", "name,minutes", ["[no_change]", "t.csv has no rows"]),
    ] {
        with_table(own, table).sim("values --scenario s.toml").exits(0).complains(&parts);
    }
    let named_elsewhere = with_table("set.'policies.p.raid' = 'b'", "name,minutes\na,2\nb,");
    assert_eq!(named_elsewhere.sim("values --scenario s.toml").exits(0).err, "");
}

#[test]
fn values_and_from_name_the_file_and_the_cell() {
    let project = Project::with(&declared(|name| format!("data/book.xlsx#{name}")));
    project
        .write("data/book.xlsx", xlsx(&NAMES.into_iter().zip(ENGLISH).collect::<Vec<_>>()).save_to_buffer().unwrap());
    let rows = parse_table(&project.sim("values --scenario s.toml").exits(0).out);
    assert_eq!(row(&rows, &[("key", "targets.rich_villa.minutes")])["source"], "data/book.xlsx#targets:B3");
    for (from, moves_minutes) in [("data/book.xlsx", true), ("data/book.xlsx#Loot", false)] {
        project
            .sim(&format!("sensitivity --scenario s.toml --metric total.looted.food.mean --from {from} --out o"))
            .exits(0);
        let moved = project.read("o/sensitivity.csv");
        let found =
            ["targets.dump.loot.food", "targets.dump.minutes", "stations.bin.cap"].map(|key| moved.contains(key));
        assert_eq!(found, [true, moves_minutes, false], "{from}");
    }
}

#[test]
fn two_checkouts_are_compared_each_with_its_own_tables() {
    let project = Project::with("");
    for (checkout, minutes) in [("old", 2), ("new", 3)] {
        let scenario = format!("{SMALL}run.max_raids = 10\ntables.targets.file = '..\\data\\t.csv'");
        project.write(&format!("{checkout}/sim/s.toml"), scenario);
        project.write(&format!("{checkout}/data/t.csv"), format!("name,minutes\na,{minutes}"));
    }
    project.sim("compare --scenario old/sim/s.toml --with new/sim/s.toml --playthroughs 5 --out o").exits(0);
    let rows = project.table("o/compare.csv");
    let time = row(&rows, &[("metric", "total.minutes.mean")]);
    assert_eq!([number(time, "before"), number(time, "after")], [20.0, 30.0]);
}

#[test]
fn the_shipped_example_is_clean_and_passes_its_check() {
    let (project, example) = (Project::with(""), in_repository("scenarios/examples/tables.toml"));
    let example = shlex::try_quote(example.to_str().unwrap()).unwrap();
    project.sim(&format!("validate --strict --scenario {example}")).exits(0);
    project.sim(&format!("--scenario {example} --playthroughs 500")).exits(0);
}
