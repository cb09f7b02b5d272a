//! Jobs and queues in a trace, each with its real time.

use crate::model::{Game, Named, QueueId, Seconds};
use crate::play::{Job, State};
use crate::report::real_time::{day_and_time, length};
use crate::words::{counted, whole};

const MOST_UNDER_WAY: usize = 6;

pub fn began(game: &Game, job: Job) -> String {
    let (name, now) = (job.what.label_in(game), day_and_time(job.began));
    match job.ends - job.began {
        0 => format!("{now}: {name}, which takes no time"),
        seconds => format!("{now}: {name}, which takes {}, until {}", length(seconds), day_and_time(job.ends)),
    }
}

/// `times` is how often a purchase has been made, this time included.
pub fn ended(game: &Game, job: Job, times: Option<u64>) -> String {
    let so_far = times.filter(|&times| times > 1).map(|times| format!(", {} times so far", whole(times)));
    format!("{}: {}{}", day_and_time(job.ends), job.what.label_in(game), so_far.unwrap_or_default())
}

pub fn hurried(game: &Game, job: Job, by: Seconds) -> String {
    format!("takes {} off {}, which now ends on {}", length(by), job.what.label_in(game), day_and_time(job.ends))
}

pub fn slots(game: &Game, queue: QueueId, slots: f64, since: Seconds) -> String {
    format!("{} has {} from {}", game.queues[queue].name, counted(slots as u64, "slot"), day_and_time(since))
}

/// A sentence, in a game with jobs.
pub fn under_way(state: &State) -> Option<String> {
    let one = |job: &Job| format!("`{}` until {}", job.what.label_in(state.game), day_and_time(job.ends));
    let mut jobs: Vec<String> = state.jobs.iter().take(MOST_UNDER_WAY).map(one).collect();
    let more = state.jobs.iter().len() - jobs.len();
    jobs.extend((more > 0).then(|| format!("and {}", counted(more, "more job"))));
    let sentence =
        if jobs.is_empty() { "No job is under way.".into() } else { format!("Under way: {}.", jobs.join("; ")) };
    state.game.can_have_jobs.then_some(sentence)
}
