//! The inputs, grouped by the file that set them.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::page::part;
use crate::scenario::Scenario;
use crate::words::{counted, one_line};

const MOST_FROM_A_FILE: usize = 1_500;
const UNFOLDED: usize = 200;

pub fn by_file(scenario: &Scenario) -> Markup {
    let inputs = scenario.inputs();
    let mut groups: BTreeMap<(bool, &str), Vec<_>> = BTreeMap::new();
    for input in &inputs {
        groups.entry((input.origin.is_default(), input.origin.holder())).or_default().push(input);
    }
    html! {
        @for ((is_default, holder), inputs) in groups {
            @let title = if is_default { "Left at their defaults".into() } else { format!("Set by {}", one_line(holder)) };
            (part(&title, is_default || inputs.len() > UNFOLDED, html! {
                dl.inputs { @for input in inputs.iter().take(MOST_FROM_A_FILE) { div { dt { (input.key) } dd { (one_line(&input.text)) } } } }
                @if inputs.len() > MOST_FROM_A_FILE { p.note { "resolved.toml has " (counted(inputs.len() - MOST_FROM_A_FILE, "more value")) "." } }
            }))
        }
    }
}
