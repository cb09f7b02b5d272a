//! `queues.csv`: a row for each queue of each policy.

use super::Field::{Count, Share};
use super::Records;
use super::run::with_ends;
use crate::model::{Metric, Series, Stat};
use crate::report::RunReport;
use crate::study::queues::SlotUse;

pub fn table(report: RunReport) -> Records {
    let rows = report.queue_uses().flat_map(move |(policy, used)| {
        used.shares.iter_enumerated().map(move |(queue, shares)| {
            let idle = Metric::Stat(Series::Idle(queue), Stat::Mean);
            [
                vec![policy.name.into(), report.game.queues[queue].name.as_str().into()],
                with_ends(idle, policy.results.estimate(idle)),
                SlotUse::ALL.map(|it| Share(Some(shares.of(it)))).into(),
                vec![shares.largest().map_or("", SlotUse::name).into(), Count(used.sample)],
            ]
            .concat()
        })
    });
    let first = ["policy", "queue", "idle", "idle_low", "idle_high"].into_iter();
    Records::new(first.chain(SlotUse::ALL.map(SlotUse::name)).chain(["largest", "sampled"]), rows)
}
