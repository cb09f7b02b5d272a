//! How busy each queue is over time and why it stands idle, from a bounded sample of playthroughs.

use index_vec::{IndexVec, index_vec};

use crate::batch::{Control, Stop, map_in_order};
use crate::metrics::Results;
use crate::model::*;
use crate::play::{Engine, Happening, Observer, Player, State};
use crate::stats::Percent;

const SAMPLE: u64 = 400;
const MOST_PERIODS: u64 = 48;
const NEARLY: f64 = 0.8;
/// A phase lasts for at least one period in so many.
const SHORTEST_PHASE: usize = 12;
const DAY: Seconds = 24 * 60 * 60;
/// Only the first queues by name are followed over time.
pub const MOST_FOLLOWED: usize = 6;

/// What a slot's time goes to. One that was left free by the player's latest spending keeps the reason of that moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotUse {
    Busy,
    /// It has come free since the player last spent.
    Away,
    /// That includes saving for something else.
    CouldNotPay,
    NothingOnOffer,
    /// The policy passed over what it could afford, or never buys what was on offer.
    NotBought,
}

impl SlotUse {
    pub const ALL: [Self; 5] = [Self::Busy, Self::Away, Self::CouldNotPay, Self::NothingOnOffer, Self::NotBought];

    pub fn name(self) -> &'static str {
        match self {
            Self::Busy => "busy",
            Self::Away => "away",
            Self::CouldNotPay => "could_not_pay",
            Self::NothingOnOffer => "nothing_on_offer",
            Self::NotBought => "not_bought",
        }
    }
}

/// Slot time, or shares of it, by [`SlotUse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Split([f64; SlotUse::ALL.len()]);

impl Split {
    pub fn of(self, slot_use: SlotUse) -> f64 {
        self.0[slot_use as usize]
    }

    /// What most of the time went to, if there was any.
    pub fn largest(self) -> Option<SlotUse> {
        let used = SlotUse::ALL.into_iter().rev().filter(|&it| self.of(it) > 0.0);
        used.max_by(|&a, &b| self.of(a).total_cmp(&self.of(b)))
    }

    /// What took nearly as much of the time, if anything did.
    pub fn close_second(self) -> Option<SlotUse> {
        let (first, mut rest) = (self.largest()?, self);
        rest.0[first as usize] = 0.0;
        rest.largest().filter(|&second| self.of(second) >= NEARLY * self.of(first))
    }

    fn sum(self) -> f64 {
        self.0.iter().sum()
    }

    fn times(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] + other.0[place]))
    }

    fn shares(self) -> Option<Self> {
        (self.sum() > 0.0).then(|| Self(self.0.map(|part| part / self.sum())))
    }

    /// These shares, with the reasons scaled so that they add up to `idle`.
    fn with_idle_share(self, idle: f64) -> Self {
        let sampled: f64 = self.0[1..].iter().sum();
        let mut scaled = if sampled > 0.0 { self.times(idle / sampled) } else { self };
        // The sum is below 1 where some players never had a slot.
        scaled.0[SlotUse::Busy as usize] = (self.sum() - idle).max(0.0);
        scaled
    }
}

/// Of one policy.
#[derive(Debug)]
pub struct QueueUse {
    pub sample: u64,
    /// An average player's shares. The reasons add up to the whole run's `queue.NAME.idle.mean`.
    pub shares: IndexVec<QueueId, Split>,
    /// The length of each period, on the real clock.
    pub period: Seconds,
    /// For each followed queue and each period: the shares among those still playing, if they had any slot.
    pub over_time: IndexVec<QueueId, Vec<Option<Split>>>,
}

impl QueueUse {
    /// What most of the time goes to, one phase after another, each with the moment at which it begins.
    pub fn phases(&self, queue: QueueId) -> Vec<(Seconds, SlotUse)> {
        let periods = self.over_time[queue].iter().zip(0..);
        let largest: Vec<_> =
            periods.filter_map(|(split, place)| Some((place * self.period, (*split)?.largest()?))).collect();
        let runs = largest.chunk_by(|a, b| a.1 == b.1).filter(|run| run.len() * SHORTEST_PHASE >= largest.len());
        let mut phases: Vec<_> = runs.map(|run| run[0]).collect();
        phases.dedup_by_key(|&mut (_, slot_use)| slot_use);
        phases
    }
}

/// Follows the players until three quarters of them have ended, so that the last few do not speak for all.
pub fn queue_use(engine: &Engine, results: &Results, control: &Control) -> Result<QueueUse, Stop> {
    let (game, sample) = (engine.game, SAMPLE.min(results.playthroughs()));
    let hours = results.endings().lengths(Clock::RealHours).percentile(Percent::whole(75)).unwrap_or(0.0);
    let end = (hours * 3_600.0).round() as Seconds;
    // Parts of days would beat against the sessions, and draw waves that are not there.
    let grain = if game.calendar.is_some() && end >= 3 * DAY { DAY } else { 60 };
    let period = end.div_ceil(MOST_PERIODS * grain).max(1) * grain;
    let periods = end.div_ceil(period) as usize;

    let mut purchases: IndexVec<QueueId, Vec<PurchaseId>> = index_vec![Vec::new(); game.queues.len()];
    for (id, purchase) in game.purchases.iter_enumerated() {
        if let Some(queue) = purchase.timer.as_ref().and_then(|timer| timer.queue) {
            purchases[queue].push(id);
        }
    }
    let no_time = SlotTime {
        in_all: index_vec![Split::default(); game.queues.len()],
        by_period: index_vec![vec![Split::default(); periods]; game.queues.len().min(MOST_FOLLOWED)],
    };
    let watching = || Watcher {
        purchases: &purchases,
        period,
        is_wanted: index_vec![false; game.purchases.len()],
        is_saving: false,
        left_free: index_vec![(0.0, SlotUse::Away); game.queues.len()],
        time: no_time.clone(),
    };
    let new_player = || Player::new(engine, results.tally().policy, watching());
    let players = map_in_order(0..sample, control, new_player, |player, index| {
        player.observer = watching();
        Ok(player.play(game.run.seed, index)?.1.time.clone())
    })?;

    let shares = |queue: QueueId| {
        let sum = players.iter().filter_map(|it| it.in_all[queue].shares()).fold(Split::default(), Split::plus);
        let idle = results.value(Metric::Stat(Series::Idle(queue), Stat::Mean)).unwrap_or(0.0);
        sum.times(1.0 / sample as f64).with_idle_share(idle)
    };
    let pooled = |queue: QueueId, period: usize| {
        players.iter().map(|it| it.by_period[queue][period]).fold(Split::default(), Split::plus).shares()
    };
    let over_time = no_time.by_period.indices().map(|queue| (0..periods).map(|it| pooled(queue, it)).collect());
    Ok(QueueUse { sample, shares: game.queues.indices().map(shares).collect(), period, over_time: over_time.collect() })
}

/// Of one playthrough, in seconds.
#[derive(Clone)]
struct SlotTime {
    in_all: IndexVec<QueueId, Split>,
    by_period: IndexVec<QueueId, Vec<Split>>,
}

struct Watcher<'a> {
    purchases: &'a IndexVec<QueueId, Vec<PurchaseId>>,
    period: Seconds,
    /// Whether a `spend` line names it.
    is_wanted: IndexVec<PurchaseId, bool>,
    is_saving: bool,
    /// The slots that the latest spending left free, and why.
    left_free: IndexVec<QueueId, (f64, SlotUse)>,
    time: SlotTime,
}

impl<'g> Observer<'g> for Watcher<'_> {
    const ONLY_COUNTS: bool = true;

    #[inline(always)]
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        match happening {
            Happening::Started => self.note_what_is_wanted(state),
            Happening::Saving(_) => self.is_saving = true,
            Happening::DoneSpending => self.note_free_slots(state),
            Happening::SlotsRead { queue, slots, seconds } => self.add_stretch(queue, slots, seconds, state),
            _ => {}
        }
    }
}

impl Watcher<'_> {
    fn note_what_is_wanted(&mut self, state: &State) {
        let lines = state.game.policies[state.played_as].strategy().into_iter().flat_map(|strategy| &strategy.spend);
        lines.flat_map(|line| line.does.purchases()).for_each(|&id| self.is_wanted[id] = true);
    }

    fn note_free_slots(&mut self, state: &State) {
        for queue in self.purchases.indices() {
            let free = state.free_slots(queue).unwrap_or(0.0);
            self.left_free[queue] = (free, if free > 0.0 { self.why_free(queue, state) } else { SlotUse::Away });
        }
        self.is_saving = false;
    }

    fn why_free(&self, queue: QueueId, state: &State) -> SlotUse {
        let can_pay = |price: &Price| {
            state.value(&price.value).is_ok_and(|amount| at_least(state[price.slot] - price.floor, amount))
        };
        let mut reason = SlotUse::NothingOnOffer;
        for &id in self.purchases[queue].iter().filter(|&&id| state.is_on_offer(id).unwrap_or(false)) {
            if self.is_wanted[id] {
                if !self.is_saving && state.game.purchases[id].cost.iter().all(can_pay) {
                    return SlotUse::NotBought;
                }
                reason = SlotUse::CouldNotPay;
            } else if reason == SlotUse::NothingOnOffer {
                reason = SlotUse::NotBought;
            }
        }
        reason
    }

    fn add_stretch(&mut self, queue: QueueId, slots: f64, seconds: Seconds, state: &State) {
        let busy = state[Quantity::Busy(JobsOf::Queue(queue))].min(slots);
        let (left_free, reason) = self.left_free[queue];
        let left_free = left_free.min(slots - busy);
        let mut now = Split::default();
        now.0[SlotUse::Busy as usize] = busy;
        now.0[SlotUse::Away as usize] = slots - busy - left_free;
        now.0[reason as usize] += left_free;
        self.time.in_all[queue] = self.time.in_all[queue].plus(now.times(seconds as f64));

        let Some(periods) = self.time.by_period.get_mut(queue) else { return };
        let (from, to) = (state.real_clock, state.real_clock + seconds);
        for place in from / self.period..to.div_ceil(self.period).min(periods.len() as u64) {
            let overlap = to.min((place + 1) * self.period) - from.max(place * self.period);
            periods[place as usize] = periods[place as usize].plus(now.times(overlap as f64));
        }
    }
}
