//! `funnels.csv`: a row for each step of each chain, under each policy.

use super::Field::{Count, Share, Value};
use super::Records;
use crate::model::{Clock, Fact};
use crate::report::RunReport;
use crate::report::text::funnels::{climbs, lack_in_words};
use crate::study::funnel::Funnel;

pub fn table(report: RunReport) -> Records {
    let game = report.game;
    let clocks = move || game.stored_clocks();
    let of_funnel = move |funnel: &Funnel| {
        let mut rows = Vec::new();
        for (policy, climb) in climbs(report, funnel) {
            for (step, &id) in funnel.chain.steps.iter().enumerate() {
                let lacks = climb.wall_at(step).into_iter().flat_map(|wall| &wall.shortage.lacks);
                let lacks = lacks.map(|lack| lack_in_words(game, lack).replace('`', "")).collect::<Vec<_>>().join("; ");
                let is_a_wall = if climb.wall_at(step).is_some() { "yes" } else { "no" };
                let names = [policy.name, funnel.chain.name(), &game.milestones[id].name].map(Into::into);
                let shares = [policy.results.share(Fact::Reached(id)), funnel.quitting_at(policy.results, step)];
                let row = (names.into_iter().chain(shares.map(|share| Share(Some(share)))))
                    .chain(clocks().map(|clock| Value(climb.leg(step, clock))))
                    .chain([is_a_wall.into(), lacks.as_str().into(), Count(climb.sample)]);
                rows.push(row.collect::<Vec<_>>());
            }
        }
        rows
    };
    let first = ["policy", "chain", "milestone", "reached", "quit_before"].into_iter();
    let header = first.chain(clocks().map(Clock::name)).chain(["wall", "short_of", "sampled"]);
    Records::new(header, report.run.funnels.iter().flat_map(of_funnel))
}
