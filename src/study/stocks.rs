//! Each resource's stock and each variable over time, from a bounded sample of playthroughs.

use crate::batch::{Control, Stop, map_in_order};
use crate::metrics::Results;
use crate::model::{Clock, Followed, Group, Quantity, VariableId};
use crate::play::{Engine, Happening, Observer, Player, State};
use crate::stats::Percent;

const SAMPLE: u64 = 400;
/// Spreads any number of players evenly over the sample's size.
const GOLDEN_STEP: u64 = 247;
const MOMENTS: u64 = 48;
/// Only the first resources that are shown are followed, and as many variables and names in `report.follow`.
/// A family's counts as one.
pub const MOST_FOLLOWED: usize = 24;
/// Of a family's variable, only the values at the end are taken, and only of so many members.
const MOST_MEMBERS: usize = 121;

/// p10, median and p90.
pub type Band = [f64; 3];

pub struct StockBands {
    pub sample: u64,
    times: Vec<f64>,
    /// For each time, of those still playing.
    bands: Vec<(Quantity, Vec<Option<Band>>)>,
    /// The same for each of `report.follow`.
    asked_for: Vec<Vec<Option<Band>>>,
    /// The same at the end of a playthrough, in the order of the variables.
    ends: Vec<(VariableId, Band)>,
}

impl StockBands {
    /// Each time, in the clock's own unit, with its band.
    pub fn of(&self, quantity: Quantity) -> Vec<(f64, Band)> {
        self.timed(self.bands.iter().find(|(followed, _)| *followed == quantity).map(|(_, bands)| bands))
    }

    /// By its place in `report.follow`.
    pub fn of_followed(&self, place: usize) -> Vec<(f64, Band)> {
        self.timed(self.asked_for.get(place))
    }

    fn timed(&self, bands: Option<&Vec<Option<Band>>>) -> Vec<(f64, Band)> {
        self.times.iter().zip(bands.into_iter().flatten()).filter_map(|(&time, &band)| Some((time, band?))).collect()
    }

    /// For a member's variable.
    pub fn at_the_end(&self, variable: VariableId) -> Option<Band> {
        self.ends.binary_search_by_key(&variable, |&(id, _)| id).ok().map(|place| self.ends[place].1)
    }
}

fn band_of(mut values: Vec<f64>) -> Option<Band> {
    values.sort_by(f64::total_cmp);
    (!values.is_empty()).then(|| [10, 50, 90].map(|percent| values[(values.len() * percent).div_ceil(100) - 1]))
}

/// Notes the values as they stand at each moment, which is as the last step 10 up to it left them.
struct Snapshots<'a> {
    followed: &'a [Quantity],
    asked_for: &'a [Followed],
    clock: Clock,
    /// The latest first.
    times: Vec<u64>,
    /// Empty until the start is over.
    current: Vec<f64>,
    /// One moment after another.
    taken: Vec<f64>,
}

impl<'g> Observer<'g> for Snapshots<'_> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        if let Happening::Settled = happening {
            // The start is on day 1 already, and what it leaves stands for day 0.
            if !self.current.is_empty() {
                self.take_until(state.now().on(self.clock));
            }
            self.current.clear();
            self.current.extend(self.followed.iter().map(|&quantity| state[quantity]));
            // A formula may have no value yet, as an average of nothing has none.
            self.current.extend(self.asked_for.iter().map(|it| it.value.work_out(state.frame()).unwrap_or(f64::NAN)));
        }
    }
}

impl Snapshots<'_> {
    fn take_until(&mut self, now: u64) {
        while self.times.pop_if(|next| *next < now).is_some() {
            self.taken.extend(&self.current);
        }
    }
}

/// Follows the players until three quarters of them have ended, so that the last few do not speak for all.
pub fn stock_bands(engine: &Engine, results: &Results, clock: Clock, control: &Control) -> Result<StockBands, Stop> {
    let (game, sample) = (engine.game, SAMPLE.min(results.playthroughs()));
    let (stocks, variables) = (game.shown(game.resources.indices()), game.shown(game.variables.indices()));
    let of_families = variables.iter().take(MOST_FOLLOWED).filter(|group| group.lone().is_none());
    let mut of_members: Vec<VariableId> =
        of_families.flat_map(|group| group.ids.iter().take(MOST_MEMBERS)).copied().collect();
    of_members.sort_unstable();
    let asked_for = &game.report.follow[..game.report.follow.len().min(MOST_FOLLOWED)];
    let stocks = stocks.iter().take(MOST_FOLLOWED).filter_map(Group::lone).map(Quantity::Stock);
    let variables = variables.iter().take(MOST_FOLLOWED).filter_map(Group::lone).map(Quantity::Variable);
    let followed: Vec<Quantity> = stocks.chain(variables).collect();
    let end = results.endings().lengths(clock).percentile(Percent::whole(75)).unwrap_or(0.0);
    let end = (end * clock.per() as f64).round() as u64;
    let mut times: Vec<u64> =
        (0..=MOMENTS).map(|moment| (end as u128 * moment as u128 / MOMENTS as u128) as u64).collect();
    times.dedup();
    let gap = (end / MOMENTS) as f64;
    let watching =
        |times| Snapshots { followed: &followed, asked_for, clock, times, current: Vec::new(), taken: Vec::new() };
    let new_player = || Player::new(engine, results.tally().policy, watching(Vec::new()));
    let width = followed.len() + asked_for.len();
    let sampled = 0..if width == 0 && of_members.is_empty() { 0 } else { sample };
    let players = map_in_order(sampled, control, new_player, |player, index| {
        // Each player is looked at a little earlier or later. Otherwise a cycle such as upkeep would beat against
        // the moments, and draw waves that are not there.
        let shift = (index * GOLDEN_STEP % SAMPLE) as f64 / SAMPLE as f64 - 0.5;
        let shifted = |&time: &u64| if time == 0 { 0 } else { (time as f64 + shift * gap).round() as u64 };
        player.observer = watching(times.iter().rev().map(shifted).collect());
        let (end, snapshots) = player.play(game.run.seed, index)?;
        snapshots.take_until(end.now().on(clock) + 1);
        let ends: Vec<f64> = of_members.iter().map(|&id| end[Quantity::Variable(id)]).collect();
        Ok((std::mem::take(&mut snapshots.taken), ends))
    })?;
    let band = |place: usize, moment: usize| {
        let values = players.iter().filter_map(|(taken, _)| taken.get(moment * width + place).copied());
        band_of(values.filter(|value| !value.is_nan()).collect())
    };
    let bands_of = |place| (0..times.len()).map(|moment| band(place, moment)).collect();
    let bands = followed.iter().enumerate().map(|(place, &quantity)| (quantity, bands_of(place))).collect();
    let asked_for = (followed.len()..width).map(bands_of).collect();
    let end_of = |(place, &id): (usize, _)| Some((id, band_of(players.iter().map(|(_, ends)| ends[place]).collect())?));
    let ends = of_members.iter().enumerate().filter_map(end_of).collect();
    Ok(StockBands {
        sample,
        times: times.iter().map(|&time| time as f64 / clock.per() as f64).collect(),
        bands,
        asked_for,
        ends,
    })
}
