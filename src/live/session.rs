//! Obeys the page's commands, one at a time, and posts what they changed.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::ask::{Asking, Offer};
use super::board::{Board, Part};
use super::command::Command;
use super::moves::Move;
use super::options::Options;
use super::player::Player;
use super::save::{self, Review};
use super::scenario_list::{Example, ScenarioList};
use super::shared::refusal;
use super::workspace::{State, Workspace};
use crate::api::Error;
use crate::scenario::{Snapshot, shown_path};

pub struct Session {
    board: Arc<Board>,
    player: Arc<Player>,
    options: Options,
    scenarios: ScenarioList,
    open: Option<Workspace>,
    asking: Option<Asking>,
    review: Option<Review>,
    /// Counts the states that were handed to the player.
    revision: u64,
}

fn nothing_open() -> Error {
    refusal("no scenario is open")
}

impl Session {
    pub fn new(
        board: Arc<Board>,
        player: Arc<Player>,
        options: Options,
        scenario: Option<&Path>,
        examples: Vec<Example>,
    ) -> Self {
        let scenarios = ScenarioList::new(examples);
        let mut session =
            Self { board, player, options, scenarios, open: None, asking: None, review: None, revision: 0 };
        match scenario {
            Some(path) => session.open(path),
            None => session.browse(),
        }
        session
    }

    pub fn files(&self) -> Option<Snapshot> {
        self.open.as_ref().map(|open| open.files.clone())
    }

    pub fn state(&self) -> Result<State, Error> {
        self.workspace()?.state(&self.options)
    }

    fn workspace(&self) -> Result<&Workspace, Error> {
        self.open.as_ref().ok_or_else(nothing_open)
    }

    /// The reply has the revision from which on the board shows what was done.
    pub fn obey(&mut self, command: Command) -> Result<Value, Error> {
        let mut reply = json!({});
        match command {
            Command::Browse => self.browse(),
            Command::Open { place } => self.open(&self.scenarios.take(place)?),
            Command::Move { key, value, gesture } => self.change(|open| open.put(Some(gesture), &[(key, value)]))??,
            Command::Reset { key } => {
                self.change(|open| {
                    open.history.change(None, |moves| moves.retain(|own, _| key.as_ref().is_some_and(|key| key != own)))
                })?;
            }
            Command::Undo => self.change(|open| open.history.undo())?,
            Command::Redo => self.change(|open| open.history.redo())?,
            Command::Pin => {
                let pinned = self.state()?.simulation()?;
                self.change(|open| open.pinned = Some(pinned))?;
            }
            Command::Unpin => self.change(|open| open.pinned = None)?,
            Command::HidePlayers => self.change(|open| open.players = Arc::default())?,
            Command::Ask { question } => {
                let state = self.state()?;
                self.asking = None;
                self.asking = Some(Asking::begin(question, state, self.player.pace(), self.board.clone())?);
            }
            Command::Stop => self.asking.iter().for_each(Asking::stop),
            Command::Apply => self.apply()?,
            Command::Dismiss => self.asking = None,
            Command::Review => {
                let review = Review::of(self.workspace()?, &self.options, self.revision)?;
                reply = self.review.insert(review).as_json();
            }
            Command::Save { review } => reply = self.save(review)?,
            Command::SaveVariant => {
                reply = json!({ "wrote": [save::variant(self.state()?.simulation()?.scenario())?] })
            }
        }
        reply["revision"] = self.revision.into();
        Ok(reply)
    }

    pub fn take_data(&mut self, sheet: Vec<u8>) -> Result<(), Error> {
        self.change(|open| open.data = Arc::new(sheet))
    }

    fn browse(&mut self) {
        self.scenarios.look_again();
        self.post_scenarios();
    }

    fn post_scenarios(&self) {
        self.board.post(Part::Scenarios, self.scenarios.as_json(self.open.as_ref().map(|open| shown_path(&open.path))));
    }

    fn open(&mut self, path: &Path) {
        (self.open, self.asking, self.review) = (Some(Workspace::new(path, &self.options)), None, None);
        self.player.clear();
        self.board.post(Part::Sliders, Value::Null);
        self.reload();
        self.post_scenarios();
    }

    /// After a mistake, the last good results stay as they are.
    pub fn reload(&mut self) {
        let Some(open) = &mut self.open else { return };
        let mut news = match open.load(&self.options) {
            Ok(sliders) => {
                self.play();
                vec![(Part::Sliders, sliders), (Part::FileMistake, Value::Null)]
            }
            Err(mistake) => vec![(Part::FileMistake, mistake.to_string().into())],
        };
        // The moves have the revision, without which the old results would pass for those of the new files.
        news.extend(self.moves());
        self.board.post_together(news);
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Workspace) -> T) -> Result<T, Error> {
        let open = self.open.as_mut().ok_or_else(nothing_open)?;
        let gist =
            |it: &Workspace| (it.history.now().clone(), it.pinned.as_ref().map(Arc::as_ptr), Arc::as_ptr(&it.players));
        let (before, outcome) = (gist(open), change(open));
        if gist(open) != before {
            open.history.keep();
            self.play();
        }
        self.board.post_together(self.moves());
        Ok(outcome)
    }

    fn play(&mut self) {
        self.revision += 1;
        if let Ok(state) = self.state() {
            self.player.play(state, self.revision);
        }
    }

    fn moves(&self) -> Option<(Part, Value)> {
        self.open.as_ref().map(|open| (Part::Moves, open.moves_as_json(self.revision)))
    }

    fn apply(&mut self) -> Result<(), Error> {
        match self.asking.as_ref().and_then(Asking::offer).ok_or_else(|| refusal("there is no answer to apply"))? {
            Offer::Numbers(values) => self.change(|open| open.put(None, &values))??,
            Offer::Fit { values, players } => {
                self.change(|open| open.put(None, &values).map(|()| open.players = players))??
            }
            Offer::Policy { key, table } => {
                self.change(|open| open.history.change(None, |moves| _ = moves.insert(key, Move::Policy(table))))?;
            }
        }
        self.asking = None;
        Ok(())
    }

    /// Where it cannot, the reply is a review that says why.
    fn save(&mut self, reviewed: u64) -> Result<Value, Error> {
        let review = self.review.take().filter(|review| review.revision == reviewed);
        let review = review.ok_or_else(|| refusal("these changes have to be reviewed again"))?;
        let wrote = match review.write(self.revision) {
            Ok(wrote) => wrote,
            Err(obstacles) => return Ok(json!({ "files": [], "obstacles": obstacles })),
        };
        self.reload();
        self.change(|open| open.restate_history(&review.moves))?;
        Ok(json!({ "wrote": wrote }))
    }
}
