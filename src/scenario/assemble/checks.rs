//! Checks, and the names of metrics.

use super::builder::Builder;
use super::cursor::At;
use super::language::NEEDS_A_CALENDAR;
use crate::model::{Check, Game, Metric, MetricNames, limits};
use crate::scenario::names::{nearest, normal};
use crate::scenario::{Diagnostic, Origin};
use crate::words::{exact, whole};

/// Looks up a metric's name that was written at `origin`.
pub fn find_metric(names: &MetricNames, written: &str, origin: &Origin) -> Result<Metric, Diagnostic> {
    let name = normal(written);
    names.find(&name).ok_or_else(|| unknown_metric(names, &name, origin, ""))
}

fn unknown_metric(names: &MetricNames, name: &str, origin: &Origin, place: &str) -> Diagnostic {
    let error = Diagnostic::error(origin, format!("unknown metric `{name}`{place}"));
    let longer = ["first", "unlock", "total"].map(|prefix| format!("{prefix}.{name}"));
    if let Some(longer) = longer.iter().find(|longer| names.find(longer).is_some()) {
        return error.help(format!("did you mean `{longer}`?"));
    }
    let on_the_play_clock = name.replace(".days.", ".minutes.").replace("total.sessions.", "total.minutes.");
    if on_the_play_clock != name && names.find(&on_the_play_clock).is_some() {
        return error.help(NEEDS_A_CALENDAR).help(format!("for play time, write `{on_the_play_clock}`"));
    }
    let mut alternatives = names.alternatives(name);
    alternatives.sort();
    let alternatives = alternatives.iter().map(String::as_str);
    let completes = |longer: &&str| longer.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    let similar = alternatives.clone().find(completes).or_else(|| nearest(name, alternatives));
    match similar {
        Some(similar) => error.help(format!("did you mean `{similar}`?")),
        None => {
            error.help("metrics have names like `total.raids.p50` or `outcome.stuck`; a run lists them in metrics.csv")
        }
    }
}

impl Builder<'_> {
    pub(super) fn checks(&mut self, game: &Game) -> Vec<Check> {
        let checks: Vec<_> = self.root.at("checks").named().collect();
        if checks.is_empty() {
            return Vec::new();
        }
        let metrics = MetricNames::of(game);
        let checks: Vec<Check> =
            checks.into_iter().filter_map(|(name, at)| self.check(name, &at, game, &metrics)).collect();
        let verdicts: usize = checks.iter().map(|check| check.policies.len()).sum();
        if verdicts > limits::VERDICTS {
            let does = format!(
                "asks for {} verdicts, past the limit of {}",
                whole(verdicts as u64),
                whole(limits::VERDICTS as u64)
            );
            self.refuse_with(
                &self.root.at("checks"),
                &does,
                "a check has one for each of its policies: name fewer with `policy`",
            );
        }
        checks
    }

    fn check(&mut self, name: &str, at: &At, game: &Game, metrics: &MetricNames) -> Option<Check> {
        let listed = at.at("policy");
        let mut policies = self.names.policies.items(&listed, self.problems);
        if listed.is_absent() {
            policies = game.policies.indices().collect();
        } else if listed.items().is_empty() && !listed.is_invalid() {
            self.refuse_with(&listed, "is empty, so the check could never fail", "leave it out to judge every policy");
        }
        let relative_to = self.names.policies.value(&at.at("relative_to"), self.problems);
        let (min, max) = (at.get("min").number(), at.get("max").number());
        if at.is_table() && at.get("min").is_absent() && at.get("max").is_absent() {
            self.refuse(at, "needs a `min`, a `max` or both");
        } else if let Some((min, max)) = min.zip(max).filter(|(min, max)| min > max) {
            self.refuse(&at.at("min"), &format!("is {}, above the `max` of {}", exact(min), exact(max)));
        }
        let metric = self.metric(&at.at("metric"), metrics)?;
        for bound in
            ["min", "max"].map(|end| at.at(end)).iter().filter(|bound| bound.number().is_some_and(|bound| bound < 0.0))
        {
            if !metric.can_be_negative() {
                self.refuse(
                    bound,
                    &format!("must be 0 or more, since `{}` is never negative", game.metric_name(metric)),
                );
            }
        }
        Some(Check { name: name.into(), metric, policies, relative_to, min, max })
    }

    fn metric(&mut self, at: &At, metrics: &MetricNames) -> Option<Metric> {
        let name = normal(at.text()?);
        let found = metrics.find(&name);
        if found.is_none() && !self.scope.has_gaps {
            self.problems.add_with(|| unknown_metric(metrics, &name, &at.origin, &format!(" in `{}`", at.key)));
        }
        found
    }
}
