//! Tries many sides in one replay, where a game has too many of them for a replay each.

use rustc_hash::{FxHashMap, FxHashSet};

use super::explore::{Context, Explorer, FURTHEST_DRAW, Finding};
use super::replay::{Luck, Replay};
use super::yardstick::Alarm;
use crate::batch::Stop;
use crate::model::*;

const LARGEST_GROUP: usize = 128;
/// Of the groups that stand out, so many are split to find the cause. Any more count as a whole.
const MOST_SPLITS: usize = 64;

/// Sides that were all open in one playthrough, each with the visit at which it is pushed.
type Group = Vec<(Side, u64)>;

/// No two sides of a fork share a visit.
fn groups_in(base: &Replay, sides: &[Side]) -> Vec<Group> {
    let (mut groups, mut of_forks) = (Vec::<Group>::new(), FxHashMap::<ForkId, u64>::default());
    for &side in sides {
        let has_no_visit_left = of_forks.get(&side.fork) >= Some(&base.visits(side.fork));
        if has_no_visit_left || groups.last().is_none_or(|group| group.len() == LARGEST_GROUP) {
            groups.push(Vec::new());
            of_forks.clear();
        }
        let visit = of_forks.entry(side.fork).or_default();
        groups.last_mut().into_iter().for_each(|group| group.push((side, *visit)));
        *visit += 1;
    }
    groups
}

impl Explorer<'_> {
    /// A group whose results do not stand out holds no side that matters by itself.
    pub(super) fn in_groups(
        &mut self,
        mut sides: Vec<Side>,
        context: Context,
        known: &FxHashSet<Side>,
    ) -> Result<Vec<Finding>, Stop> {
        let (mut findings, mut splits) = (Vec::new(), 0);
        for base in context.replays {
            let open: Vec<Side> = sides.extract_if(.., |side| base.seen(*side).chances > 0.0).collect();
            // Forcing a condition tells only what might be, so it is kept apart from real luck.
            let (drawn, forced): (Vec<Side>, Vec<Side>) =
                open.into_iter().partition(|&side| self.fork(side).is_drawn());
            let mut groups = [groups_in(base, &drawn), groups_in(base, &forced)].concat();
            while let Some(mut group) = groups.pop() {
                let finding = self.group_finding(base, &group)?;
                let stands_out = finding.as_ref().is_none_or(|it| self.yardstick.alarm(&it.far_values) != Alarm::None);
                if stands_out && group.len() == 1 {
                    findings.extend(self.follow_untried(group[0].0, context, known, &mut FxHashSet::default())?);
                } else if stands_out && splits < MOST_SPLITS {
                    splits += 1;
                    groups.extend([group.split_off(group.len() / 2), group]);
                } else {
                    findings.extend(finding.filter(|_| stands_out || self.fork(group[0].0).is_drawn()));
                }
            }
        }
        Ok(findings)
    }

    /// `None` if the replay breaks a rule.
    fn group_finding(&mut self, base: &Replay, group: &[(Side, u64)]) -> Result<Option<Finding>, Stop> {
        let push = |&(side, from): &(Side, u64)| Push {
            side,
            from,
            how: How::Once(if self.fork(side).has_ends() { FURTHEST_DRAW } else { 0.0 }),
        };
        let luck = Luck { index: base.luck.index, pushes: group.iter().map(push).collect() };
        let Some(replay) = self.replayer.play(luck, None)? else { return Ok(None) };
        let chance = group.iter().map(|&(side, _)| base.seen(side).chances).sum();
        let finding = self.finding(group[0].0, false, &[replay], chance);
        Ok(Some(Finding { cause: format!("{}, or one of its like", finding.cause).into(), ..finding }))
    }
}
