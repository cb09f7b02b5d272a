//! Plays the model with given values of the knobs, watching each playthrough as one of the real players was.

use std::ops::Range;

use rayon::prelude::*;

use super::data::{self, Cohort, Data, Ratio, Sight, Watched};
use crate::batch::{Control, Stop, map_in_order};
use crate::model::{Game, Series};
use crate::play::{Engine, Moment, Player, State, Unobserved};
use crate::sample::StreamKey;
use crate::scenario::{Diagnostic, Origin, Scenario, Variants};
use crate::study::Failure;
use crate::study::fit::Subject;
use crate::study::knob::{Knob, changes};

/// Playthroughs that are held in memory at a time.
const WAVE: u64 = 8_192;
/// The multiples of these two spread evenly over a square, however many are taken.
const STRIDES: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

pub struct Lab<'a> {
    pub scenario: &'a Scenario,
    pub data: &'a Data,
    pub knobs: &'a [Knob],
    pub control: &'a Control,
    variants: Variants<'a>,
    /// While it lives, the variants share those of its tables that they do not change.
    _engine: Engine<'a>,
    luck: StreamKey,
    budget: u64,
    /// Counted here and not read off the progress, which a fault leaves to the threads.
    played: u64,
}

/// One variant of the game, ready to be watched.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub engine: &'a Engine<'a>,
    pub data: &'a Data,
    pub control: &'a Control,
}

impl<'a> Lab<'a> {
    pub fn new(scenario: &'a Scenario, data: &'a Data, knobs: &'a [Knob], budget: u64, control: &'a Control) -> Self {
        // Data that a run of the same seed wrote must not meet its own luck again.
        let luck = StreamKey::new(scenario.game.run.seed).then(StreamKey::part_for("fit"));
        let (variants, _engine) = (Variants::of(scenario), Engine::new(&scenario.game));
        Self { scenario, data, knobs, control, variants, _engine, luck, budget, played: 0 }
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    /// The playthroughs that make this share of the budget.
    pub fn share(&self, share: f64) -> u64 {
        (share * self.budget as f64) as u64
    }

    pub fn left(&self) -> u64 {
        self.budget.saturating_sub(self.played)
    }

    pub fn fresh_luck(&mut self) -> StreamKey {
        self.luck = self.luck.then(0);
        self.luck.then(1)
    }

    pub fn game(&self, values: &[f64]) -> Result<Game, Failure> {
        let (own, game) = (&self.scenario.game, self.variants.game(&changes(self.knobs, values))?);
        let things = |game: &Game| {
            let counted = [game.events.len(), game.purchases.len(), game.resources.len(), game.targets.len()];
            (counted, [game.milestones.len(), game.measures.len(), game.loot.len(), game.encounters.len()])
        };
        if things(own) != things(&game) {
            return Err(Diagnostic::error(&Origin::Default, "these knobs change which things the game has").into());
        }
        Ok(game)
    }

    fn stage<T>(&self, values: &[f64], work: impl FnOnce(Stage) -> Result<T, Stop>) -> Result<T, Failure> {
        let game = self.game(values)?;
        let stage = Stage { engine: &Engine::new(&game), data: self.data, control: self.control };
        work(stage).map_err(|stop| Failure::of(stop, self.scenario))
    }

    /// `work` takes so many `playthroughs`.
    pub fn play<T>(
        &mut self,
        values: &[f64],
        playthroughs: u64,
        work: impl FnOnce(Stage) -> Result<T, Stop>,
    ) -> Result<T, Failure> {
        self.played += playthroughs;
        self.stage(values, work)
    }

    /// The same for many settings, of which `work` is told the place. One that makes the scenario invalid, or breaks a
    /// rule in play, gives nothing.
    pub fn play_each<T: Send>(
        &mut self,
        settings: &[Vec<f64>],
        playthroughs: u64,
        work: impl Fn(Stage, usize) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<Result<T, Failure>>, Failure> {
        self.played += playthroughs * settings.len() as u64;
        let play = |(place, values): (usize, &Vec<f64>)| self.stage(values, |stage| work(stage, place));
        let results = settings.par_iter().enumerate().map(play).collect();
        self.control.go_on().map(|()| results).map_err(|_| Failure::Cancelled)
    }
}

/// Where the playthrough of an index stands among the players, and its luck with the watch. Both run from 0 to 1.
fn spread(seed: u64, index: u64) -> [f64; 2] {
    let offsets = [seed as u32, (seed >> 32) as u32].map(|bits| f64::from(bits) / 4_294_967_296.0);
    [0, 1].map(|axis| (offsets[axis] + index as f64 * STRIDES[axis]).fract())
}

impl Stage<'_> {
    /// What `look` makes of each playthrough, given its watch and the columns that are left blank. `seat` moves
    /// one to another place among the players.
    pub fn watch<T: Send>(
        self,
        cohort: &Cohort,
        luck: StreamKey,
        indices: Range<u64>,
        seat: impl Fn(u64, f64) -> f64 + Sync,
        look: impl Fn(&State, Watched, u128) -> T + Sync,
    ) -> Result<Vec<T>, Stop> {
        let (seed, clock) = (luck.then(cohort.policy.index() as u64).stream().bits(), cohort.watch.clock);
        let has_totals = cohort.columns.iter().any(|it| !matches!(it.subject, Subject::Values(Series::Time(..))));
        let play = |player: &mut Player<Unobserved>, index| {
            let [place, luck] = spread(seed, index);
            let seat = cohort.watch.seat_at(seat(index, place), luck);
            player.deadline = Moment::at(clock, seat.time);
            let (mut end, _) = player.play(seed, index)?;
            let time = cohort.watch.stop_in(end).map_or(seat.time, |stop| stop.min(seat.time));
            if has_totals && time < seat.time.min(end.now().on(clock)) {
                player.deadline = Moment::at(clock, time);
                (end, _) = player.play(seed, index)?;
            }
            Ok(look(end, Watched { clock, time }, seat.blanks))
        };
        map_in_order(indices, self.control, || self.control.player(self.engine, cohort.policy, Unobserved), play)
    }

    /// For each playthrough, a sight for each column.
    pub fn rows(
        self,
        cohort: &Cohort,
        luck: StreamKey,
        indices: Range<u64>,
        seat: impl Fn(u64, f64) -> f64 + Sync,
    ) -> Result<Vec<Vec<Sight>>, Stop> {
        self.watch(cohort, luck, indices, seat, |end, watched, blanks| {
            let blank = Sight { value: 0.0, until: 0.0, weight: 0.0 };
            let columns = cohort.columns.iter().enumerate();
            columns
                .map(|(place, column)| if blanks >> place & 1 == 1 { blank } else { column.sight(end, watched) })
                .collect()
        })
    }

    /// Every statistic, from so many playthroughs in all.
    pub fn read(self, luck: StreamKey, playthroughs: u64) -> Result<Vec<Ratio>, Stop> {
        let mut reading = vec![Ratio::default(); self.data.statistics()];
        for cohort in &self.data.cohorts {
            let count = self.data.part_for(cohort, playthroughs);
            for from in (0..count).step_by(WAVE as usize) {
                let rows = self.rows(cohort, luck, from..count.min(from + WAVE), |_, place| place)?;
                add_to(&mut reading[cohort.statistics()], &reading_of(cohort, &rows));
            }
        }
        Ok(reading)
    }
}

pub fn reading_of(cohort: &Cohort, rows: &[Vec<Sight>]) -> Vec<Ratio> {
    let columns = cohort.columns.iter().enumerate();
    columns.flat_map(|(place, column)| data::read(&column.edges, rows.iter().map(|row| row[place]))).collect()
}

pub fn add_to(reading: &mut [Ratio], more: &[Ratio]) {
    reading.iter_mut().zip(more).for_each(|(statistic, &more)| statistic.add(more));
}
