//! Value sheets, as spreadsheets and people write them.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};

use crate::support::*;

const SHIPPED: &str = "--scenario scenarios/expansion.toml";
const KEYS: [&str; 3] = ["grid.tiers.outer.cost", "targets.dump.recruit_chance", "targets.dump.minutes"];
const CLEAN: [f64; 3] = [12_000.0, 0.165, 10_000.5];

/// `A`, `B` and `C` stand for the three keys.
fn sheet(form: &str) -> String {
    form.replace("<A>", KEYS[0]).replace("<B>", KEYS[1]).replace("<C>", KEYS[2])
}

fn values_with(project: &Project, sheet: &str) -> [f64; 3] {
    KEYS.map(|key| project.value_of(key, &format!("{SHIPPED} --values {sheet}")))
}

#[test]
fn an_unedited_round_trip_changes_no_result_in_any_style() {
    let project = Project::new();
    project.write(
        "s.toml",
        "extends = 'scenarios/expansion.toml'\nrun.playthroughs = 50\nremove = 'checks'\ntargets.dump.minutes = 2.125",
    );
    project.sim("--scenario s.toml --out before").exits(0);
    for style in ["comma", "semicolon", "plain"] {
        project.write("v.csv", project.sim(&format!("values --scenario s.toml --csv-style {style}")).exits(0).out);
        let ran = project.sim("--scenario s.toml --values v.csv --out after").exits(0);
        assert!(!ran.complains(&["notice[no_change]: v.csv changes nothing"]).err.contains("warning["));
        let tables = |folder| {
            project
                .snapshot(folder)
                .into_iter()
                .filter(|(name, _)| !["report.html", ".sim-checksums"].contains(&&**name))
        };
        assert!(tables("before").eq(tables("after")), "{style}");
        project
            .write("all.csv", project.read("v.csv").replacen("was", "note", 1))
            .sim("--scenario s.toml --values all.csv --out after")
            .exits(0);
        assert_eq!(project.read("before/metrics.csv"), project.read("after/metrics.csv"));
    }
}

#[test]
fn every_ordinary_form_gives_the_same_values() {
    let forms = [
        "key,value\n<A>,12000\n<B>,0.165\n<C>,10000.5",
        "key;value\r\n<A>;12.000\r\n<B>;0,165\r\n<C>;10.000,5\r\n",
        "key\tvalue\n<A>\t12 000\n<B>\t16,5 %\n<C>\t10\u{a0}000,5",
        "key,value\n<A>,\"$12,000\"\n<B>,16.5%\n<C>,\"10,000.5\"",
        "sep=;\nBalance, café edition\n\nNote;Value; KEY\u{a0}\n;;\nx;12.000,00 €;<A>\n\n\"two\nlines\";0,165; <B>\n;1,00005E+04;Targets.Dump.Minutes ",
        "key, value, was\n<A>, \"12000\", 10000\n<B>,0.165,0.15\n<B>,16.5%,0.15\n<C>,10000.5,\ngone.since,1,1",
    ];
    let project = Project::new();
    for form in forms.map(sheet) {
        let utf16: Vec<u8> = format!("\u{feff}{form}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            form.clone().into_bytes(),
            format!("\u{feff}{form}").into_bytes(),
            utf16,
            encoding_rs::WINDOWS_1252.encode(&form).0.into(),
        ] {
            assert_eq!(values_with(project.write("v.csv", bytes), "v.csv"), CLEAN, "{form}");
        }
    }
}

#[test]
fn a_doubtful_cell_is_named_with_its_cause() {
    let project = Project::new();
    for (form, parts) in [
        ("key\tvalue\n<A>\t1,000", ["cell B2", "ambiguous: it can mean 1000 or 1"]),
        ("key;value\n<A>;1.000\n<B>;0.2\n<C>;2,5", ["cell B2", "ambiguous"]),
        ("title\n\nkey,value\n<A>,1\n\n<A>,2", ["cell B6", "twice with different values: 2 here, and 1 in B4"]),
        ("value,key\n#REF!,<A>", ["cell A2", "the spreadsheet error #REF!"]),
        ("key,value\n<C>,02/05/2026", ["cell B2", "a date"]),
        ("key,value\n<B>,0,2", ["cell B2", "a comma may have split"]),
        ("key,value,was,source\n<C>,2,5,3,x.toml:1", ["cell B2", "a comma may have split"]),
        ("key,value\n<B>,15", ["cell B2", "a share from 0 to 1"]),
        ("key,value\ngrid.tiers.outr.cost,5", ["cell A2", "did you mean `outer`?"]),
        ("key,value\n,5", ["cell A2", "no key"]),
        ("key,value,note\n<A>,5,\"open\n<B>,0.2,", ["row 2", "never closed"]),
        ("name,number\n<A>,5", ["v.csv", "`key` and `value`"]),
    ] {
        project
            .write("v.csv", sheet(form))
            .sim(&format!("validate {SHIPPED} --values v.csv"))
            .exits(2)
            .complains(&parts);
    }
}

#[test]
fn an_old_sheet_does_not_undo_newer_edits() {
    let project = Project::new();
    project.write("v.csv", sheet("key,value,was\n<A>,9000,9000\n<B>,0.2,0.1\n<C>,,3"));
    assert_eq!(values_with(&project, "v.csv"), [10_000.0, 0.2, 3.0]);
    let ran = project.sim(&format!("validate {SHIPPED} --values v.csv")).exits(0);
    ran.complains(&[
        "warning[scenario_moved]",
        "cell B3",
        "has since moved to 0.15",
        "warning[empty_value]",
        "cell B4",
    ])
    .prints(&["2 warnings"]);
}

#[test]
fn a_workbook_is_read_by_its_values_and_a_sheet_can_be_named() {
    let (project, mut book) = (Project::new(), Workbook::new());
    book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "nothing here").unwrap();
    let costs = book.add_worksheet().set_name("Costs").unwrap();
    costs.write_row(2, 1, ["Key", "Value"]).unwrap().write_column(3, 1, KEYS).unwrap();
    costs.write_formula(3, 2, Formula::new("=10000*1.2").set_result("12000.000000000002")).unwrap();
    costs
        .write_with_format(4, 2, 0.165, &Format::new().set_num_format("0.0%"))
        .unwrap()
        .write(5, 2, "10,000.5")
        .unwrap();
    book.save(project.path("one.xlsx")).unwrap();
    assert_eq!(values_with(&project, "one.xlsx"), CLEAN);

    let dates = book.add_worksheet().set_name("Dates").unwrap();
    dates.write_row(0, 0, ["key", "value"]).unwrap().write(1, 0, KEYS[0]).unwrap();
    dates
        .write_with_format(1, 1, ExcelDateTime::from_ymd(2026, 4, 8).unwrap(), &Format::new().set_num_format("d-mmm"))
        .unwrap();
    book.save(project.path("two.xlsx")).unwrap();
    assert_eq!([values_with(&project, "two.xlsx#costs"), values_with(&project, "two.xlsx --sheet Costs")], [CLEAN; 2]);
    for (sheet, parts) in [
        ("", ["`Costs` and `Dates`", "--sheet"]),
        ("#Dates", ["two.xlsx#Dates, cell B2", "a date"]),
        ("#Cots", ["no sheet named", "`Costs`"]),
    ] {
        project.sim(&format!("validate {SHIPPED} --values two.xlsx{sheet}")).exits(2).complains(&parts);
    }
}

#[test]
fn a_sheet_of_junk_gives_a_screenful_or_names_the_limit() {
    let project = Project::new();
    let validate = |rows: String| {
        project.write("v.csv", format!("key,value\n{rows}")).sim(&format!("validate {SHIPPED} --values v.csv"))
    };
    let ran = validate((0..5_000).map(|n| format!("junk{n},1\n")).collect()).exits(2);
    assert_eq!(ran.complains(&["Stopped after 20 mistakes"]).err.matches("error:").count(), 20);
    let ran = validate("crew.size,\n".repeat(5_000)).exits(0);
    assert_eq!(ran.complains(&["4,990 more cells"]).err.matches("[empty_value]").count(), 10);
    validate(format!("name,{}", "x".repeat(2 << 20))).exits(2).complains(&["limit of 1 MB"]);
    validate("crew.size,2\n".repeat(500_001)).exits(2).complains(&["limit of 500,000 values"]);
    validate("a,b\n".repeat(2_000_000)).exits(2).complains(&["limit of 4,000,000 cells"]);
}
