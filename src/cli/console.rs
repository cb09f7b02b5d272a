//! Standard output, standard error and the progress bar.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::error::{Error, Exit};
use super::interrupt::CONTROL;
use crate::scenario::Diagnostic;
use crate::words::{counted, whole};

const MOST_WARNINGS: usize = 50;

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

/// A reader that stops early, such as `head`, is no error.
fn unless_closed(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::cannot_write(Path::new("to standard output"), error))
        }
        _ => Ok(()),
    }
}

impl Console {
    /// Prints text for people, in colour only where that is wanted.
    pub fn say(self, text: &str) -> Result<(), Error> {
        let mut out = anstream::stdout().lock();
        if self.quiet { Ok(()) } else { unless_closed(out.write_all(text.as_bytes()).and_then(|()| out.flush())) }
    }

    /// Prints the very thing that a command was asked for, which `--quiet` does not silence.
    pub fn data(self, bytes: &[u8]) -> Result<Exit, Error> {
        let mut out = io::stdout().lock();
        unless_closed(out.write_all(bytes).and_then(|()| out.flush())).map(|()| Exit::Done)
    }

    /// Prints to standard error. If that fails, there is nowhere left to say so.
    pub fn complain(self, text: &str) {
        _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }

    pub fn warn(self, warnings: &[Diagnostic]) {
        warnings.iter().take(MOST_WARNINGS).for_each(|warning| self.complain(&(warning.render() + "\n\u{1b}[0m")));
        if warnings.len() > MOST_WARNINGS {
            self.complain(&format!("And {}.", counted(warnings.len() - MOST_WARNINGS, "more warning")));
        }
    }

    /// Does `work`, and on a terminal shows how far it has got.
    pub fn with_progress<T>(self, work: impl FnOnce() -> T) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work();
        }
        let (done, is_done) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let bar = ProgressBar::no_length().with_style(bar_style());
                while is_done.recv_timeout(Duration::from_millis(80)) == Err(RecvTimeoutError::Timeout) {
                    let (played, planned) = CONTROL.progress();
                    bar.set_length(planned);
                    bar.set_position(played);
                }
                bar.finish_and_clear();
            });
            let result = work();
            drop(done);
            result
        })
    }
}

fn bar_style() -> ProgressStyle {
    let style =
        ProgressStyle::with_template("{bar:24} {human_pos} of {human_len} playthroughs, {rate} a second, {eta} left");
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| _ = out.write_str(&whole(state.per_sec() as u64));
    style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate)
}
