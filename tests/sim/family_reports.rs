//! Reports and traces show a family's thing as one table, in the family's order, under the names as written.

use crate::support::*;

/// Each raid gives 10 gold, and one tool after another is bought as soon as it can be: after raids 1, 3 and 6.
const TOOLS: &str = r#"
run = { playthroughs = 20, max_raids = 6 }
resources.gold = {}
targets.mine = { loot_rolls = 10, loot = { gold = 1 } }
policies.p.spend = ["buy get with lowest tool.cost * (1 + level)"]

[each.tool]
file = "tools.csv"
variables.level = 0
resources.parts = {}
purchases.get = { limit = 1, cost = { gold = "tool.cost + level" }, then = ["level += 1", "parts += tool.cost"] }
milestones.has = "level > 0"
measures.worth = "level * tool.cost"
"#;

fn tools() -> Project {
    let project = Project::with(TOOLS);
    project.write("tools.csv", "Name,Cost\nZinc Pick,10\nMiner's Lamp (3),20\n=Axe,30\nCart,1000\n");
    project
}

#[test]
fn the_summary_has_a_row_for_each_member() {
    let project = tools();
    let ran = project.sim("--full --scenario s.toml --out o --markdown s.md").exits(0).prints(&[
        "has (Zinc Pick) raids, median* 1 has (Miner's Lamp (3)) 3 has (=Axe) 6 has (Cart) never",
        "get, by tool times bought first at raid",
        "Zinc Pick 1 1 Miner's Lamp (3) 1 3 =Axe 1 6 Cart 0 never",
        "worth, by tool median average",
        "Zinc Pick 10 10 Miner's Lamp (3) 20 20 =Axe 30 30 Cart 0 0",
        "parts, by tool p",
    ]);
    assert!(!ran.out.contains("zinc_pick") && ran.out.matches("Raids to has").count() == 1, "{}", ran.out);
    assert_mentions(&project.read("s.md"), &["| Miner's Lamp (3) | 1 | 3 |"]);
    row(&project.table("o/events.csv"), &[("name", "get.miners_lamp_3")]);
}

#[test]
fn the_page_has_one_part_for_a_familys_thing() {
    let project = tools();
    project.sim("--scenario s.toml --out o").exits(0);
    let page = project.read("o/report.html");
    assert_mentions(&page, &["<h3>has, by tool</h3>", "<h3>parts</h3>", "level, by tool", "The cells of each tool"]);
    assert_mentions(&page, &["get (purchase), 4 together"]);
    assert!(
        !page.contains("Stock of parts") && !page.contains("Raids to has (Zinc") && !page.contains("each.tool.rows")
    );
}

#[test]
fn a_long_family_counts_once_and_ends_in_a_row_for_the_rest() {
    let scenario = "run = { playthroughs = 5, max_raids = 1 }\nevents.zebra.on = 'start'\n[each.step]\ncount = 700\n\
        events.climb.on = 'start'\nmeasures.height = '2 * step.number'\nresources.owned = {}\n\
        [targets.t]\nloot = { owned = 1 }\n[policies.p]";
    let project = Project::with(scenario);
    let ran = project.sim("--full --scenario s.toml --out o").exits(0).prints(&[
        "zebra times 1",
        "12 24 24 13 to 700 (688 more) 26 to 1,400 26 to 1,400",
        "owned, 700 together 100% 100% (1)",
    ]);
    assert!(ran.out.lines().count() < 110, "{}", ran.out);
    assert_mentions(&project.read("o/report.html"), &["121 to 700 (580 more)", "<summary>climb, by step</summary>"]);
    project.write("s.toml", format!("measures.most = 'max(owned for step)'\n{scenario}"));
    project.sim("trace --scenario s.toml --playthrough 0 --out o").prints(&["where `owned` is 0 to 1 for 700 members"]);
}

#[test]
fn a_familys_targets_share_a_table() {
    let scenario = "run = { playthroughs = 5, max_raids = 3 }\nresources.gold = {}\n[each.cave]\n\
        rows.'Wet Cave'.depth = 1\nrows.'Dry Cave'.depth = 2\nrows.Pit.depth = 3\nrows.Shaft.depth = 4\nrows.Hole.depth = 5\n\
        targets.dig = { requires = 'raids.dig == 0 and cave.depth < 3', loot_rolls = 'cave.depth', loot.gold = 1 }\n\
        [policies.p]\nraid = ['dig']";
    let project = Project::with(scenario);
    project
        .sim("--full --scenario s.toml --out o")
        .prints(&["Wet Cave gold 100% 100% (1) Dry Cave gold 100% 100% (2)"]);
    assert_mentions(&project.read("o/report.html"), &["<h3>dig</h3>", "dig, by cave"]);
    let trace = project.sim("trace --scenario s.toml --playthrough 0 --out o");
    trace.prints(&["Raid 2: dig (Dry Cave)", "`dig (Pit)` requires", "`dig` is out of reach for 3 other members too"]);
}

#[test]
fn a_trace_tells_only_of_the_members_that_something_happens_to() {
    let ran = tools().sim("trace --scenario s.toml --playthrough 0 --out o").exits(0).prints(&[
        "Variables level 0 for each tool",
        "Bought get (Miner's Lamp (3)) for 20 gold",
        "level (Zinc Pick) goes from 0 to 1",
        "Stocks gold 0, parts 30 in all (Miner's Lamp (3): 20)",
        "Variables level 0 to 1 by tool (=Axe: 1)",
        "Measured worth (Zinc Pick: 10, Miner's Lamp (3): 20, =Axe: 30 and Cart: 0)",
        "Each tool at the end",
        "=Axe 30 1 1 Not shown: 1 member with only zeros.",
    ]);
    // The three prices that were paid, and none that was only looked at.
    assert_eq!(ran.out.matches("Formula").count(), 3, "{}", ran.out);
}
