//! Writes a scenario back as one TOML file.

use toml_writer::ToTomlKey;

use super::family::rows_toml;
use super::format::{TOP_LEVEL, VERSION};
use super::key_path::shape_at;
use super::node::{Node, Value};
use super::shape::Shape;
use super::{Origin, Override, Scenario, parse};

const WIDTH: usize = 100;

impl Scenario {
    /// The scenario as it ran, without `extends` or overrides. Defaults stay unwritten.
    pub fn resolved_toml(&self) -> String {
        let mut plain = format!("# The scenario as it ran, in one file.\nformat = {VERSION}\n");
        plain += &assignment("name", &text_node(&self.game.name));
        let mut tables = String::new();
        for field in TOP_LEVEL.iter().filter(|field| field.key != "name") {
            let node = self.tree.get(field.key);
            match &field.shape {
                _ if node.origin.is_default() => {}
                _ if field.key == "each" => tables.extend(node.entries().map(|(name, it)| self.family_toml(name, it))),
                Shape::Definitions(_, _, Shape::Record(_)) => tables += &sections(field.key, node),
                _ if node.is_table() => tables += &section(field.key, node),
                _ => plain += &assignment(field.key, node),
            }
        }
        plain + &tables
    }

    fn family_toml(&self, name: &String, family: &Node) -> String {
        let heading = format!("each.{}", name.to_toml_key());
        let (mut plain, mut tables) = (format!("\n[{heading}]\n"), String::new());
        for (key, node) in family.written_entries().filter(|(key, _)| *key != "rows") {
            let heading = format!("{heading}.{key}");
            match shape_at(&["each", name, key]) {
                Some(Shape::Definitions(_, _, Shape::Record(_))) => tables += &sections(&heading, node),
                _ if node.is_table() => tables += &section(&heading, node),
                _ => plain += &assignment(key, node),
            }
        }
        let rows = self.draft.tree.get("each").get(name).get("rows");
        plain
            + &tables
            + &if rows.is_absent() { String::new() } else { format!("\n[{heading}.rows]\n{}", rows_toml(rows)) }
    }

    /// A file that extends the one at `base`, and repeats every override in a `[set]` table.
    pub fn patch_toml(&self, heading: &str, base: &str) -> String {
        self.extension_toml(heading, base) + &set_table(self.lasting_overrides())
    }

    pub(super) fn extension_toml(&self, heading: &str, base: &str) -> String {
        let [name, extends] =
            [("name", self.game.name.as_str()), ("extends", base)].map(|(key, text)| assignment(key, &text_node(text)));
        format!("# {heading}\nformat = {VERSION}\n{name}{extends}")
    }
}

pub(super) fn set_table(overrides: Vec<&Override>) -> String {
    let mut text = String::from("\n[set]\n");
    for change in overrides {
        let number = change.value.parse().ok().filter(|number: &f64| number.abs() <= 1e15);
        let typed =
            || parse::parse_argument(&Origin::argument("--set", &change.value), &change.value, &mut Default::default());
        text += &assignment(
            &change.key,
            &number.map_or_else(typed, |number| Node::default().with(Value::Fraction(number))),
        );
    }
    text
}

pub(super) fn text_node(text: &str) -> Node {
    Node::default().with(Value::Text(text.into()))
}

pub(super) fn section(heading: &str, table: &Node) -> String {
    table.written_entries().fold(format!("\n[{heading}]\n"), |text, (key, node)| text + &assignment(key, node))
}

fn sections(heading: &str, things: &Node) -> String {
    things.entries().map(|(name, thing)| section(&format!("{heading}.{}", name.to_toml_key()), thing)).collect()
}

fn assignment(key: &str, node: &Node) -> String {
    let line = format!("{} = {}\n", key.to_toml_key(), node.inline());
    if line.len() <= WIDTH || node.items().is_empty() {
        return line;
    }
    node.items().iter().fold(format!("{} = [\n", key.to_toml_key()), |text, item| text + "  " + &item.inline() + ",\n")
        + "]\n"
}
