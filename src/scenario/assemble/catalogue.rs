//! The names that a scenario defines, and the ids that they stand for.

use std::marker::PhantomData;

use index_vec::Idx;
use rustc_hash::FxHashMap;

use super::cursor::At;
use super::written::can_have_jobs;
use super::written::{rules_in, things_in};
use crate::model::*;
use crate::scenario::family::Families;
use crate::scenario::names::objection_to;
use crate::scenario::node::Node;
use crate::scenario::{Diagnostic, Origin, Problems};

/// The names of one kind, in order.
pub struct Names<I> {
    noun: &'static str,
    section: &'static str,
    names: Vec<String>,
    /// Their places, in the order of the alphabet.
    sorted: Vec<usize>,
    /// Whether the section could not be read, so that any name might have been in it.
    unreadable: bool,
    id: PhantomData<I>,
}

impl<I: Idx> Names<I> {
    fn of((root, families, has_gaps): (&At, &Families, bool), section: &'static str, noun: &'static str) -> Self {
        let node = root.get(section);
        let mut names: Vec<String> = node.items().iter().filter_map(|item| item.text()).map(String::from).collect();
        names.sort();
        names.dedup();
        names.extend(things_in(root, families, section).into_iter().map(|(name, _)| name.into_owned()));
        let is_invalid = |node: &Node| node.is_invalid() || node.items().iter().any(Node::is_invalid);
        let in_families = root.get("each").entries().map(|(_, family)| family.get(section));
        let unreadable = has_gaps || in_families.chain([node]).any(is_invalid);
        Self { noun, section, names: Vec::new(), sorted: Vec::new(), unreadable, id: PhantomData }.with(names)
    }

    fn with(self, names: Vec<String>) -> Self {
        let mut sorted: Vec<usize> = (0..names.len()).collect();
        sorted.sort_by_key(|&place| &names[place]);
        Self { names, sorted, ..self }
    }

    pub fn all(&self) -> &[String] {
        &self.names
    }

    pub fn get(&self, name: &str) -> Option<I> {
        let found = self.sorted.binary_search_by(|&place| self.names[place].as_str().cmp(name));
        found.ok().map(|found| I::from_usize(self.sorted[found]))
    }

    /// Looks up a name that is written at `origin`, as a part of the value of `key`.
    pub fn resolve(&self, name: &str, key: &str, origin: &Origin, problems: &mut Problems) -> Option<I> {
        let found = self.get(name);
        if found.is_none() && !self.unreadable {
            problems.add_with(|| {
                let error = Diagnostic::error(origin, format!("unknown {} `{name}` in `{key}`", self.noun));
                if self.names.is_empty() {
                    return error.help(format!("the scenario has none yet: define it under `{}`", self.section));
                }
                error.suggest(name, &self.names)
            });
        }
        found
    }

    pub fn value(&self, at: &At, problems: &mut Problems) -> Option<I> {
        self.resolve(at.text()?, &at.key, &at.origin, problems)
    }

    /// The entries of a table whose keys are such names.
    pub fn keys<'a>(&self, table: &At<'a>, problems: &mut Problems) -> Vec<(I, At<'a>)> {
        let resolve =
            |(name, at): (&str, At<'a>)| Some((self.resolve(name, &table.key, &at.key_origin, problems)?, at));
        table.named().filter_map(resolve).collect()
    }

    /// The items of a list of such names, each of which may appear once.
    pub fn items(&self, list: &At, problems: &mut Problems) -> Vec<I> {
        let mut ids = Vec::new();
        for item in list.listed() {
            match self.value(&item, problems) {
                Some(id) if ids.contains(&id) => {
                    let message = format!("`{}` lists `{}` twice", list.key, self.names[id.index()]);
                    problems.add(Diagnostic::error(&item.origin, message));
                }
                found => ids.extend(found),
            }
        }
        ids
    }
}

pub struct Catalogue {
    pub stats: Names<StatId>,
    pub resources: Names<ResourceId>,
    pub stations: Names<StationId>,
    pub variables: Names<VariableId>,
    pub units: Names<UnitId>,
    pub events: Names<EventId>,
    pub purchases: Names<PurchaseId>,
    pub queues: Names<QueueId>,
    pub can_have_jobs: bool,
    pub encounters: Names<EncounterKindId>,
    pub targets: Names<TargetId>,
    pub exchanges: Names<ExchangeId>,
    pub policies: Names<PolicyId>,
    other_gaps: bool,
}

impl Catalogue {
    /// `has_gaps` if a mistake may have left a family without some of its members.
    pub fn of(root: &At, families: &Families, has_gaps: bool, problems: &mut Problems) -> Self {
        refuse_shared_names(root, problems);
        let each = root.get("each");
        let has_gaps = has_gaps || each.is_invalid() || each.entries().any(|(_, family)| family.is_invalid());
        let source = (root, families, has_gaps);
        let mut stats = Names::of(source, "stats", "stat");
        if stats.names.len() > limits::STATS {
            problems.add(root.at("stats").error(&format!("has more than the limit of {} stats", limits::STATS)));
            let kept = stats.names[..limits::STATS].to_vec();
            stats = Names { unreadable: true, ..stats.with(kept) };
        }
        let targets = Names::of(source, "targets", "target");
        let can_have_jobs = can_have_jobs(root);
        let needs_targets =
            root.get("calendar").is_absent() && !can_have_jobs && targets.names.is_empty() && !targets.unreadable;
        if needs_targets && root.get("targets").is_absent() {
            problems.add(
                Diagnostic::error(&root.origin, "`targets` is missing")
                    .help("add a place to raid, such as [targets.cave]"),
            );
        }
        for (section, noun) in
            [("policies", "policy")].into_iter().chain(needs_targets.then_some(("targets", "target")))
        {
            if root.get(section).is_table() && root.get(section).entries().next().is_none() {
                problems.add(root.at(section).error(&format!("needs at least one {noun}")));
            }
        }
        Self {
            stats,
            resources: Names::of(source, "resources", "resource"),
            stations: Names::of(source, "stations", "station"),
            variables: Names::of(source, "variables", "variable"),
            units: Names::of(source, "units", "unit"),
            events: Names::of(source, "events", "event"),
            purchases: Names::of(source, "purchases", "purchase"),
            queues: Names::of(source, "queues", "queue"),
            can_have_jobs,
            encounters: Names::of(source, "encounters", "encounter"),
            targets,
            exchanges: Names::of(source, "exchanges", "exchange"),
            policies: Names::of(source, "policies", "policy"),
            other_gaps: [
                "units",
                "milestones",
                "grid",
                "upgrades",
                "constants",
                "formulas",
                "variables",
                "events",
                "purchases",
                "queues",
                "calendar",
                "measures",
            ]
            .iter()
            .any(|section| {
                [root.node].into_iter().chain(each.entries().map(|(_, it)| it)).any(|it| it.get(section).is_invalid())
            }),
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.other_gaps
            || self.stats.unreadable
            || self.resources.unreadable
            || self.stations.unreadable
            || self.targets.unreadable
    }
}

/// Expressions name all these kinds, so each name must say which one it means.
fn refuse_shared_names(root: &At, problems: &mut Problems) {
    let stats = root.node.get("stats").items().iter().filter_map(|item| Some((item.text()?, "stat", &item.origin)));
    for (name, _, origin) in stats.clone() {
        if let Some(objection) = objection_to(name) {
            problems.add(Diagnostic::error(origin, format!("`{name}` cannot be this stat's name: {objection}")));
        }
    }
    let sections = [
        ("resources", "resource"),
        ("units", "unit"),
        ("targets", "target"),
        ("milestones", "milestone"),
        ("constants", "constant"),
        ("formulas", "formula"),
        ("variables", "variable"),
        ("events", "event"),
        ("purchases", "purchase"),
        ("queues", "queue"),
    ];
    let defined = |(section, noun): (&str, &'static str)| {
        rules_in(root, section).into_iter().map(move |(name, at, _)| (name, noun, &at.node.key_origin))
    };
    refuse_repeats(stats.chain(sections.into_iter().chain([("each", "family")]).flat_map(defined)), problems);
    refuse_repeats(defined(("measures", "measure")), problems);
}

fn refuse_repeats<'a>(defined: impl Iterator<Item = (&'a str, &'a str, &'a Origin)>, problems: &mut Problems) {
    let mut seen: FxHashMap<&str, (&str, &Origin)> = FxHashMap::default();
    for (name, noun, origin) in defined {
        if let Some((other, first)) = seen.insert(name, (noun, origin)) {
            let message = format!("the {noun} `{name}` has the same name as the {other} at {}", first.shown_place());
            let help = "whatever an expression or an effect can name needs a name of its own";
            problems.add(Diagnostic::error(origin, message).help(help));
        }
    }
}
