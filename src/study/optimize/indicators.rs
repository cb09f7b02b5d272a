//! What a condition can look at, and the values that it takes under a plan. Thresholds are drawn from those.

use std::collections::BTreeSet;

use rand::RngExt;

use super::cycles::cycles;
use super::evaluator::{Evaluator, only_valid};
use super::links::Links;
use super::numbers::{spelled, to_digits};
use super::plan::{Plan, negated};
use crate::batch::{Stop, map_in_order};
use crate::model::*;
use crate::play::{Engine, Happening, Moment, Observer, Player, State};
use crate::sample::{Generator, any_count};
use crate::scenario::{MemberTerm, TermKind};

const PLAYTHROUGHS: u64 = 6;
/// Of one playthrough, between half this many moments and this many are kept.
const MOMENTS: usize = 64;
/// Each of these costs an assembly of the game, to tell a number from a condition.
const MOST_FORMULAS: usize = 32;
const MOST_COMPARED_PURCHASES: usize = 6;
/// The members of a larger family are watched only all together.
const MOST_WATCHED_MEMBERS: usize = 12;

#[derive(Clone)]
pub struct Indicator {
    form: Form,
    /// A formula for its value.
    reading: String,
}

#[derive(Clone)]
enum Form {
    Number,
    Flag(String),
    /// How many of the first there are for each of the second.
    Ratio(String, String),
    /// Its reading is that of another member at each moment.
    OfMember(FamilyId, MemberTerm),
}

/// How a plan plays.
#[derive(Default)]
pub struct Survey {
    /// Only the indicators that move.
    pub observations: Vec<Observation>,
    /// Those of a member at hand, whether they move or not.
    pub of_members: Vec<Observation>,
    /// See [`Terms::patience`](super::race::Terms::patience).
    pub patience: Option<u64>,
}

pub struct Observation {
    pub indicator: Indicator,
    pub slots: Vec<Slot>,
    /// At moments spread evenly over play, and each of those values once.
    seen: Vec<f64>,
    distinct: Vec<f64>,
}

impl Indicator {
    fn number(reading: impl Into<String>) -> Self {
        Self { form: Form::Number, reading: reading.into() }
    }

    fn flag(name: &str) -> Self {
        Self { form: Form::Flag(name.into()), reading: format!("if({name}, 1, 0)") }
    }

    fn ratio(each: &str, per: &str) -> Self {
        Self { form: Form::Ratio(each.into(), per.into()), reading: format!("{each} / max({per}, 1)") }
    }

    fn of_a_member(game: &Game, id: FamilyId, term: MemberTerm) -> Self {
        let Family { name, members, .. } = &game.families[id];
        let moment = if game.calendar.is_some() { "(raids + sessions)" } else { "raids" };
        // A prime spreads the moments over all members.
        let is_its_turn = format!("{name}.number == mod(7919 * {moment}, {}) + 1", members.len());
        let reading = match &term {
            MemberTerm { text, kind: TermKind::Test } => format!("count({name} if {is_its_turn} and ({text}))"),
            MemberTerm { text, .. } => format!("sum({text} for {name} if {is_its_turn})"),
        };
        Self { form: Form::OfMember(id, term), reading }
    }

    /// For each family: its tallies added up, and what a line that chooses can ask of a member.
    fn of_families(links: &Links) -> Vec<Self> {
        let (game, mut all) = (&links.scenario.game, Vec::new());
        for (id, family) in game.families.iter_enumerated().filter(|(_, family)| !family.members.is_empty()) {
            let is_chosen = links.doings.iter().flat_map(|doing| &doing.choice).any(|choice| choice.family == id);
            for term in links.scenario.member_terms(id) {
                if term.kind == TermKind::Tally {
                    all.push(Self::number(format!("sum({} for {})", term.text, family.name)));
                }
                all.extend(is_chosen.then(|| Self::of_a_member(game, id, term)));
            }
        }
        all
    }

    /// As a line writes it.
    pub fn text(&self) -> &str {
        if let Form::OfMember(_, term) = &self.form { &term.text } else { &self.reading }
    }

    pub fn family(&self) -> Option<FamilyId> {
        if let Form::OfMember(family, _) = self.form { Some(family) } else { None }
    }

    pub fn is_a_number(&self) -> bool {
        match &self.form {
            Form::OfMember(_, term) => term.kind != TermKind::Test,
            form => matches!(form, Form::Number),
        }
    }

    /// Whether a test seems to be one of its own.
    pub fn is_in(&self, test: &str) -> bool {
        let (Form::Flag(name) | Form::Ratio(name, _)) = &self.form else {
            return test.strip_prefix(&self.reading).is_some_and(|rest| rest.starts_with(' '));
        };
        test.split(' ').any(|word| word == name)
    }

    /// All that a player could watch in this game.
    pub fn all(evaluator: &Evaluator, links: &Links) -> Vec<Self> {
        let (game, mut all) = (&evaluator.scenario.game, Vec::new());
        let name = |quantity| game.layout.name(game.layout.slot(quantity));
        let watches =
            |name: &str| links.names.split(name).is_none_or(|(_, it)| it.members.len() <= MOST_WATCHED_MEMBERS);
        let is_watched = |&slot: &Slot| watches(game.layout.name(slot));
        for slot in game.layout.slots().filter(is_watched) {
            let own = game.layout.name(slot);
            match game.layout.quantity(slot) {
                Quantity::Cap(id) if game.resources[id].store.is_some() => {
                    all.push(Self::number(format!("{own} - {}", name(Quantity::Stock(id)))));
                }
                Quantity::Reached(id) if is_worth_asking(game.milestones[id].kind) => all.push(Self::flag(own)),
                Quantity::Day | Quantity::Sessions if game.calendar.is_none() => {}
                Quantity::Ready if !game.has_effect(|effect| matches!(effect, Effect::Injure(..))) => {}
                Quantity::DryMinutes | Quantity::DryDays | Quantity::CrewStat(_) | Quantity::CrewOf(_)
                    if !game.is_read(slot) => {}
                Quantity::Cap(_) | Quantity::Reached(_) | Quantity::Lowest(_) => {}
                _ => all.push(Self::number(own)),
            }
        }
        let eaten = game.upkeep.iter().flat_map(|upkeep| &upkeep.per_unit);
        all.extend(eaten.map(|it| Self::ratio(name(Quantity::Stock(it.account.resource)), name(Quantity::Roster))));
        let repeated = game
            .purchases
            .indices()
            .filter(|&id| game.purchases[id].limit > 1.0 && links.names.split(&game.purchases[id].name).is_none());
        let counts: Vec<&str> = repeated
            .take(MOST_COMPARED_PURCHASES)
            .map(|id| name(Quantity::Count(EventOrPurchase::Purchase(id))))
            .collect();
        for (place, each) in counts.iter().enumerate() {
            all.extend(counts[..place].iter().map(|per| Self::ratio(each, per)));
        }
        // Whether the player is behind or ahead.
        let clock = name(if game.calendar.is_some() { Quantity::Day } else { Quantity::Raids });
        let condition_of = |&slot: &Slot| match game.layout.quantity(slot) {
            Quantity::Reached(id) => game.milestones[id].condition.as_ref(),
            _ => None,
        };
        let scores: BTreeSet<Slot> = links.aims.iter().filter_map(condition_of).flat_map(Rule::slots).collect();
        let is_held = |slot: &Slot| matches!(game.layout.quantity(*slot), Quantity::Stock(_) | Quantity::Variable(_));
        all.extend(
            scores
                .into_iter()
                .filter(is_held)
                .filter(is_watched)
                .map(|slot| Self::ratio(game.layout.name(slot), clock)),
        );
        let cycles = cycles(&links.descriptions);
        all.extend(cycles.iter().filter(|cycle| cycle.split([' ', '(', ',', ')']).all(watches)).map(Self::number));
        let formulas = evaluator.scenario.formula_names().take(MOST_FORMULAS);
        all.extend(formulas.flat_map(|name| [Self::number(name), Self::flag(name)]));
        all.extend(Self::of_families(links));
        only_valid(&all, &|some| evaluator.game_of(&[], &readings(some)).is_some())
    }
}

/// Counts such as `cells` and `tier.vault` say the same as the others, with a number to move.
fn is_worth_asking(kind: MilestoneKind) -> bool {
    use MilestoneKind::*;
    !matches!(kind, Cell(_) | Upgrade(..) | First(_) | Quit)
}

fn readings(indicators: &[Indicator]) -> Vec<&str> {
    indicators.iter().map(|indicator| indicator.reading.as_str()).collect()
}

impl Observation {
    /// Otherwise it has no values to draw, and no test.
    pub fn varies(&self) -> bool {
        self.distinct.len() > 1
    }

    pub fn can_be_zero(&self) -> bool {
        let is_known_to = |term: &MemberTerm| term.kind != TermKind::Number;
        self.distinct.contains(&0.0) || matches!(&self.indicator.form, Form::OfMember(_, term) if is_known_to(term))
    }

    pub fn value(&self, draws: &mut Generator) -> f64 {
        let values = if draws.random_bool(0.5) { &self.seen } else { &self.distinct[1..] };
        to_digits(values[draws.random_range(0..values.len())], if draws.random_bool(0.7) { 2 } else { 3 })
    }

    /// One that holds while the indicator is low, or else while it is high.
    pub fn test(&self, while_low: bool, draws: &mut Generator) -> String {
        let (mut value, sign) = (self.value(draws), if while_low { "<" } else { ">=" });
        if value <= self.distinct[0] {
            value = to_digits(self.distinct[1], 3);
        }
        match &self.indicator.form {
            Form::Flag(text) | Form::OfMember(_, MemberTerm { text, kind: TermKind::Test }) => {
                if while_low {
                    negated(text)
                } else {
                    text.clone()
                }
            }
            Form::Number if self.indicator.reading.starts_with("mod(") && draws.random_bool(0.3) => {
                let value = self.distinct[draws.random_range(0..self.distinct.len())];
                format!("{} {} {}", self.indicator.reading, if while_low { "!=" } else { "==" }, spelled(value))
            }
            Form::Number | Form::OfMember(..) => format!("{} {sign} {}", self.indicator.text(), spelled(value)),
            Form::Ratio(each, per) => match if draws.random_bool(0.6) { value.ceil() } else { value } {
                times if draws.random_bool(0.3) => {
                    format!("{each} {sign} {} * {per} + {}", spelled(times), any_count(draws, 20.0))
                }
                1.0 => format!("{each} {sign} {per}"),
                times => format!("{each} {sign} {} * {per}", spelled(times)),
            },
        }
    }
}

/// Reads the indicators at the moments at which a policy decides, ever more seldom as the playthrough goes on.
struct Logger<'g> {
    readings: &'g [Measure],
    rows: Vec<Vec<Option<f64>>>,
    moments: usize,
    stride: usize,
}

impl<'g> Observer<'g> for Logger<'g> {
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        if !matches!(happening, Happening::Settled | Happening::RaidCounted) {
            return;
        }
        self.moments += 1;
        if !self.moments.is_multiple_of(self.stride) {
            return;
        }
        let read = |reading: &Measure| reading.value.rule()?.work_out(state.frame()).ok().filter(|it| it.is_finite());
        self.rows.push(self.readings.iter().map(read).collect());
        if self.rows.len() == MOMENTS {
            // Odd strides, and the thinning by pairs, keep both kinds of moment.
            self.rows = self.rows.chunks(2).step_by(2).flatten().cloned().collect();
            self.stride = 2 * self.stride + 1;
        }
    }
}

impl Evaluator<'_> {
    /// It leaves out what reads more than `widest` quantities.
    pub fn survey(&mut self, plan: &Plan, indicators: &[Indicator], widest: usize) -> Result<Survey, Stop> {
        let Some(game) = self.game_of(&[plan], &readings(indicators)) else { return Ok(Survey::default()) };
        let (engine, readings) = (Engine::new(&game), &game.measures.raw[..indicators.len()]);
        let watch = |_: &mut (), index| {
            let mut player =
                Player::new(&engine, 0.into(), Logger { readings, rows: Vec::new(), moments: 0, stride: 1 });
            let end = player.play(game.run.seed, index).ok().map(|(end, _)| (end.now(), end.outcome));
            Ok((player.observer.rows, end.filter(|(_, outcome)| *outcome == Outcome::Finished).map(|(end, _)| end)))
        };
        let played = map_in_order(self.luck..self.luck + PLAYTHROUGHS, self.control, || (), watch)?;
        self.budget.played += PLAYTHROUGHS;

        let observation = |(place, (indicator, reading)): (usize, (&Indicator, &Measure))| {
            let seen: Vec<f64> = played.iter().flat_map(|(rows, _)| rows).filter_map(|row| row[place]).collect();
            let mut distinct = seen.clone();
            distinct.sort_unstable_by(f64::total_cmp);
            distinct.dedup();
            let slots = reading.value.rule()?.slots().collect();
            Some(Observation { indicator: indicator.clone(), slots, seen, distinct })
        };
        let ends: Vec<Moment> = played.iter().filter_map(|(_, end)| *end).collect();
        let mostly_ends = game.run.until.is_some() && 2 * ends.len() as u64 > PLAYTHROUGHS;
        let all = indicators.iter().zip(readings).enumerate().filter_map(observation);
        let (of_members, mut observations): (Vec<_>, Vec<_>) = all.partition(|it| it.indicator.family().is_some());
        observations.retain(|it| it.varies() && it.slots.len() <= widest);
        Ok(Survey { observations, of_members, patience: mostly_ends.then(|| self.patience(&ends)) })
    }

    /// Leaves room for a rival that gets there in many more raids, each of them shorter.
    fn patience(&self, ends: &[Moment]) -> u64 {
        let game = &self.scenario.game;
        let least_minutes = |target: &Target| target.minutes.bounds(&|slot| game.widest_bounds(slot)).0;
        let shortest = game.targets.iter().map(least_minutes).fold(f64::INFINITY, f64::min);
        let raids = |end: &Moment| {
            (2.0 * end.seconds as f64 / 60.0 / shortest).min(20.0 * end.raids as f64).max(3.0 * end.raids as f64)
        };
        let usual = ends.iter().map(raids).sum::<f64>() / ends.len() as f64;
        // Where more is better, so may a longer playthrough be.
        (20.0 + usual * if self.goal.maximize { 8.0 } else { 1.0 }) as u64
    }
}
