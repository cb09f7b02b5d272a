//! The story of the player behind a point on a curve.

use serde_json::{Value, json};

use super::player::Shown;
use super::shared::refusal;
use crate::api::{Error, Progress};
use crate::model::{Fact, Metric, MetricNames, Outcome};
use crate::report::live::{Follow, studies};
use crate::report::text::trace as words;
use crate::study::trace::{Focus, Sieve};
use crate::words::whole;

/// Of the part that goes step by step.
const MOST_BYTES: usize = 400_000;

pub fn tell(Shown { simulation, playthroughs }: &Shown, follow: &Follow, progress: &Progress) -> Result<Value, Error> {
    let (game, gone) = (&simulation.scenario().game, || refusal("that player is no longer on the curve"));
    let policy = game.policy_named(&follow.policy).ok_or_else(gone)?;
    let metric = MetricNames::of(game).find(&follow.metric);
    let Some(Metric::Stat(series, _)) = metric else { return Err(gone()) };
    let (tracer, fact) = (simulation.tracer(policy), follow.has_finished.then_some(Fact::Ended(Outcome::Finished)));
    let index = tracer.nearest((series, follow.value), fact, *playthroughs, progress)?.ok_or_else(gone)?;
    let everything = Focus::default();
    let (mut passages, mut is_cut, mut sieve) = (String::new(), false, Sieve::new(&everything));
    let end = tracer.follow(index, |passage, after| {
        is_cut = passages.len() > MOST_BYTES;
        let excerpt = sieve.sift(game, passage).filter(|_| !is_cut);
        passages.extend(excerpt.map(|excerpt| words::passage(game, policy, &excerpt, after)));
    })?;
    let outline = words::outline(game, &tracer.outline(index), "A trace");
    Ok(json!({
        "title": format!("Playthrough {} of {}", whole(index), follow.policy),
        "html": studies::story(outline, words::ending(&end), &passages, is_cut),
    }))
}
