//! What stands between a player and a milestone at one moment, followed back through whatever could bring it about.

use rustc_hash::FxHashMap;

use super::needs::{Need, Needs};
use crate::model::description::{Act, Cue, Description, Descriptions, Does, Role, Stage, Thing};
use crate::model::*;
use crate::play::State;

/// How many things back a lack is followed.
const DEPTH: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    /// A stock, a variable or a formula, as it is shown.
    Of(String),
    /// The price is above the cap.
    Room(ResourceId),
    FreeSlot(QueueId),
    /// Its job is under way.
    Time(PurchaseId),
    /// A crew that passes it.
    Crew(EncounterKindId),
    Luck,
    /// The policy does not go for it.
    Wish,
}

pub struct Sources<'g> {
    descriptions: Descriptions<'g>,
    /// Each thing that changes a quantity or runs another, with the places of that stage and act.
    changers: FxHashMap<Quantity, Vec<Source>>,
    runners: FxHashMap<Thing, Vec<Source>>,
}

type Source = (Thing, usize, usize);

/// What one look at a player found.
#[derive(Default)]
pub struct Look {
    pub lacks: Vec<Lack>,
    /// Of one try, where that is left to a chance.
    pub chance: Option<f64>,
}

impl<'g> Sources<'g> {
    pub fn of(game: &'g Game) -> Self {
        let (descriptions, mut changers, mut runners) =
            (Descriptions::of(game), FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for description in descriptions.iter() {
            for (stage, Stage { acts, .. }) in description.stages.iter().enumerate() {
                for (place, act) in acts.iter().enumerate() {
                    let source = (description.thing, stage, place);
                    act.does.changes(game).into_iter().for_each(|it| changers.entry(it).or_default().push(source));
                    if let Does::Run(thing) = act.does {
                        runners.entry(thing).or_default().push(source);
                    }
                }
            }
        }
        Self { descriptions, changers, runners }
    }

    pub fn look(&self, milestone: MilestoneId, state: &State<'g>) -> Look {
        let mut search = Search { sources: self, state, look: Look::default(), depth: 0 };
        search.among(self.changers.get(&Quantity::Reached(milestone)));
        search.look.lacks.sort();
        search.look.lacks.dedup();
        search.look
    }
}

/// Each step of it returns whether it found a lack.
struct Search<'a, 'g> {
    sources: &'a Sources<'g>,
    state: &'a State<'g>,
    look: Look,
    depth: usize,
}

impl<'g> Search<'_, 'g> {
    fn note(&mut self, lack: Lack) -> bool {
        self.look.lacks.push(lack);
        true
    }

    /// One that leaves it to luck is never worked out, since that would take a draw from the playthrough.
    fn holds(&self, condition: &Rule<Condition>) -> bool {
        condition.parts.iter().all(|part| part.slot().is_some()) && self.state.holds(condition).unwrap_or(false)
    }

    fn is_open(&self, thing: Thing, depth: usize) -> bool {
        let Description { cue, unlock, requires, counter, .. } = self.sources.descriptions[thing];
        let mut runners = self.sources.runners.get(&thing).into_iter().flatten();
        self.state.is_open(unlock)
            && requires.is_none_or(|it| self.holds(it))
            && counter.is_none_or(|(count, limit)| self.state[count] < limit)
            && (!matches!(cue, Cue::Nothing) || depth < DEPTH && runners.any(|it| self.is_open(it.0, depth + 1)))
    }

    /// Follows the only source, or the only one that is open.
    fn among(&mut self, sources: Option<&Vec<Source>>) -> bool {
        let mut sources = sources.cloned().unwrap_or_default();
        if sources.len() > 1 {
            sources.retain(|source| self.is_open(source.0, self.depth));
        }
        let (&[(thing, stage, act)], true) = (&sources[..], self.depth < DEPTH) else { return false };
        let description = &self.sources.descriptions[thing];
        self.depth += 1;
        let stage = &description.stages[stage];
        let found = self.thing(description, stage) || self.act(&stage.acts[act]);
        self.depth -= 1;
        found
    }

    fn thing(&mut self, description: &Description<'g>, stage: &Stage<'g>) -> bool {
        let (state, thing) = (self.state, description.thing);
        let timer = if let Thing::Purchase(id) = thing { state.game.purchases[id].timer.as_ref() } else { None };
        match (thing, description.cue) {
            (Thing::Purchase(id), _) if timer.is_some() && state[Quantity::Busy(JobsOf::Purchase(id))] > 0.0 => {
                return self.note(Lack::Time(id));
            }
            (Thing::Encounter(kind), _) => return self.note(Lack::Crew(kind)),
            (_, Cue::When(condition)) => return self.condition(condition),
            _ => {}
        }
        if let Some(unlock) = description.unlock.filter(|_| !state.is_open(description.unlock)) {
            return self.need(Need::Slot(state.game.layout.slot(Quantity::Reached(unlock))));
        }
        if let Some(requires) = description.requires.filter(|it| !self.holds(it)) {
            return self.condition(requires);
        }
        if matches!(description.cue, Cue::SpendLine) && !self.is_wanted(thing) {
            return self.note(Lack::Wish);
        }
        let paid = if stage.role == Role::Once { stage } else { &description.stages[0] };
        if paid.cost.iter().filter(|price| self.price(price)).count() > 0 {
            return true;
        }
        if let Some(queue) = timer.and_then(|timer| timer.queue).filter(|&it| state.free_slots(it) == Ok(0.0)) {
            return self.note(Lack::FreeSlot(queue));
        }
        let is_not_run = matches!(description.cue, Cue::Nothing) && self.among(self.sources.runners.get(&thing));
        is_not_run || description.chance.is_some_and(|chance| self.chance(&chance.share))
    }

    fn act(&mut self, act: &Act<'g>) -> bool {
        let condition = act.line.and_then(|line| line.condition.as_ref()).filter(|it| !self.holds(it));
        condition.is_some_and(|it| self.condition(it)) || act.odds.is_some() && self.note(Lack::Luck)
    }

    fn is_wanted(&self, thing: Thing) -> bool {
        let (game, policy) = (self.state.game, self.state.played_as);
        let mut lines = game.policies[policy].strategy().into_iter().flat_map(|strategy| &strategy.spend);
        lines.any(|line| {
            Thing::bought_by(game, &line.does).contains(&thing)
                && line.condition.as_ref().is_none_or(|it| self.holds(it))
        })
    }

    fn price(&mut self, price: &Price) -> bool {
        let state = self.state;
        let Ok(amount) = state.value(&price.value) else { return false };
        match state.game.layout.quantity(price.slot) {
            _ if at_least(state[price.slot] - price.floor, amount) => false,
            Quantity::Stock(id) if !at_least(state[Quantity::Cap(id)], amount) => self.note(Lack::Room(id)),
            _ => self.note(Lack::Of(price.slot.label_in(state.game))),
        }
    }

    fn chance(&mut self, share: &'g Value) -> bool {
        let Some(chance) = self.state.value(share).ok().filter(|&chance| chance < 1.0) else { return false };
        self.look.chance = Some(chance);
        share.rule().is_some_and(|rule| self.needs(Needs::to_raise(&rule.tree))) || self.note(Lack::Luck)
    }

    /// One that does not hold.
    fn condition(&mut self, condition: &'g Rule<Condition>) -> bool {
        let parts = condition.tree.conjuncts();
        let is_unmet = |part: &&Condition| parts.len() == 1 || !self.holds(&Rule::unwritten((*part).clone()));
        let needs = Needs(parts.iter().filter(is_unmet).flat_map(|part| Needs::to_meet(part).0).collect());
        self.needs(needs) || condition.parts.iter().any(|part| part.slot().is_none()) && self.note(Lack::Luck)
    }

    fn needs(&mut self, needs: Needs<'g>) -> bool {
        needs.0.into_iter().filter(|&need| self.need(need)).count() > 0
    }

    fn need(&mut self, need: Need<'g>) -> bool {
        let game = self.state.game;
        match need {
            Need::Formula(formula) => {
                let name = formula.key.strip_prefix("formulas.").unwrap_or(&formula.text);
                self.note(Lack::Of(game.words.shown(name).into()))
            }
            Need::Slot(slot) => {
                let quantity = game.layout.quantity(slot);
                let is_followed_back =
                    matches!(quantity, Quantity::Variable(_) | Quantity::Count(_) | Quantity::Reached(_));
                is_followed_back && self.among(self.sources.changers.get(&quantity))
                    || self.note(Lack::Of(slot.label_in(game)))
            }
        }
    }
}
