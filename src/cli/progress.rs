//! How far a long job has got. `goes_on` waits for a while, and says whether the job is still running.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::api::Progress;
use crate::words::{counted, whole};

/// Between lines in a log. The last repeats.
const PAUSES_IN_SECONDS: [u64; 4] = [10, 10, 10, 30];

pub fn draw_bar(progress: &Progress, goes_on: impl Fn(Duration) -> bool) {
    let planned = style("{bar:24} {human_pos} of {human_len} playthroughs, {rate} a second, {eta} left");
    let open_ended = style("{human_pos} playthroughs, {rate} a second: {wide_msg}");
    let bar = ProgressBar::no_length();
    while goes_on(Duration::from_millis(80)) {
        let ((played, all), stage) = (progress.played_and_planned(), progress.stage());
        bar.set_style(if stage.is_some() { open_ended.clone() } else { planned.clone() });
        bar.set_length(all);
        bar.set_position(played);
        bar.set_message(stage.unwrap_or_default());
    }
    bar.finish_and_clear();
}

fn style(template: &str) -> ProgressStyle {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| _ = out.write_str(&whole(state.per_sec() as u64));
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate)
}

pub fn write_lines(progress: &Progress, goes_on: impl Fn(Duration) -> bool, mut write: impl FnMut(String)) {
    let (mut seconds, [.., last]) = (0, PAUSES_IN_SECONDS);
    let pauses = PAUSES_IN_SECONDS.into_iter().chain(std::iter::repeat(last));
    for pause in pauses.take_while(|&pause| goes_on(Duration::from_secs(pause))) {
        seconds += pause;
        let (played, planned) = progress.played_and_planned();
        let so_far = match progress.stage() {
            Some(stage) => format!("{} so far, now {stage}", counted(played, "playthrough")),
            None => format!("{} of {}", whole(played), counted(planned, "playthrough")),
        };
        write(format!("Still working after {} s: {so_far}.", whole(seconds)));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn log_of_a_job(seconds: u64, progress: &Progress) -> Vec<String> {
        let (waited, mut lines) = (Cell::new(0), Vec::new());
        let goes_on = |pause: Duration| {
            waited.set(waited.get() + pause.as_secs());
            waited.get() < seconds
        };
        write_lines(progress, goes_on, |line| lines.push(line));
        lines
    }

    #[test]
    fn a_log_hears_nothing_of_a_short_job_and_of_a_long_one_twice_a_minute() {
        let progress = Progress::default();
        progress.plan(2_000);
        assert_eq!([9, 11, 100, 601].map(|seconds| log_of_a_job(seconds, &progress).len()), [0, 1, 5, 22]);
        assert_eq!(log_of_a_job(11, &progress), ["Still working after 10 s: 0 of 2,000 playthroughs."]);
        progress.enter("searching".into());
        assert_eq!(log_of_a_job(61, &progress)[3], "Still working after 60 s: 0 playthroughs so far, now searching.");
    }
}
