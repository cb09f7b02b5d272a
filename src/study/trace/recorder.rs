//! Gathers what a playthrough tells into passages.

use std::{mem, ptr};

use rustc_hash::{FxHashMap, FxHashSet};

use super::obstacles::value_now;
use super::*;
use crate::model::*;
use crate::play::{Arrival, Bought, Happening, Job, Member, Moment, Observer};

/// A scene with more entries is handed over in parts.
const MOST_ENTRIES: usize = 2_048;

pub struct Recorder<'g, R> {
    game: &'g Game,
    reader: R,
    passage: Passage<'g>,
    /// The place of the latest entry that is no formula or count of slots, to which consequences belong.
    latest: usize,
    depth: usize,
    /// The depth to go back to at the end of each event and effect that is under way.
    outer_depths: Vec<usize>,
    /// They are told together, where step 10 has marked them.
    reached: Vec<MilestoneId>,
    last_values: FxHashMap<*const Formula, f64>,
    /// A price among them is told when it is paid.
    untold: FxHashSet<FormulaId>,
    last_slots: FxHashMap<QueueId, f64>,
    /// Whether the latest scene was a stretch of an absence.
    was_away: bool,
    /// The start of a game with jobs and no calendar goes on with that.
    has_yet_to_spend: bool,
    sessions_today: u64,
    session_began: Seconds,
    quit: Option<Quit<'g>>,
}

impl<'g, R: FnMut(&Passage<'g>, Option<&State<'g>>)> Observer<'g> for Recorder<'g, R> {
    fn see(&mut self, happening: Happening<'g>, state: &State<'g>) {
        let (game, day) = (self.game, state.now().day);
        match happening {
            Happening::Started => {
                self.passage.played_as = state.played_as;
                self.enter(News::Started(game.variables.indices().map(|id| state[Quantity::Variable(id)]).collect()));
            }
            Happening::DayBegan => self.come_back(Scene::Day(day), state),
            Happening::SessionsDrawn(sessions) => {
                self.sessions_today = sessions;
                self.remark(News::SessionsToday(sessions), state);
            }
            Happening::SessionBegan(place) => {
                self.session_began = state.play_clock;
                self.come_back(Scene::Session { day, number: place + 1, of: self.sessions_today }, state);
            }
            Happening::SessionMinutesDrawn(minutes) => self.remark(News::SessionMinutes(minutes), state),
            Happening::SessionEnded(why) => {
                self.remark(News::SessionOver(why, state.play_clock - self.session_began), state);
            }
            Happening::WasAway(seconds) => {
                self.begin(Scene::Between, state);
                self.enter(News::Away(seconds));
            }
            Happening::Waited(seconds) => {
                self.turn_into(Scene::Wait(seconds), state);
                self.enter(News::Income);
            }
            Happening::SlotsRead { queue, slots, .. } => {
                if self.last_slots.insert(queue, slots) != Some(slots) {
                    self.enter(News::Slots { queue, slots, since: state.real_clock });
                }
            }
            Happening::JobBegan(job) => self.enter(News::JobBegan(job)),
            Happening::JobHurried { job, by } => self.follow(Consequence::Hurried(job, by)),
            Happening::JobEnded(job) => self.job_ended(job, state),
            Happening::JobDone => self.job_done(),
            Happening::Quit(chance) => {
                self.quit = Some(Quit::ByChance(chance));
                self.remark(News::Quit(chance), state);
            }
            // The prices that were worked out in choosing stay in the passage.
            Happening::Chose(target, choice) => {
                self.turn_into(Scene::Raid { number: state.now().raids + 1, target, choice, over_at: None }, state);
                self.enter(News::Paid);
            }
            Happening::CrewPicked => self.enter(News::Crew(state.crew().to_vec())),
            Happening::RollsDrawn(rolls) => self.enter(News::Rolls(rolls)),
            Happening::NotMet(encounter, chance) => self.enter(News::NotMet(encounter, chance)),
            Happening::Met(test) => self.enter(News::Met(test)),
            Happening::Rolled(loot, units) => self.looted(loot, units),
            Happening::Looted(..) => {}
            Happening::Joined(unit, arrival) => self.joined(unit, arrival, state),
            Happening::TurnedAway => self.enter(News::TurnedAway),
            Happening::Left(unit, departure) => self.follow(Consequence::Left(unit, departure)),
            Happening::Injured(unit) => self.follow(Consequence::Injured(unit)),
            Happening::Trained { unit, stat, from, to } => self.follow(Consequence::Trained { unit, stat, from, to }),
            Happening::RaidCounted => {
                if let Scene::Raid { over_at, .. } = &mut self.passage.scene {
                    *over_at = Some(state.play_clock);
                }
                self.enter(News::Income);
            }
            Happening::UpkeepDue => self.enter(News::Upkeep),
            Happening::Owed(resource, units) => self.follow(Consequence::Owed(resource, units)),
            Happening::UpkeepMissed => self.follow(Consequence::Missed),
            Happening::Bought(Bought::Trades(_, 0.0)) => {}
            Happening::Bought(bought) => {
                self.enter(News::Bought(bought));
                if let Bought::Purchase(id) = bought
                    && game.purchases[id].timer.is_none()
                {
                    self.follow(Consequence::Counted(state.count(Counter::Count(EventOrPurchase::Purchase(id))) + 1));
                }
            }
            Happening::Saving(id) => self.enter(News::Saving(id, Bill::of(&game.purchases[id].cost, state))),
            Happening::DoneSpending => self.has_yet_to_spend = false,
            Happening::EventBarred(event) => self.barred(event, state),
            Happening::EventRun { event, chance, happened } => {
                if matches!(game.events[event].trigger, Some(Trigger::When(_))) && self.outer_depths.is_empty() {
                    self.enter_milestones();
                }
                self.outer_depths.push(self.depth);
                self.enter(News::Event { event, chance, happened });
                self.depth += 1;
            }
            Happening::EntryPicked(event, place) => self.follow(Consequence::Picked(event, place)),
            Happening::EffectBegan(line) => self.begin_effect(line),
            Happening::EventEnded | Happening::EffectEnded => self.depth = self.outer_depths.pop().unwrap_or(0),
            Happening::Aborted => self.follow(Consequence::Aborted),
            Happening::Moved(flow, units) => self.moved(game.flows[flow], units, state),
            Happening::Changed { slot, from, to } => self.follow(Consequence::Changed { slot, from, to }),
            Happening::WorkedOut(formula, value) => self.worked_out(formula, value, state),
            Happening::Reached(milestone) => self.reached.push(milestone),
            Happening::Measured(measure, value) => {
                self.enter_milestones();
                self.enter(News::Measured(measure, value));
            }
            Happening::Settled if self.has_yet_to_spend => self.enter_milestones(),
            Happening::Settled => {
                self.was_away = matches!(self.passage.scene, Scene::Away { .. });
                self.enter_milestones();
                self.passage.closes_scene = true;
                self.begin(Scene::Between, state);
            }
        }
    }
}

impl<'g, R: FnMut(&Passage<'g>, Option<&State<'g>>)> Recorder<'g, R> {
    pub fn new(game: &'g Game, policy: PolicyId, reader: R) -> Self {
        let passage = Passage {
            scene: Scene::Start,
            began: Moment::default(),
            played_as: policy,
            entries: vec![],
            opens_scene: true,
            closes_scene: false,
        };
        Self {
            game,
            reader,
            passage,
            latest: 0,
            depth: 0,
            outer_depths: Vec::new(),
            reached: Vec::new(),
            last_values: FxHashMap::default(),
            untold: untold::of_members(game),
            last_slots: FxHashMap::default(),
            was_away: false,
            has_yet_to_spend: game.can_have_jobs && game.calendar.is_none(),
            sessions_today: 0,
            session_began: 0,
            quit: None,
        }
    }

    pub fn finish(mut self, end: Option<&State<'g>>) -> Option<Quit<'g>> {
        if end.is_some() {
            self.enter_milestones();
        } else if self.is_in_an_effect() {
            self.follow(Consequence::Broke);
        }
        self.hand_over(end);
        self.quit
    }

    /// Whether the latest entry is an effect that has not ended.
    fn is_in_an_effect(&self) -> bool {
        let latest = self.passage.entries.get(self.latest);
        latest.is_some_and(|latest| matches!(latest.news, News::Effect(_)) && self.depth > latest.depth)
    }

    fn hand_over(&mut self, state: Option<&State<'g>>) {
        if self.passage.scene != Scene::Between || !self.passage.entries.is_empty() {
            (self.reader)(&self.passage, state);
        }
        self.passage.entries.clear();
        (self.passage.opens_scene, self.passage.closes_scene) = (false, false);
    }

    fn begin(&mut self, scene: Scene, state: &State<'g>) {
        self.hand_over(Some(state));
        self.turn_into(scene, state);
    }

    /// What has been entered since the last scene becomes the opening of this one.
    fn turn_into(&mut self, scene: Scene, state: &State) {
        (self.passage.scene, self.passage.began, self.passage.opens_scene) = (scene, state.now(), true);
    }

    /// A day or a session opens with the absence that led up to it.
    fn come_back(&mut self, scene: Scene, state: &State<'g>) {
        match self.passage.entries.first() {
            Some(Entry { news: News::Away(_), .. }) => self.turn_into(scene, state),
            _ => self.begin(scene, state),
        }
    }

    fn job_ended(&mut self, job: Job, state: &State) {
        if self.passage.scene == Scene::Between {
            self.turn_into(Scene::Away { is_the_first: !self.was_away }, state);
        }
        let is_a_purchase = matches!(job.what, EventOrPurchase::Purchase(_));
        self.outer_depths.push(self.depth);
        self.enter(News::JobEnded(job, is_a_purchase.then(|| state.count(Counter::Count(job.what)) + 1)));
        self.depth += 1;
    }

    fn job_done(&mut self) {
        self.depth = self.outer_depths.pop().unwrap_or(0);
        // What the rest of the raid brings in is not the job's doing.
        if self.outer_depths.is_empty() && matches!(self.passage.scene, Scene::Raid { .. }) {
            self.enter(News::Income);
        }
    }

    /// For what lies between two scenes.
    fn remark(&mut self, news: News<'g>, state: &State<'g>) {
        self.enter(news);
        self.begin(Scene::Between, state);
    }

    fn enter(&mut self, news: News<'g>) {
        if !matches!(news, News::WorkedOut(..) | News::Slots { .. }) {
            if self.passage.entries.len() >= MOST_ENTRIES && self.passage.scene != Scene::Between {
                self.hand_over(None);
            }
            self.latest = self.passage.entries.len();
        }
        self.passage.entries.push(Entry { depth: self.depth, news, consequences: Vec::new() });
    }

    fn latest_is(&self, is_wanted: impl Fn(&News) -> bool) -> bool {
        self.passage.entries.get(self.latest).is_some_and(|entry| is_wanted(&entry.news))
    }

    fn follow(&mut self, consequence: Consequence) {
        if let Some(entry) = self.passage.entries.get_mut(self.latest) {
            entry.consequences.push(consequence);
        }
    }

    fn enter_milestones(&mut self) {
        let reached = mem::take(&mut self.reached);
        if !reached.is_empty() {
            self.enter(News::Reached(reached));
        }
    }

    fn moved(&mut self, flow: Flow, units: f64, state: &State) {
        if units > 0.0 || flow.party == Party::Upkeep {
            self.follow(Consequence::Moved { flow, units, stock: state[Quantity::Stock(flow.resource)] });
        }
    }

    fn looted(&mut self, loot: LootId, units: u64) {
        if !self.latest_is(|news| matches!(news, News::Loot)) {
            self.enter(News::Loot);
        }
        match self.game.loot[loot].prize {
            Prize::Event(_) | Prize::Nothing if units > 0 => self.follow(Consequence::Rolled(loot, units)),
            Prize::Resource(..) | Prize::Event(_) | Prize::Nothing => {}
        }
    }

    fn joined(&mut self, unit: Member, arrival: Arrival, state: &State) {
        match arrival {
            Arrival::Starter | Arrival::Recruit => self.enter(News::Arrived(arrival)),
            Arrival::Added => {}
        }
        let size = state.roster.members().len();
        self.follow(Consequence::Joined(unit, state.roster.stats_of(size - 1).to_vec()));
        let is_full = value_now(&self.game.crew.max_roster, state).is_some_and(|most| size as f64 >= most);
        if is_full && arrival != Arrival::Starter {
            self.follow(Consequence::FilledTheRoster);
        }
    }

    /// An event that waits for its `requires` at each of its triggers is no news.
    fn barred(&mut self, id: EventId, state: &State) {
        let event = &self.game.events[id];
        let is_triggered = event.trigger.is_some() && self.outer_depths.is_empty();
        if !is_triggered && !self.latest_is(|news| matches!(news, News::Barred(last, _) if *last == id)) {
            let requires =
                event.requires.as_ref().filter(|_| state[Quantity::Count(EventOrPurchase::Event(id))] < event.limit);
            self.enter(News::Barred(id, requires.map(|rule| quote(state, rule))));
        }
    }

    fn begin_effect(&mut self, line: &'g Line<Effect>) {
        let is_the_targets = matches!(self.passage.scene, Scene::Raid { target, .. }
            if self.game.targets[target].then.as_ptr_range().contains(&ptr::from_ref(line)));
        let is_an_encounters_or_a_purchases = self.outer_depths.is_empty() && !is_the_targets;
        self.outer_depths.push(self.depth);
        self.depth += usize::from(is_an_encounters_or_a_purchases);
        // The event's own entry says all there is to say of a plain `do`.
        if !matches!((&line.does, &line.condition), (Effect::Do(_, Value::Fixed(1.0)), None)) {
            self.enter(News::Effect(line));
            self.depth += 1;
        }
        if matches!(line.does, Effect::Quit) {
            self.quit.get_or_insert(Quit::By(line));
        }
    }

    /// The cost of the latest entry, until it has been paid.
    fn being_paid(&self) -> &'g [Price] {
        let is_unpaid = |entry: &&Entry| !entry.has(|it| !matches!(it, Consequence::Counted(_)));
        match (self.passage.entries.get(self.latest).filter(is_unpaid).map(|entry| &entry.news), self.passage.scene) {
            (Some(&News::Bought(Bought::Purchase(id))), _) => &self.game.purchases[id].cost,
            (Some(News::Paid), Scene::Raid { target, .. }) => &self.game.targets[target].cost,
            _ => &[],
        }
    }

    fn worked_out(&mut self, formula: &'g Formula, value: f64, state: &State) {
        let is_it = |other: &Value| matches!(other, Value::Formula(other) if ptr::eq(&**other, formula));
        let crew = &self.game.crew;
        let is_told_with_the_rolls = is_it(&crew.extra_rolls) || crew.max_rolls.iter().any(is_it);
        let is_being_paid = self.being_paid().iter().any(|price| is_it(&price.value));
        let is_untold = self.untold.contains(&formula.id) && !is_being_paid;
        if self.latest_is(|news| matches!(news, News::Effect(line) if line.does.values().any(is_it))) {
            self.follow(Consequence::CameTo(value));
        } else if !is_told_with_the_rolls && !is_untold && self.last_values.insert(formula, value) != Some(value) {
            self.depth += usize::from(is_being_paid);
            self.enter(News::WorkedOut(formula, value, quote(state, &formula.rule)));
            self.depth -= usize::from(is_being_paid);
        }
    }
}
