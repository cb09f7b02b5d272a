//! How the answer plays, beside the starting policy: where it goes, what it buys, and where its resources come and go.

use std::collections::BTreeMap;

use crate::metrics::Results;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Outcome(Outcome),
    Target(TargetId),
    Purchase(PurchaseId),
    Source(ResourceId, Party),
    Sink(ResourceId, Party),
}

pub struct Use {
    pub subject: Subject,
    /// In an average playthrough of the starting policy, and of the answer.
    pub means: [f64; 2],
    /// The difference, as a share of all the players, all the raids, that purchase, or all of that resource.
    pub weight: f64,
}

pub fn uses(game: &Game, results: &[Results; 2]) -> Vec<Use> {
    let of = |metric| results.each_ref().map(|results| results.value(metric).unwrap_or(0.0));
    let mean = |counter| of(Metric::Stat(Series::Total(counter), Stat::Mean));
    let out_of = |subject, means: [f64; 2], all: [f64; 2]| {
        let weight = (means[1] - means[0]).abs() / all[0].max(all[1]).max(f64::MIN_POSITIVE);
        Use { subject, means, weight }
    };
    let mut uses = Vec::new();
    for &outcome in game.outcomes() {
        uses.push(out_of(Subject::Outcome(outcome), of(Metric::Share(Fact::Ended(outcome))), [1.0; 2]));
    }
    for id in game.targets.indices() {
        uses.push(out_of(Subject::Target(id), mean(Counter::RaidsOn(id)), mean(Counter::Raids)));
    }
    for id in game.purchases.indices() {
        let bought = mean(Counter::Count(EventOrPurchase::Purchase(id)));
        uses.push(out_of(Subject::Purchase(id), bought, bought.map(|count| count.max(1.0))));
    }

    let mut flows: BTreeMap<(ResourceId, bool, Party), [f64; 2]> = BTreeMap::new();
    let mut incomes = vec![[0.0; 2]; game.resources.len()];
    for (side, results) in results.iter().enumerate() {
        for flow in results.flows(game) {
            incomes[flow.resource.index()][side] += if flow.is_source { flow.mean } else { 0.0 };
            if let Some(party) = flow.party {
                flows.entry((flow.resource, !flow.is_source, party)).or_default()[side] = flow.mean;
            }
        }
    }
    uses.extend(flows.into_iter().map(|((resource, is_sink, party), means)| {
        let subject = if is_sink { Subject::Sink(resource, party) } else { Subject::Source(resource, party) };
        out_of(subject, means, incomes[resource.index()])
    }));
    uses
}
