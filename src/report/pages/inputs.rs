//! The command that repeats a run, and its inputs, grouped by the file that set them.

use std::collections::BTreeMap;

use crate::report::document::{Block, Document, PageBlock, part};
use crate::report::excerpt::{excerpt, shortened};
use crate::report::{Commands, RunReport};
use crate::words::one_line;

const MOST_FROM_A_FILE: usize = 1_500;
const MOST_IN_ALL: usize = 6_000;
const UNFOLDED: usize = 200;

pub fn section(report: RunReport, commands: &Commands) -> Document {
    let inputs = report.scenario.inputs();
    let mut groups: BTreeMap<(bool, &str), Vec<_>> = BTreeMap::new();
    for input in &inputs {
        groups.entry((input.origin.is_default(), input.origin.holder())).or_default().push(input);
    }
    let most = MOST_FROM_A_FILE.min(MOST_IN_ALL / groups.len().max(1));
    let mut document = vec![
        Block::Text(format!("To repeat this run, from {}:", commands.folder)),
        Block::Command(commands.run(report.game, &report.run.policies())),
    ];
    for ((is_default, file), inputs) in groups {
        let title = if is_default { "Left at their defaults".into() } else { format!("Set by {}", one_line(file)) };
        let (shown, rest) = excerpt(&inputs, most, "more value", "resolved.toml");
        let values = PageBlock::Values(shown.iter().map(|input| (input.key.clone(), shortened(&input.text))).collect());
        let body = [values.into()].into_iter().chain(rest).collect();
        document.extend(part(&title, is_default || inputs.len() > UNFOLDED, body));
    }
    document
}
