//! Queues and jobs that can never do anything.

use rustc_hash::FxHashSet;

use super::Inspector;
use super::amounts::{bounds_of, ends_of, length_of};
use crate::model::description::{Description, Does, Thing};
use crate::model::*;
use crate::scenario::{Diagnostic, Warning};
use crate::words::{counted, readable};

const MINUTES_IN_A_DAY: f64 = 24.0 * 60.0;

impl Inspector<'_> {
    pub(super) fn useless_queues(&self) -> Vec<Diagnostic> {
        let warn = |(id, Queue { name, slots }): (QueueId, &Queue)| {
            if self.descriptions[Thing::Queue(id)].runs().next().is_none() {
                let message = format!("no purchase uses the queue `{name}`");
                let help = format!("write queue = \"{name}\" beside a purchase's `takes`");
                return Some(self.warn(Warning::UnusedQueue, &format!("queues.{name}"), message).help(help));
            }
            (slots.bounds(&|slot| self.reach.bounds(slot)).1 < 1.0).then(|| {
                let message = format!("the queue `{name}` never has a slot, so nothing in it can be bought");
                self.warn(Warning::NoSlots, &format!("queues.{name}.slots"), message)
            })
        };
        self.game.queues.iter_enumerated().filter_map(warn).collect()
    }

    pub(super) fn endless_jobs(&self) -> Vec<Diagnostic> {
        let (game, Some(days)) = (self.game, self.days_that_all_play_ends_within()) else { return Vec::new() };
        let acts = || self.descriptions.iter().flat_map(Description::acts);
        let is_a_hurry = |line: &&Line<Effect>| matches!(line.does, Effect::Hurry(..));
        let hurries = acts().filter_map(|act| {
            if let Does::Run(thing) = act.does { act.line.filter(is_a_hurry).map(|_| thing) } else { None }
        });
        let hurried: FxHashSet<Thing> = self.descriptions.set_off_by(hurries).map(|it| it.thing).collect();
        let purchases = game.purchases.iter_enumerated().filter(|&(id, _)| !hurried.contains(&Thing::Purchase(id)));
        let takes =
            purchases.filter_map(|(_, it)| Some((format!("purchases.{}.takes", it.name), &it.timer.as_ref()?.takes)));
        let lines = acts().filter_map(|act| act.line);
        let delays = lines.filter_map(|line| {
            if let Effect::DoLater(_, delay) = &line.does { Some((line.key.clone(), delay)) } else { None }
        });
        let warn = |(key, minutes): (String, &Value)| {
            let least = Some(bounds_of(game, minutes).0).filter(|&least| least > days as f64 * MINUTES_IN_A_DAY)?;
            let message = format!(
                "the job of `{key}` never ends: it takes {} days or more, and the game has {}",
                readable(least / MINUTES_IN_A_DAY),
                counted(days, "day")
            );
            Some(
                self.warn(Warning::JobTooLong, &key, message)
                    .help("its length is in minutes. Shorten it, or raise `calendar.max_days`"),
            )
        };
        takes.chain(delays).filter_map(warn).collect()
    }

    /// `None` without a calendar, or if sessions may run on past the last midnight.
    fn days_that_all_play_ends_within(&self) -> Option<u64> {
        let game = self.game;
        let longest_raid = game.targets.iter().map(|target| length_of(game, target).1 / 60.0).fold(0.0, f64::max);
        let fits = |habits: &Habits| {
            ends_of(game, &habits.sessions_per_day).1 * (ends_of(game, &habits.session_minutes).1 + longest_raid)
                <= MINUTES_IN_A_DAY
        };
        let mut habits = game.policies.iter().filter_map(|policy| policy.strategy()?.habits.as_ref());
        game.calendar.as_ref().filter(|_| habits.all(fits)).map(|calendar| calendar.max_days)
    }
}
