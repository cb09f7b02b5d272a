//! Every mistake is refused with its place, its cause and, where there is one, the nearest valid name.

use crate::support::*;

#[test]
fn each_mistake_in_a_file_points_at_its_line_and_column() {
    let mistakes: &[(&str, usize, &[&str])] = &[
        (
            "targets.dump.recruit_chanse = 0.1",
            14,
            &["unknown key `targets.dump.recruit_chanse`", "did you mean `recruit_chance`?"],
        ),
        ("targets.dump.recruit_chance = 15", 31, &["a share from 0 to 1", "write 0.15 or \"15%\""]),
        ("targets.dump.recruit_chance = 15%", 31, &["needs quotes"]),
        ("targets.dump.minutes = 0.001", 24, &["one second or more"]),
        ("targets.dump.minutes = -5", 24, &["one second or more"]),
        ("upkeep.every_minutes = -5", 24, &["one second or more"]),
        ("targets.dump.loot_rolls = [8, 4]", 27, &["runs backwards"]),
        ("targets.dump.loot_rolls.max = 9", 14, &["[set]"]),
        ("targets.dump.loot.fod = 1", 19, &["unknown resource `fod`", "did you mean `food`?"]),
        ("resources.food.cap = 20", 16, &["under [stations]", "stores = \"food\""]),
        ("targets.dump.variables.pity = 0", 14, &["start a [variables] heading"]),
        ("targets.dump.cost.food = -1", 26, &["0 or more, but it is -1"]),
        ("targets.dump.cost.food = 3.000", 26, &["ambiguous", "3_000"]),
        ("milestones.m = 'food > 2.000'", 24, &["ambiguous"]),
        ("targets.dump.cost.food = 1.5", 26, &["whole number"]),
        ("targets.new.encounters.locked_bin = 1", 13, &["`targets.new.threshold` is missing"]),
        ("targets.new.loot.food = 0", 13, &["above zero"]),
        ("resources.food.start = 16", 24, &["above the cap of 15"]),
        ("resources.scout = {}", 0, &["the same name as"]),
        ("resources.raids = {}", 11, &["reserved"]),
        ("stations.shed = { stores = 'food', cap = 9 }", 28, &["one station at most"]),
        ("stations.shed.stores = 'scrap'", 10, &["`stations.shed.cap` is missing"]),
        ("units.scout.start = 10", 21, &["11 starting units"]),
        ("exchanges.bank.get.currency = 1", 31, &["is in `pay` too"]),
        ("grid.purchased = ['4,0']", 19, &["off the 4×4 board"]),
        ("grid.purchased = ['A3']", 19, &["did you mean \"2,0\"?"]),
        ("grid.sequence = ['2,0']", 6, &["leaves out \"3,0\" (A4)"]),
        ("grid.tiers.rim = { within = 4, cost = 1 }", 29, &["two prices"]),
        ("milestones.m = 'raids > 1 and recruts > 2'", 31, &["unknown name `recruts`", "did you mean `recruits`?"]),
        ("milestones.m = 'food + 1'", 17, &["is a number, but a condition is needed"]),
        ("milestones.m = 'street_cred > 1'", 17, &["is a condition, but a number is needed"]),
        ("milestones.m = 'cap.scrap > 1'", 17, &["no station stores it"]),
        ("milestones.m = '1 < raids < 3'", 17, &["cannot be chained"]),
        ("milestones.m = 'raids > 1 && food > 1'", 27, &["write `and`"]),
        ("milestones.m = '(raids > 1'", 27, &["expected `)`"]),
        ("policies.casual.raid = ['Rich Neighbor']", 26, &["did you mean `rich_neighbor`?"]),
        ("policies.casual.spend = ['upgrade valt', 'buy cell']", 35, &["did you mean `vault`?"]),
        ("policies.casual.spend = ['exchang bank']", 27, &["did you mean `exchange`?"]),
        ("policies.casual.spend = ['exchange bank keep']", 45, &["a whole number"]),
        ("policies.casual.crew = 'bets'", 24, &["did you mean `best`?"]),
        ("checks.c = { metric = 'full_unlock.hours.median', max = 1 }", 23, &["did you mean `full_unlock.hours.p50`?"]),
        ("checks.c = { metric = 'outcome.stuck', policy = 'balancd', max = 0 }", 49, &["did you mean `balanced`?"]),
        ("checks.c = { metric = 'outcome.stuck' }", 8, &["needs a `min`"]),
        ("remove = ['targets.dumb']", 11, &["did you mean `dump`?"]),
        ("set.'targets.dumb.minutes' = 1", 5, &["no target named `dumb`"]),
        ("allow = ['no_sauce']", 10, &["did you mean `no_source`?"]),
    ];
    let project = Project::new();
    for &(line, column, parts) in mistakes {
        project.write("s.toml", format!("extends = 'scenarios/expansion.toml'\n{line}\n"));
        let ran = project.sim("validate --scenario s.toml").exits(2).complains(parts);
        assert_eq!(ran.err.matches("error:").count(), 1, "{}", ran.err);
        ran.complains(&[&if column == 0 { "s.toml:2".into() } else { format!("--> s.toml:2:{column} ") }]);
    }
}

#[test]
fn each_mistake_in_an_effect_a_formula_or_a_new_key_points_at_its_place() {
    // `§` marks the place.
    let mistakes: &[(&str, &str)] = &[
        ("events.e.then = ['gold += 1', '§glod += 1']", "did you mean `gold`?"),
        ("events.e.then = 'gold += 2 * §heta'", "did you mean `heat`?"),
        ("events.e.then = 'gold += 1 if §dya > 2'", "did you mean `day`?"),
        ("events.e.then = 'gold §*= 2'", "gold = gold *"),
        ("events.e.then = 'gold §5'", "`+=`"),
        ("events.e.then = 'gold +=§'", "expected"),
        ("events.e.then = '§growth += 1'", "cannot be changed"),
        ("events.e.then = '§cap.gems += 1'", "no station stores it"),
        ("events.e.then = '§chest'", "did you mean `do chest`?"),
        ("events.e.then = 'do §chets'", "did you mean `chest`?"),
        ("events.e.then = 'do chest 3§'", "`times`"),
        ("events.e.then = 'add §scuot'", "did you mean `scout`?"),
        ("events.e.then = 'remove §crw'", "did you mean `crew`?"),
        ("events.e.then = '§injur 2'", "did you mean `injure`?"),
        ("events.e.then = 'train §sped by 2'", "did you mean `speed`?"),
        ("events.e.then = 'train speed §2'", "`by`"),
        ("events.e.then = 'abort §now'", "`if`"),
        ("events.e.§chanse = 0.5", "did you mean `chance`?"),
        ("events.e.on = §'logn'", "did you mean `login`?"),
        ("events.e = { on = 'raid', when = §'raids > 1' }", "at most one of"),
        ("events.e.one_of.§nothin = 1", "did you mean `nothing`?"),
        ("events.e.when = '§count.chets > 1'", "did you mean `count.chest`?"),
        ("events.e.chance = 'raids §% 2'", "mod("),
        ("events.e.chance = '§sqr(heat)'", "did you mean `sqrt`?"),
        ("events.e.chance = '§clamp(heat, 1)'", "clamp"),
        ("events.e.chance = '§max(heat)'", "max"),
        ("events.e.chance = 'if(§heat, 1, 0)'", "a condition is needed"),
        ("events.e.chance = '§heat > 1'", "a number is needed"),
        ("events.e.chance = '§uniform(0, 1)'", "variable"),
        ("events.e.chance = '§prices / 100'", "prices["),
        ("events.e.chance = '§prises[1] / 100'", "did you mean `prices`?"),
        ("events.e.chance = 'prices[1§'", "`]`"),
        ("formulas = { f = §'g + 1', g = 'f' }", "f uses g uses f"),
        ("constants.c = §[]", "number"),
        ("variables.v.§strat = 1", "did you mean `start`?"),
        ("measures.§m.at = 'raids > 1'", "`measures.m.value` is missing"),
        ("purchases.p.cost.§haet = 1", "did you mean `heat`?"),
        ("purchases.p.cost.gold = §1.5", "whole number"),
        ("targets.t.loot.§chets = 1", "did you mean `chest`?"),
        ("policies.p.spend = 'buy §bots'", "did you mean `boots`?"),
        ("policies.p.spend = 'buy cheapest of boots, §lesso'", "did you mean `lesson`?"),
        ("policies.p.spend = 'save §boots'", "`for`"),
        ("policies.p.raid = '§rset'", "did you mean `rest`?"),
        ("policies.p.variables.§haet = 1", "did you mean `heat`?"),
        ("policies.p.mix.§kean = 1", "did you mean `keen`?"),
        ("policies.p.mix.all = §1", "names a mix"),
        ("policies.p = { mix.keen = 1, crew = §'random' }", "beside a `mix`"),
        ("calendar.quit_chance = §5", "a share from 0 to 1"),
        ("calendar.§max_day = 5", "did you mean `max_days`?"),
        ("run.progress = [§'frist']", "did you mean `first`?"),
        ("checks.c = { metric = §'quit.days.by7', max = 1 }", "did you mean `quit.days.by_7`?"),
        ("checks.c = { metric = §'measure.wealht.p50', max = 1 }", "did you mean `measure.wealth.p50`?"),
    ];
    let project = Project::new();
    for (line, cause) in mistakes {
        project.write("s.toml", format!("extends = 'cases/scripted.toml'\n{}\n", line.replace('§', "")));
        let place = format!("--> s.toml:2:{} ", line.find('§').unwrap() + 1);
        let ran = project.sim("validate --scenario s.toml").exits(2).complains(&[cause, &place]);
        assert_eq!(ran.err.matches("error:").count(), 1, "{}", ran.err);
    }
}

#[test]
fn independent_mistakes_in_files_sheets_and_arguments_come_in_one_go() {
    let project = Project::new();
    let base = "scenarios/base/assumptions.toml";
    project.write(
        base,
        project
            .read(base)
            .replace("[resources]", "[resorces]")
            .replace("size = 2", "size = 'two'")
            .replace("crew.luck", "crew.luk"),
    );
    project.write("v.csv", "key,value\ncrew.max_roster,many");
    let ran = project
        .sim("--scenario scenarios/expansion.toml --values v.csv --set upkeep.every_minute=3 --seed -1")
        .exits(2);
    ran.complains(&[
        "assumptions.toml:3:2",
        "size = 'two'",
        "`crew.luck`?",
        "v.csv, cell B2",
        "`every_minutes`?",
        "--seed -1",
        "Found 6 mistakes",
    ]);
}

#[test]
fn a_newer_format_says_only_to_upgrade() {
    let ran = Project::with("format = 2\nnovelty = 1").sim("--scenario s.toml").exits(2).complains(&["upgrade `sim`"]);
    assert!(!ran.err.contains("unknown key"));
}

#[test]
fn a_key_that_is_given_twice_in_two_spellings_is_refused() {
    assert_mentions(
        &load(&format!("crew.size = 1\ncrew.Size = 2{BARE}"), &[]).unwrap_err().to_string(),
        &["`size` is given twice"],
    );
}

#[test]
fn mistakes_on_the_command_line_suggest_a_name() {
    let project = Project::new();
    for (arguments, parts) in [
        ("--scenario scenarios/expansoin.toml", ["no such file", "did you mean scenarios/expansion.toml?"]),
        ("--scenario scenarios", ["cannot read", "a folder"]),
        ("--scenario scenarios/first.toml --policy bolt", ["unknown policy `bolt`", "`bold`?"]),
        ("--scenario scenarios/first.toml --set market.minutes=2", ["unknown key", "`targets.market.minutes`?"]),
        ("--scenario scenarios/first.toml --set crew.size", ["has no value", "PATH=VALUE"]),
        ("--scenario scenarios/first.toml --set stations.pouch.tiers.2.cap=1", ["has 1 item", "from 1"]),
        ("--scenario scenarios/first.toml --playthroughs 0", ["run.playthroughs", "1 or more"]),
        ("trace --scenario scenarios/first.toml --playthrough 0", ["--policy", "`bold` or `careful`"]),
        ("grid --scenario cases/dog.toml", ["dog.toml", "no [grid]"]),
    ] {
        project.sim(arguments).exits(2).complains(&parts);
    }
}

#[test]
fn a_newcomers_first_guesses_are_pointed_to_what_they_meant() {
    let farm = "resources.coins = {}\npurchases.barn = { cost.coins = 50, limit = 1 }";
    let project = Project::with(&format!("{farm}\nchecks.c = {{ metric = 'total.raids.mean', max = 9 }}{BARE}"));
    for (guess, pointer) in [
        ("run s.toml", "sim --scenario FILE"),
        ("validate s.toml", "goes after --scenario"),
        ("--scenario s.toml --set run.until=barn", "or `first.barn`"),
        ("sensitivity --scenario s.toml --metric barn.raids.p50", "did you mean `first.barn.raids.p50`?"),
        ("sensitivity --scenario s.toml --metric raids.mean", "did you mean `total.raids.mean`?"),
        ("tune --scenario s.toml --knob purchases.barn.cost=1..9", "such as `purchases.barn.cost.coins`"),
    ] {
        project.sim(guess).exits(2).complains(&[pointer]);
    }
}

#[test]
fn a_value_that_its_own_file_overrules_gets_a_notice() {
    let project = Project::with(&format!("resources.gold.start = 5{BARE}[set]\n'resources.gold.start' = 7"));
    project.sim("validate --strict --scenario s.toml").exits(0).complains(&["s.toml:1:24", "is not played"]);
    project.write("s.toml", format!("resources.gold.start = 5{BARE}"));
    project.write("patch.toml", "extends = 's.toml'\n[set]\n'resources.gold.start' = 7");
    assert_eq!(project.sim("validate --scenario patch.toml").exits(0).err, "");
}
