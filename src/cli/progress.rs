//! How far a long job has got. `goes_on` waits for a while, and says whether the job is still running.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::batch::Control;
use crate::words::{counted, whole};

/// Between lines in a log. The last repeats.
const PAUSES_IN_SECONDS: [u64; 4] = [10, 10, 10, 30];

pub fn draw_bar(control: &Control, goes_on: impl Fn(Duration) -> bool) {
    let planned = style("{bar:24} {human_pos} of {human_len} playthroughs, {rate} a second, {eta} left");
    let open_ended = style("{human_pos} playthroughs, {rate} a second: {wide_msg}");
    let bar = ProgressBar::no_length();
    while goes_on(Duration::from_millis(80)) {
        let ((played, all), stage) = (control.progress(), control.stage());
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

pub fn write_lines(control: &Control, goes_on: impl Fn(Duration) -> bool, mut write: impl FnMut(String)) {
    let (mut seconds, [.., last]) = (0, PAUSES_IN_SECONDS);
    let pauses = PAUSES_IN_SECONDS.into_iter().chain(std::iter::repeat(last));
    for pause in pauses.take_while(|&pause| goes_on(Duration::from_secs(pause))) {
        seconds += pause;
        let (played, planned) = control.progress();
        let so_far = match control.stage() {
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

    fn log_of_a_job(seconds: u64, control: &Control) -> Vec<String> {
        let (waited, mut lines) = (Cell::new(0), Vec::new());
        let goes_on = |pause: Duration| {
            waited.set(waited.get() + pause.as_secs());
            waited.get() < seconds
        };
        write_lines(control, goes_on, |line| lines.push(line));
        lines
    }

    #[test]
    fn a_log_hears_nothing_of_a_short_job_and_of_a_long_one_twice_a_minute() {
        let control = Control::new();
        control.plan(2_000);
        assert_eq!([9, 11, 100, 601].map(|seconds| log_of_a_job(seconds, &control).len()), [0, 1, 5, 22]);
        assert_eq!(log_of_a_job(11, &control), ["Still working after 10 s: 0 of 2,000 playthroughs."]);
        control.enter("searching".into());
        assert_eq!(log_of_a_job(61, &control)[3], "Still working after 60 s: 0 playthroughs so far, now searching.");
    }
}
