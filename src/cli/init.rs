//! `sim init`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::console::Console;
use super::error::{Error, Exit};
use crate::live::write_new;
use crate::report::shell_path;

/// Each file's path under `scenarios/`, with its text. The first is the one to play.
pub type Files = &'static [(&'static str, &'static str)];

macro_rules! shipped {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../scenarios/", $name)))),*] };
}

pub const STARTERS: Files = shipped!(
    "first.toml",
    "grid_only.toml",
    "expansion.toml",
    "summed_stats.toml",
    "base/design.toml",
    "base/assumptions.toml"
);

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Example {
    /// A gacha banner with soft pity and a guarantee
    Pity,
    /// Upgrading an item that may drop a level or break
    Enhancement,
    /// Drop tables inside drop tables
    DropTables,
    /// An experience curve
    Levels,
    /// Idle income against growing prices
    Idle,
    /// A ranked ladder with win streaks
    Ladder,
    /// Energy that comes back between sessions
    Energy,
    /// A season of daily and weekly missions
    BattlePass,
    /// Targets and loot read from spreadsheets
    Tables,
    /// Filling an album, as a family of 682 stickers
    Album,
    /// A hero gacha with a team of the best five, from a sheet of heroes
    Roster,
    /// A base builder with timers, speed-ups, and players who pay or leave
    Village,
    /// The expansion loop with training, gear, heat and injuries
    NextBlocks,
    /// The grid as a live game, with sessions and players who quit
    ModGrid,
    /// The expansion loop, with a made-up playtest for `sim fit`
    Playtest,
}

impl Example {
    pub fn files(self) -> Files {
        match self {
            Self::Pity => shipped!("examples/pity.toml"),
            Self::Enhancement => shipped!("examples/enhancement.toml"),
            Self::DropTables => shipped!("examples/drop_tables.toml"),
            Self::Levels => shipped!("examples/levels.toml"),
            Self::Idle => shipped!("examples/idle.toml"),
            Self::Ladder => shipped!("examples/ladder.toml"),
            Self::Energy => shipped!("examples/energy.toml"),
            Self::BattlePass => shipped!("examples/battle_pass.toml"),
            Self::Tables => shipped!(
                "examples/tables.toml",
                "examples/data/targets.csv",
                "examples/data/upgrades.csv",
                "examples/data/vault_loot.csv"
            ),
            Self::Playtest => {
                shipped!("expansion.toml", "base/design.toml", "base/assumptions.toml", "examples/data/playtest.csv")
            }
            Self::Album => shipped!("examples/album.toml"),
            Self::Roster => shipped!("examples/roster.toml", "examples/data/heroes.csv"),
            Self::Village => shipped!("examples/village.toml", "examples/data/buildings.csv"),
            Self::NextBlocks => {
                shipped!("next_blocks.toml", "expansion.toml", "base/design.toml", "base/assumptions.toml")
            }
            Self::ModGrid => shipped!("mod_grid.toml", "base/design.toml"),
        }
    }
}

pub fn init(dir: &Path, example: Option<Example>, console: &Console) -> Result<Exit, Error> {
    let tell = |path: &Path, is_new| {
        if is_new {
            return console.say(&format!("Wrote {}\n", path.display()));
        }
        console.complain(&format!("Kept {}, which exists already", path.display()));
        Ok(())
    };
    let first = shell_path(&write_all(dir, example.map_or(STARTERS, Example::files), tell)?);
    let lead = if example.is_some() { "" } else { "The first is short, and explains itself. " };
    console.say(&format!("\n{lead}To play it:\n  sim --scenario {first}\n"))?;
    Ok(Exit::Done)
}

/// Tells of each file whether it is new, and gives the one to play.
pub fn write_all(dir: &Path, files: Files, tell: impl Fn(&Path, bool) -> Result<(), Error>) -> Result<PathBuf, Error> {
    let scenarios = dir.strip_prefix(".").unwrap_or(dir).join("scenarios");
    for (name, text) in files {
        let path = scenarios.join(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| Error::cannot_write(folder, error))?;
        }
        match write_new(&path, text) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(Error::cannot_write(&path, error)),
            written => tell(&path, written.is_ok())?,
        }
    }
    Ok(scenarios.join(files[0].0))
}
