//! `optimize.csv`. `after` is the policy that was found, but in the rows for other plays.

use super::Field::{self, Count, End, Value};
use super::Records;
use crate::model::{Game, Party, ResourceId};
use crate::study::optimize::{Contrast, Optimization, Subject};

pub fn optimize<'a>(game: &'a Game, found: &'a Optimization) -> Records<'a> {
    let metric = game.metric_name(found.goal.metric);
    let contrasted = |kind: &str, name: &str, contrast: Option<Contrast>| {
        let (change, n) = contrast.map(|contrast| (contrast.change, contrast.playthroughs)).unwrap_or_default();
        let numbers = [change.before, change.after, change.difference()].map(Value);
        [&[kind, name, &metric].map(Field::from)[..], &numbers, &[End(change.low), End(change.high), Count(n)]].concat()
    };
    let written = found.written.iter().map(|&(id, contrast)| {
        contrasted(if id == found.start { "start" } else { "policy" }, &game.policies[id].name, Some(contrast))
    });
    let lines = found.worths.iter().map(|worth| contrasted(worth.key, &worth.text, worth.contrast));
    let flow = |kind, resource: ResourceId, party: Party| {
        let name = if party.name(game) == party.kind() {
            party.kind().into()
        } else {
            format!("{}.{}", party.kind(), party.name(game))
        };
        (kind, name, game.resources[resource].name.as_str())
    };
    let uses = found.uses.iter().map(|it| {
        let (kind, name, measured) = match it.subject {
            Subject::Outcome(outcome) => ("outcome", outcome.name().into(), "share"),
            Subject::Target(id) => ("target", game.targets[id].name.clone(), "raids"),
            Subject::Purchase(id) => ("purchase", game.purchases[id].name.clone(), "count"),
            Subject::Source(resource, party) => flow("source", resource, party),
            Subject::Sink(resource, party) => flow("sink", resource, party),
        };
        let numbers = [it.means[0], it.means[1], it.means[1] - it.means[0]].map(|number| Value(Some(number)));
        let rest = [End(None), End(None), Count(found.written[0].1.playthroughs)];
        [&[kind, &name, measured].map(Field::from)[..], &numbers, &rest].concat()
    });
    let leads = found.leads[1..].iter().map(|lead| ("other_player", lead.nearest));
    let passed_over = [("unconfirmed", &found.unconfirmed), ("riskier", &found.riskier)].into_iter();
    let passed_over = passed_over.filter_map(|(kind, play)| Some((kind, (found.start, play.as_ref()?.contrast))));
    let other_plays = leads
        .chain(passed_over)
        .map(|(kind, (id, contrast))| contrasted(kind, &game.policies[id].name, Some(contrast)));
    let rows: Vec<_> = written.chain(lines).chain(uses).chain(other_plays).collect();
    Records::new("kind,name,measured,before,after,difference,low,high,n".split(','), rows.into_iter())
}
