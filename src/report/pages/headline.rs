//! The top of a run's page: what is wrong, and the headline beside its picture.

use super::{funnels, measures, progress};
use crate::report::RunReport;
use crate::report::chart::Chart;
use crate::report::document::{Block, Document, PageBlock};
use crate::report::text::funnels::steps_to_show;
use crate::report::text::{attention, checks, headline};
use crate::report::topics::{self, Item};

const MOST_STEPS: usize = 20;

pub fn section(report: RunReport) -> Document {
    let table = Block::from(PageBlock::Stacked(headline::section(report)));
    let picture = charts(report).next().map(Block::from);
    let both = PageBlock::Abreast { blocks: [table].into_iter().chain(picture).collect(), small: false };
    let verdicts = checks::in_a_line(report.game, &report.run.judgements);
    verdicts.into_iter().chain(attention::section(report)).chain([both.into()]).collect()
}

/// In the headline's order.
pub fn charts(report: RunReport) -> impl Iterator<Item = Chart> {
    topics::headline(report).into_iter().flat_map(move |item| match item {
        Item::Question(question) => {
            Vec::from_iter(progress::main_curve(report, &question).map(|chart| chart.captioned(&question.title)))
        }
        Item::Funnel(funnel) => {
            let steps = steps_to_show(funnel, MOST_STEPS);
            vec![funnels::legs(report, funnel, &steps), funnels::who_gets_there(report, funnel, &steps)]
        }
        Item::Measures(group) => Vec::from_iter(measures::as_bars(report, &group)),
        Item::Queue(_) | Item::Milestones(_) | Item::Metric(_) => Vec::new(),
    })
}
