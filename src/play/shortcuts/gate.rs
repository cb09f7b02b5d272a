//! Decides a line by comparing whole numbers, as far as its condition and its target's unlock and prices allow that.

use crate::model::*;

/// Every line that names a target has its own copy of that target's gates, so the rules decide what comes after these.
const MOST_GATES: usize = 8;

/// The gates of all of a policy's `raid` lines, one line after another.
#[derive(Default)]
pub struct Route {
    stops: Vec<Stop>,
    /// Each line's first stop.
    starts: Vec<usize>,
    /// The first line, if it has no gates.
    ungated: Option<Open>,
}

struct Stop {
    gate: Gate,
    /// The first stop of the next line that this gate does not rule out too.
    if_shut: usize,
    /// At a line's last gate.
    ends: Option<Open>,
}

/// A line whose gates are all open.
#[derive(Clone, Copy)]
pub struct Open {
    pub place: usize,
    /// Whether that is enough for it to apply.
    pub applies: bool,
    /// If it applies, and no `random_raid_chance` can overrule it.
    pub sure_target: Option<TargetId>,
}

/// Open while `plus - times * minus` is at least a number.
#[derive(Clone, Copy, PartialEq)]
struct Gate {
    plus: Slot,
    minus: Slot,
    times: f64,
    least: f64,
}

impl Route {
    /// Without gates, every line is left to the rules.
    pub fn of(game: &Game, strategy: &Strategy, has_gates: bool) -> Self {
        let open = |place, target: Option<TargetId>, applies| Open {
            place,
            applies,
            sure_target: target.filter(|_| applies && strategy.random_raid.is_none()),
        };
        let of_line = |(place, line): (usize, &Line<Move>)| {
            let target = if let Move::Raid(target) = line.does { Some(target) } else { None };
            let (gates, are_enough) =
                if has_gates { gates_of(game, target, &line.condition) } else { (Vec::new(), false) };
            (gates, open(place, target, are_enough))
        };
        let mut lines: Vec<_> = strategy.raid.iter().enumerate().map(of_line).collect();
        // A game with one target needs no line for it.
        if has_gates
            && lines.is_empty()
            && game.targets.len() == 1
            && let (gates, true) = gates_of(game, Some(0.into()), &None)
        {
            lines.push((gates, Open { place: 0, applies: true, sure_target: Some(0.into()) }));
        }
        Self::through(lines)
    }

    fn through(mut lines: Vec<(Vec<Gate>, Open)>) -> Self {
        let ungated = lines.first().filter(|(gates, _)| gates.is_empty()).map(|&(_, open)| open);
        let (mut starts, mut stops) = (vec![0], Vec::new());
        for (place, (gates, _)) in lines.iter_mut().enumerate() {
            gates.extend(gates.is_empty().then_some(Gate::OPEN));
            starts.push(starts[place] + gates.len());
        }
        for (place, (gates, open)) in lines.iter().enumerate() {
            stops.extend(gates.iter().zip(1..).map(|(&gate, number)| {
                let also_shut = lines[place + 1..].iter().take_while(|(later, _)| later.contains(&gate)).count();
                Stop { gate, if_shut: starts[place + 1 + also_shut], ends: (number == gates.len()).then_some(*open) }
            }));
        }
        Self { stops, starts, ungated }
    }

    #[inline(always)]
    pub fn first_open(&self, slots: &[f64]) -> Option<&Open> {
        if self.ungated.is_some() { self.ungated.as_ref() } else { self.open_from(0, slots) }
    }

    pub fn next_open(&self, after: usize, slots: &[f64]) -> Option<&Open> {
        self.open_from(self.starts[after + 1], slots)
    }

    #[inline(always)]
    fn open_from(&self, mut at: usize, slots: &[f64]) -> Option<&Open> {
        loop {
            let stop = self.stops.get(at)?;
            match &stop.ends {
                _ if !stop.gate.is_open(slots) => at = stop.if_shut,
                None => at += 1,
                Some(line) => return Some(line),
            }
        }
    }
}

/// A line's gates, and whether they are all that there is to it. They end at the first part that is not plain, since the
/// rule may break there, or draw.
fn gates_of(game: &Game, target: Option<TargetId>, condition: &Option<Rule<Condition>>) -> (Vec<Gate>, bool) {
    let mut parts = Vec::new();
    if let Some(id) = target {
        let Target { unlock, requires, cost, .. } = &game.targets[id];
        let unlock = unlock.map(|id| game.layout.slot(Quantity::Reached(id)));
        match (unlock, requires, cost.first().and_then(Gate::of_price)) {
            (Some(unlock), None, Some(price)) => {
                parts.push(Some(price.once_reached(unlock)));
                parts.extend(cost[1..].iter().map(Gate::of_price));
            }
            _ => {
                parts.extend(unlock.map(|slot| Some(Gate::from(slot, 1.0))));
                parts.extend(Gate::of_each(game, requires).chain(cost.iter().map(Gate::of_price)));
            }
        }
    }
    let available = parts.len();
    parts.extend(Gate::of_each(game, condition));
    let mut gates: Vec<Gate> = parts.iter().map_while(|&gate| gate).take(MOST_GATES).collect();
    // A target is mostly available, so the line's own condition goes first.
    let of_the_target = available.min(gates.len());
    gates.rotate_left(of_the_target);
    let are_enough = gates.len() == parts.len();
    (gates, are_enough)
}

impl Gate {
    const OPEN: Self = Self::from(Slot::from_raw_unchecked(0), f64::NEG_INFINITY);

    const fn from(slot: Slot, least: f64) -> Self {
        Self { plus: slot, minus: slot, times: 0.0, least }
    }

    /// For a price. It asks for more than any stock can be, and the milestone makes up the difference.
    fn once_reached(self, milestone: Slot) -> Self {
        let too_much = 2.0 * limits::QUANTITY as f64;
        Self { minus: milestone, times: -too_much, least: self.least + too_much, ..self }
    }

    #[inline(always)]
    fn is_open(&self, slots: &[f64]) -> bool {
        slots[self.plus.index()] - self.times * slots[self.minus.index()] >= self.least
    }

    fn of_price(price: &Price) -> Option<Self> {
        let amount = price.value.fixed().filter(|_| matches!(price.purse, Purse::Stock(_)))?;
        Some(Self::from(price.slot, amount))
    }

    fn of_each(game: &Game, rule: &Option<Rule<Condition>>) -> impl Iterator<Item = Option<Self>> {
        rule.iter().flat_map(|rule| rule.tree.conjuncts()).map(|part| Self::of(part, &game.layout))
    }

    /// Only whole numbers are compared here, so that no rounding can tell a gate from the rule.
    fn of(condition: &Condition, layout: &Layout) -> Option<Self> {
        match (condition, condition.within(layout).filter(|within| layout.is_whole(within.slot))) {
            (&Condition::Flag(slot), _) => Some(Self::from(slot, 1.0)),
            (_, Some(Within { slot, low, high })) if high == f64::INFINITY => Some(Self::from(slot, low)),
            (_, Some(Within { slot, low, high })) if low <= 0.0 => Some(Self { times: 2.0, ..Self::from(slot, -high) }),
            (Condition::Compare(comparison @ (Comparison::Less | Comparison::AtMost), sides), _) => match **sides {
                [Number::Slot(minus), Number::Slot(plus)] if layout.is_whole(minus) && layout.is_whole(plus) => {
                    Some(Self { plus, minus, times: 1.0, least: f64::from(*comparison == Comparison::Less) })
                }
                _ => None,
            },
            _ => None,
        }
    }
}
