//! Weights that were written as chances, and would not come up that often.

use rustc_hash::FxHashMap;

use super::kind::{NumberKind, compound_form, lone_form, number_kind};
use crate::scenario::format::SCENARIO;
use crate::scenario::node::{Node, child_key};
use crate::scenario::origin::Address;
use crate::scenario::shape::{Presence, Shape};
use crate::scenario::{Diagnostic, Origin, Warning, number_in};
use crate::words::{exact, rounded};

/// Three thirds may each be written as 33%.
const ROUNDING: f64 = 0.010_001;

/// What shows that a weight is meant as a chance.
#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    /// `5%`, `1/20` or `1 in 20`.
    AsShare,
    /// A plain number under a heading such as `Chance`, with what stands for certainty if the heading says so.
    UnderHeading(Option<f64>),
}

/// Such cells can be judged only beside the other weights, which may come from other files.
#[derive(Default)]
pub struct Chances(FxHashMap<(usize, Address), Written>);

struct Weight<'a> {
    name: &'a str,
    origin: &'a Origin,
    /// `None` for a formula.
    value: Option<f64>,
    written: Option<Written>,
}

impl Chances {
    pub fn note(&mut self, origin: &Origin, written: Written) {
        self.0.extend(origin.cell().map(|cell| (cell, written)));
    }

    /// `tree` is the scenario with the sheets in it.
    pub fn doubts(&self, tree: &Node) -> Vec<Diagnostic> {
        let mut doubts = Vec::new();
        if !self.0.is_empty() {
            self.search(tree, &SCENARIO, "", &mut doubts);
        }
        doubts
    }

    /// Weights compete within one table of them, or as the same key of every entry in a section.
    fn search(&self, node: &Node, shape: &'static Shape, key: &str, doubts: &mut Vec<Diagnostic>) {
        let is_weight = |shape| lone_form(shape).and_then(number_kind) == Some(NumberKind::Weight);
        match compound_form(shape) {
            Some(Shape::Mapping(entry)) if is_weight(entry) => {
                let weights: Vec<_> = node.entries().map(|(name, node)| self.weight(name, node, None)).collect();
                return doubts.extend(doubt(key, &weights));
            }
            Some(Shape::Definitions(_, _, Shape::Record(fields))) => {
                for field in fields.iter().filter(|field| is_weight(&field.shape)) {
                    let default = if let Presence::Default(text) = field.presence { number_in(text) } else { None };
                    let weights = node.entries().map(|(name, entry)| self.weight(name, entry.get(field.key), default));
                    doubts.extend(doubt(field.key, &weights.collect::<Vec<_>>()));
                }
            }
            _ => {}
        }
        for (part, child) in node.entries().filter(|(_, child)| child.is_table()) {
            shape.part(part).into_iter().for_each(|shape| self.search(child, shape, &child_key(key, part), doubts));
        }
    }

    fn weight<'a>(&self, name: &'a str, node: &'a Node, default: Option<f64>) -> Weight<'a> {
        let value = node.number().or_else(|| node.text().map_or(default, number_in));
        let written = node.origin.cell().and_then(|cell| self.0.get(&cell)).copied();
        Weight { name, origin: &node.origin, value, written: written.filter(|_| value.is_some_and(|it| it > 0.0)) }
    }
}

fn doubt(key: &str, weights: &[Weight]) -> Option<Diagnostic> {
    let values = || weights.iter().filter_map(|weight| weight.value);
    let total: f64 = values().sum();
    // The rarest is the one that a designer would want rolled by itself.
    let chances = weights.iter().filter_map(|weight| Some((weight, weight.value?, weight.written?)));
    let (rarest, value, written) = chances.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let certainty = match written {
        Written::AsShare => 1.0,
        Written::UnderHeading(Some(out_of)) => out_of,
        Written::UnderHeading(None) => {
            let largest = values().fold(0.0, f64::max);
            if largest <= 1.0 { 1.0 } else { 10_f64.powf(largest.log10().ceil()).max(100.0) }
        }
    };
    let is_near = |whole: f64| (total / whole - 1.0).abs() <= ROUNDING;
    // Chances are also given in thousandths or ten-thousandths.
    let may_be_finer = written == Written::UnderHeading(None) && certainty > 1.0 && total == 10.0 * certainty;
    let is_whole_weight = |weight: &&Weight| weight.written != Some(Written::AsShare) && weight.value >= Some(1.0);
    let whole_weight = weights.iter().find(is_whole_weight).filter(|_| written == Written::AsShare);
    // A formula may make up the rest.
    if whole_weight.is_none() && (values().count() < weights.len() || is_near(certainty) || may_be_finer) {
        return None;
    }

    let (name, [meant, played]) = (rarest.name, [certainty, total].map(|whole| percent(value / whole)));
    let message = format!("`{name}` can mean a weight that comes up {played} of the time, or a chance of {meant}");
    let (warning, cause) = match whole_weight {
        Some(Weight { name, value, .. }) => {
            (Warning::OddPercent, format!("`{name}` has {}", exact(value.unwrap_or_default())))
        }
        None => (Warning::OwnChances, format!("these total {}", percent(total / certainty))),
    };
    let (is_loot, is_encounters) = (key.ends_with(".loot") || key.ends_with(".one_of"), key.ends_with(".encounters"));
    let rest = if is_loot { ", with `nothing` for the rest" } else { "" };
    let doubt = Diagnostic::doubt(warning, rarest.origin, message).help(format!(
        "`{key}` picks one entry by weight, and {cause}. For that, write plain numbers under a heading such as \
         `Weight`, or chances that total 100%{rest}"
    ));
    Some(if is_loot {
        doubt.help(format!(
            "for a chance of its own, write it as an effect: then = [\"{name} += 1 if chance({meant})\"]"
        ))
    } else if is_encounters {
        doubt.help("for the chance of meeting any at all, write `encounter_chance`")
    } else {
        doubt
    })
}

fn percent(share: f64) -> String {
    format!("{}%", rounded(100.0 * share))
}
