//! Milestones and measures. Every milestone is listed before any expression is read, since that may name it.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use super::language::{NEEDS_A_CALENDAR, Token, tokens};
use super::written::effect_lines;
use super::written::{rules_in, things_in};
use crate::model::*;
use crate::scenario::Diagnostic;
use crate::words::whole;

/// Tiers of all stations together. One ladder can be shared by many stations.
const MOST_UPGRADES: usize = 8 * limits::ENTRIES;

impl<'a> Builder<'a> {
    /// After the grid's, in the order in which reports list them.
    pub(super) fn list_milestones(&mut self) {
        self.list_upgrades();
        let (root, families) = (self.root.clone(), self.families);
        let each = |section| things_in(&root, families, section).into_iter().enumerate();
        for (id, (name, at)) in each("targets") {
            self.milestones.add_unlock(&name, &at, MilestoneKind::UnlockTarget(id.into()));
        }
        for (id, (name, at)) in each("units") {
            self.milestones.add_unlock(&name, &at, MilestoneKind::UnlockUnit(id.into()));
            self.milestones.add(format!("first.{name}"), MilestoneKind::FirstUnit(id.into()));
        }
        for (_, (name, at)) in each("milestones") {
            self.milestones.add_with_condition(name.into(), MilestoneKind::Own, Some(at));
        }
        for (id, (name, at)) in each("purchases") {
            self.milestones.add_unlock(&name, &at, MilestoneKind::UnlockPurchase(id.into()));
            self.milestones.add(format!("first.{name}"), MilestoneKind::First(EventOrPurchase::Purchase(id.into())));
        }
        for (id, (name, _)) in each("events") {
            self.milestones.add(format!("first.{name}"), MilestoneKind::First(EventOrPurchase::Event(id.into())));
        }
        if rules_in(&root, "milestones").iter().all(|&(name, ..)| name != "quit") && self.anybody_can_quit() {
            self.milestones.add("quit".into(), MilestoneKind::Quit);
        }
    }

    /// A station's own list of tiers, or else the shared one.
    pub(super) fn ladder_of(&self, station: &At<'a>) -> At<'a> {
        Some(station.at("tiers")).filter(|own| !own.is_absent()).unwrap_or_else(|| self.root.find("upgrades.tiers"))
    }

    fn list_upgrades(&mut self) {
        let mut upgrades = 0;
        for (id, (name, at)) in self.root.at("stations").named().enumerate() {
            let ladder = self.ladder_of(&at);
            self.scope.has_gaps |= ladder.is_invalid();
            if upgrades + ladder.items().len() > MOST_UPGRADES {
                self.refuse(
                    &at,
                    &format!("takes the tiers of all stations past the limit of {}", whole(MOST_UPGRADES as u64)),
                );
                self.scope.has_gaps = true;
                continue;
            }
            upgrades += ladder.items().len();
            for number in 1..=ladder.items().len() {
                self.milestones.add(format!("upgrade.{name}.{number}"), MilestoneKind::Upgrade(id.into(), number));
            }
        }
        if upgrades > 0 {
            self.milestones.add("all_upgrades".into(), MilestoneKind::AllUpgrades);
        }
    }

    fn anybody_can_quit(&self) -> bool {
        let is_quit = |line: &str| match tokens(line).as_deref() {
            Ok([(Token::Word(verb), _), (Token::End | Token::Word(_), _), ..]) => verb == "quit",
            _ => false,
        };
        !self.root.get("calendar").is_absent() || effect_lines(&self.root).any(is_quit)
    }

    pub(super) fn milestones(&mut self) -> IndexVec<MilestoneId, Milestone> {
        let progress = self.progress();
        let listed: Vec<_> = self.milestones.names.iter().cloned().zip(self.milestones.kinds.clone()).collect();
        let milestone = |(name, (kind, at)): (String, (MilestoneKind, Option<At>))| Milestone {
            condition: at.and_then(|at| self.for_its_member(&at, |builder| builder.condition(&at))),
            is_progress: match &progress {
                Some(counted) => counted.iter().any(|start| begins_with(&name, start)),
                None => !matches!(kind, MilestoneKind::Quit | MilestoneKind::First(EventOrPurchase::Event(_))),
            },
            name,
            kind,
        };
        listed.into_iter().map(milestone).collect()
    }

    /// `None` if the usual milestones count.
    fn progress(&mut self) -> Option<Vec<&'a str>> {
        let at = Some(self.root.find("run.progress")).filter(|at| !at.is_absent())?;
        let names = &self.milestones.names;
        for (item, start) in at.node.items().iter().filter_map(|item| Some((item, item.text()?))) {
            if !self.scope.has_gaps && !names.iter().any(|name| begins_with(name, start)) {
                let beginnings = names.iter().flat_map(|name| [name.as_str(), name.split('.').next().unwrap_or(name)]);
                let error = || {
                    Diagnostic::error(
                        &item.origin,
                        format!("no milestone is, or begins with, `{start}` in `run.progress`"),
                    )
                };
                self.problems.add_with(|| error().suggest(start, std::collections::BTreeSet::from_iter(beginnings)));
            }
        }
        Some(at.node.items().iter().filter_map(|item| item.text()).collect())
    }

    pub(super) fn measures(&mut self) -> IndexVec<MeasureId, Measure> {
        self.each_of("measures", |builder, _, name, at| Measure {
            name: name.into(),
            value: builder.value_or(&at.at("value"), 0.0),
            at: builder.condition(&at.at("at")),
            by_day: builder.by_day(at),
        })
    }

    fn by_day(&mut self, measure: &At) -> Option<u64> {
        let at = Some(measure.at("by_day")).filter(|at| !at.is_absent())?;
        if !measure.get("at").is_absent() {
            self.refuse_with(&at, "cannot stand beside `at`", "a measure is taken at one moment: keep one of the two");
        } else if self.root.get("calendar").is_absent() {
            self.refuse_with(&at, "names a day that never ends", NEEDS_A_CALENDAR);
        }
        self.setting(&at).map(|day| day as u64)
    }
}
