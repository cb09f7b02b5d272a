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
mod options;
mod player;
mod routes;
mod save;
mod scenario_list;
mod session;
mod shared;
mod sliders;
mod story;
mod workspace;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::board::Board;
use self::guard::Guard;
pub use self::options::Options;
use self::player::Player;
use self::routes::App;
pub use self::save::write_new;
pub use self::scenario_list::Example;
use self::session::Session;
use self::shared::locked;
use crate::api::{Error, Progress};
use crate::scenario::{Diagnostic, Origin};

/// Between two looks at the files.
const PAUSE: Duration = Duration::from_millis(150);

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
