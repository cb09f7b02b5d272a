//! Standard output and standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};

use super::error::{Error, Exit};
use super::progress;
use crate::api::Progress;
use crate::scenario::Diagnostic;
use crate::words::counted;

const MOST_WARNINGS: usize = 50;

#[derive(Clone)]
pub struct Console {
    pub quiet: bool,
    /// Of the command's work. It is shown here, and Ctrl-C cancels it.
    pub progress: Arc<Progress>,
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
    pub fn say(&self, text: &str) -> Result<(), Error> {
        let mut out = anstream::stdout().lock();
        if self.quiet { Ok(()) } else { unless_closed(out.write_all(text.as_bytes()).and_then(|()| out.flush())) }
    }

    /// Prints the very thing that a command was asked for, which `--quiet` does not silence.
    pub fn data(&self, bytes: &[u8]) -> Result<Exit, Error> {
        let mut out = io::stdout().lock();
        unless_closed(out.write_all(bytes).and_then(|()| out.flush())).map(|()| Exit::Done)
    }

    /// Prints to standard error. If that fails, there is nowhere left to say so.
    pub fn complain(&self, text: &str) {
        _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }

    pub fn warn(&self, warnings: &[Diagnostic]) {
        warnings.iter().take(MOST_WARNINGS).for_each(|warning| self.complain(&(warning.render() + "\n\u{1b}[0m")));
        if warnings.len() > MOST_WARNINGS {
            self.complain(&format!("And {}.", counted(warnings.len() - MOST_WARNINGS, "more warning")));
        }
    }

    /// Does `work`, and shows how far it has got: as a bar on a terminal, and elsewhere as a line now and then.
    pub fn with_progress<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        if self.quiet {
            return work(&self.progress);
        }
        let (done, is_done) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let goes_on = |pause| is_done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
                if io::stderr().is_terminal() {
                    progress::draw_bar(&self.progress, goes_on);
                } else {
                    progress::write_lines(&self.progress, goes_on, |line| self.complain(&line));
                }
            });
            let result = work(&self.progress);
            drop(done);
            result
        })
    }
}
