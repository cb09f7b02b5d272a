//! `sim live`: a page on this computer with a slider for every number, whose answers follow the hand.
//!
//! The page sends a `command` through the `guard` to the `session`, which holds the scenario's files and the `moves` on top
//! of them. The `player` plays each state, an `ask` studies one, and all put what there is to show on the `board`, which
//! every tab follows.

mod ask;
mod board;
mod command;
mod downloads;
mod guard;
mod moves;
mod player;
mod routes;
mod save;
mod session;
mod shelf;
mod sliders;
mod story;
mod workspace;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use self::board::Board;
use self::guard::Guard;
use self::player::Player;
pub use self::save::write_new;
use self::session::Session;
pub use self::shelf::Example;
use crate::api::{Error, Progress, Simulation, Source};
use crate::scenario::{Diagnostic, Origin, Problems, SheetPath, Snapshot};

/// Between two looks at the files.
const PAUSE: Duration = Duration::from_millis(150);

/// What the command line says of every scenario that is opened.
#[derive(Default)]
pub struct Options {
    pub sheets: Vec<SheetPath>,
    pub overrides: Vec<String>,
    pub playthroughs: Option<String>,
    pub seed: Option<String>,
    pub policies: Vec<String>,
    /// Where unsaved moves are kept, if not beside the scenario.
    pub folder: Option<PathBuf>,
}

impl Options {
    fn load(&self, path: &Path, snapshot: &Snapshot) -> Result<Simulation, Problems> {
        Simulation::of(&Source {
            snapshot: Some(snapshot),
            sheets: self.sheets.clone(),
            overrides: self.overrides.iter().map(String::as_str).collect(),
            playthroughs: self.playthroughs.as_deref(),
            seed: self.seed.as_deref(),
            ..Source::file(path)
        })
    }

    /// A mistake in a file can be mended while the page is open. One on the command line cannot.
    pub fn check(&self, path: &Path) -> Result<(), Problems> {
        match self.load(path, &Snapshot::default()) {
            Ok(simulation) => simulation.choose_policies(&self.policies).map(drop),
            Err(problems) if problems.errors().iter().any(|error| error.origin.is_in_a_file()) => Ok(()),
            Err(problems) => Err(problems),
        }
    }
}

/// What every thread shares.
struct App {
    board: Arc<Board>,
    player: Arc<Player>,
    session: Mutex<Session>,
}

pub struct Server {
    app: Arc<App>,
    pub address: String,
}

impl Server {
    /// Port 0 takes any that is free. It serves until the process ends.
    pub fn start(port: u16, scenario: Option<&Path>, options: Options, examples: Vec<Example>) -> Result<Self, Error> {
        let cannot_serve = |cause: io::Error| {
            let error = Diagnostic::error(&Origin::Default, format!("cannot serve the page on port {port}: {cause}"));
            error.help("name another with --port, or leave that out to take any that is free")
        };
        Ok(Self::listen(port, scenario, options, examples).map_err(cannot_serve)?)
    }

    fn listen(port: u16, scenario: Option<&Path>, options: Options, examples: Vec<Example>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        let (address, board) = (guard.address(), Arc::<Board>::default());
        let player = Player::start(board.clone())?;
        let session = Session::new(board.clone(), player.clone(), options, scenario, examples);
        let app = Arc::new(App { board, player, session: Mutex::new(session) });

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let serving = routes::serve(listener, guard, app.clone());
        std::thread::Builder::new().spawn(move || runtime.block_on(serving))?;
        Ok(Self { app, address })
    }

    /// Follows the files until `progress` is cancelled, and then lets a save that is under way finish.
    pub fn watch_until(&self, progress: &Progress) {
        let mut next_look = Instant::now();
        while progress.go_on().is_ok() {
            self.app.player.drop_what_is_overtaken();
            let began = Instant::now();
            if began >= next_look {
                let files = locked(&self.app.session).files();
                let has_changed = files.is_some_and(|files| files.changed_file().is_some());
                // Large files are looked at more seldom.
                next_look = began + PAUSE.max(10 * began.elapsed());
                if has_changed {
                    locked(&self.app.session).reload();
                }
            }
            std::thread::sleep(PAUSE / 3);
        }
        std::mem::forget(locked(&self.app.session));
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does long work on threads of its own, so that the next move need not wait behind it.
fn aside<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    pool.map_err(|cause| refusal(format!("cannot start the threads: {cause}")))?.install(work)
}

fn refusal(message: impl Into<String>) -> Error {
    Diagnostic::error(&Origin::Default, message).into()
}
