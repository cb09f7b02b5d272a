//! The names that expressions can use.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lexer::Span;
use crate::model::{Condition, List, Number, Slot};
use crate::scenario::Diagnostic;
use crate::scenario::assemble::cursor::At;
use crate::scenario::assemble::pool::Size;
use crate::scenario::family::{Families, MemberId};
use crate::scenario::node::Node;

pub const NEEDS_A_CALENDAR: &str =
    "days and sessions exist only with a calendar: add one, such as calendar = { session_minutes = [20, 40] }";

pub enum Meaning {
    Number(Slot),
    Milestone(Slot),
    Constant(f64),
    List(Arc<List>),
    /// The stocks that `collected.NAME` looks at.
    Collected(Vec<Slot>),
    Formula {
        typed: Typed,
        size: Size,
        constants: Vec<(String, f64)>,
    },
    /// Its definition has a mistake, so that using it is no mistake of its own.
    Unreadable,
}

impl Meaning {
    pub fn of_constant(node: &Node) -> Self {
        let list = || {
            Some(Self::List(Arc::new(List::of_constants(
                node.items().iter().map(Node::number).collect::<Option<_>>()?,
            )?)))
        };
        node.number().map(Self::Constant).or_else(list).unwrap_or(Self::Unreadable)
    }
}

#[derive(Clone)]
pub enum Typed {
    Number(Number),
    Condition(Condition),
    Text(Text),
    /// An unknown name, which may stand for either.
    Unknown,
}

#[derive(Clone)]
pub struct Text {
    pub text: String,
    /// The member and the column that it is from. `None` for text in quotes.
    pub cell: Option<(MemberId, usize)>,
}

#[derive(Default)]
pub struct Scope {
    meanings: FxHashMap<String, Meaning>,
    /// Whether a mistake has left built-in names undefined.
    pub has_gaps: bool,
}

impl Scope {
    /// In place of any earlier meaning.
    pub fn define(&mut self, name: &str, meaning: Meaning) {
        self.meanings.insert(name.into(), meaning);
    }

    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.meanings.get(name)
    }

    pub(super) fn unknown_name(&self, at: &At, families: &Families, text: &str, name: &str, span: Span) -> Diagnostic {
        let error =
            Diagnostic::error(&at.origin.narrowed(text, span), format!("unknown name `{name}` in `{}`", at.key));
        let knows = |name: &str| self.meanings.contains_key(name);
        let prefixed = ["roster", "raids", "crew", "tier", "cell"].map(|prefix| format!("{prefix}.{name}"));
        match name.split_once('.').unwrap_or((name, "")) {
            _ if families.named(name).is_some() => {
                error.help(format!("`{name}` is a family: name one of its columns, as in `{name}.number`"))
            }
            _ if let Some(family) = families.all.iter().find(|family| family.data.column(name).is_some()) => {
                error.help(format!("did you mean `{}.{name}`?", family.data.name))
            }
            ("busy" | "left", thing) if knows(&format!("count.{thing}")) && !knows(name) => {
                error.help("only a queue or a purchase has jobs, and only where some purchase `takes` time")
            }
            ("hours", "") => error.help("the clock is `minutes`: write `minutes >= 120` for two hours"),
            ("day" | "days" | "sessions" | "dry_days", "") if !knows("day") => error.help(NEEDS_A_CALENDAR),
            ("true" | "false", "") => error.help("write a comparison, such as `raids >= 0`, which always holds"),
            ("full_unlock", "") => error.help("`full_unlock` exists only with a [grid]"),
            ("all_upgrades", "") => error.help("`all_upgrades` exists only where a station has tiers"),
            ("cap", resource) if knows(resource) => {
                error.help(format!("`{resource}` has no cap, since no station stores it"))
            }
            ("unlock", thing) if knows(&format!("raids.{thing}")) || knows(&format!("first.{thing}")) => {
                error.help(format!("`{thing}` has no `unlock`, so it is open from the start"))
            }
            (which, "") if knows(&format!("count.{which}")) => error.help(format!(
                "did you mean `count.{which}`, the number so far, or `first.{which}`, which holds from the first time on?"
            )),
            _ => match prefixed.iter().find(|longer| knows(longer)) {
                Some(longer) => error.help(format!("did you mean `{longer}`?")),
                None => {
                    let own = self.meanings.keys().map(String::as_str);
                    let of_members = |it: &&str| families.member_in(families.split_prefix(it).1).is_some();
                    let as_in_a_rule = own.clone().filter(of_members).filter_map(|it| Some(it.rsplit_once('.')?.0));
                    let own = own.filter(|it| name.contains('.') || !of_members(it));
                    error.suggest(name, BTreeSet::from_iter(own.chain(as_in_a_rule)))
                }
            },
        }
    }
}
