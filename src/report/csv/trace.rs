//! `trace.csv`: a row for each raid of one playthrough, and with a calendar for every other scene too.

use std::collections::BTreeMap;
use std::mem;

use super::Field::{self, Count, Value};
use crate::model::{Column, EventId, Game, PolicyId, Quantity, ResourceId};
use crate::play::{Arrival, Departure, State};
use crate::report::text::trace::{chosen_by, member, purchase};
use crate::study::trace::{Consequence, Entry, News, Passage, Scene};

const FIRST_COLUMNS: &str = "policy,playthrough,raid,minutes,target,chosen_by,crew,rolls,encounters,passed,recruit,deserters,roster,bought,reached";

pub struct Rows<'g> {
    game: &'g Game,
    policy: PolicyId,
    index: u64,
    /// The resources that something can grant.
    granted: Vec<ResourceId>,
    /// Within its day.
    session: Option<u64>,
    scene: Sums,
}

/// Of the scene that is under way.
#[derive(Default)]
struct Sums {
    crew: Vec<String>,
    rolls: u64,
    encounters: u64,
    passed: u64,
    recruits: Vec<String>,
    deserters: u64,
    bought: Vec<String>,
    reached: Vec<String>,
    events: BTreeMap<EventId, u64>,
    /// By [`Column`].
    moved: BTreeMap<ResourceId, [f64; Column::ALL.len()]>,
}

impl<'g> Rows<'g> {
    pub fn new(game: &'g Game, policy: PolicyId, index: u64) -> Self {
        let grants = game.flows.iter().filter(|flow| flow.column == Column::Granted);
        let mut granted: Vec<ResourceId> = grants.map(|flow| flow.resource).collect();
        granted.sort_unstable();
        granted.dedup();
        Self { game, policy, index, granted, session: None, scene: Sums::default() }
    }

    fn is_a_mix(&self) -> bool {
        self.game.policies[self.policy].strategy().is_none()
    }

    pub fn header(&self) -> Vec<String> {
        let game = self.game;
        let mut header: Vec<String> = FIRST_COLUMNS.split(',').map(String::from).collect();
        for kind in ["stock", "looted", "wasted"] {
            header.extend(game.resources.iter().map(|resource| format!("{kind}.{}", resource.name)));
        }
        header.extend(game.calendar.iter().flat_map(|_| ["scene", "day", "session"]).map(String::from));
        header.extend(self.is_a_mix().then(|| "played_as".into()));
        header.extend((!game.events.is_empty()).then(|| "events".into()));
        header.extend(self.granted.iter().map(|&id| format!("granted.{}", game.resources[id].name)));
        header.extend(game.variables.iter().map(|variable| format!("variable.{}", variable.name)));
        header
    }

    /// The row that this passage completes, if any.
    pub fn read(&mut self, passage: &Passage, after: Option<&State>) -> Option<Vec<Field>> {
        passage.entries.iter().for_each(|entry| self.scene.add(self.game, entry));
        let after = after.filter(|_| passage.closes_scene)?;
        self.session = match passage.scene {
            Scene::Session { number, .. } => Some(number),
            Scene::Raid { .. } => self.session,
            Scene::Start | Scene::Day(_) | Scene::Between => None,
        };
        let sums = mem::take(&mut self.scene);
        let has_a_row = self.game.calendar.is_some() || matches!(passage.scene, Scene::Raid { .. });
        has_a_row.then(|| self.row(passage.scene, &sums, after))
    }

    fn row(&self, scene: Scene, sums: &Sums, after: &State) -> Vec<Field> {
        let (game, now) = (self.game, after.now());
        let (target, choice) = match scene {
            Scene::Raid { target, choice, .. } => {
                (game.targets[target].name.clone(), chosen_by(game, after.played_as, choice))
            }
            _ => Default::default(),
        };
        let mut row = vec![
            game.policies[self.policy].name.as_str().into(),
            Count(self.index),
            Count(now.raids),
            Value(Some(now.seconds as f64 / 60.0)),
            target.into(),
            choice.into(),
            joined(&sums.crew),
            Count(sums.rolls),
            Count(sums.encounters),
            Count(sums.passed),
            joined(&sums.recruits),
            Count(sums.deserters),
            Count(after[Quantity::Roster] as u64),
            joined(&sums.bought),
            joined(&sums.reached),
        ];
        let moved = |column: Column, id| Count(sums.moved.get(&id).map_or(0, |units| units[column as usize] as u64));
        row.extend(game.resources.indices().map(|id| Count(after[Quantity::Stock(id)] as u64)));
        for column in [Column::Looted, Column::Wasted] {
            row.extend(game.resources.indices().map(|id| moved(column, id)));
        }
        if game.calendar.is_some() {
            row.extend([name_of(scene).into(), Count(now.day), self.session.map_or("".into(), Count)]);
        }
        row.extend(self.is_a_mix().then(|| game.policies[after.played_as].name.as_str().into()));
        row.extend((!game.events.is_empty()).then(|| joined(&sums.events(game))));
        row.extend(self.granted.iter().map(|&id| moved(Column::Granted, id)));
        row.extend(game.variables.indices().map(|id| Value(Some(after[Quantity::Variable(id)]))));
        row
    }
}

fn joined(items: &[String]) -> Field {
    items.join(" / ").into()
}

fn name_of(scene: Scene) -> &'static str {
    match scene {
        Scene::Start => "start",
        Scene::Day(_) => "day",
        Scene::Session { .. } => "session",
        Scene::Raid { .. } => "raid",
        // The only step 10 outside a scene is that of a player who has quit.
        Scene::Between => "quit",
    }
}

impl Sums {
    fn add(&mut self, game: &Game, entry: &Entry) {
        match entry.news {
            News::Crew(ref crew) => self.crew = crew.iter().map(|&unit| member(game, unit)).collect(),
            News::Rolls(rolls) => self.rolls = rolls.result,
            News::Met(test) => {
                self.rolls = test.rolls_left;
                self.encounters += 1;
                self.passed += u64::from(test.passed);
            }
            News::Bought(bought) => {
                self.bought.push(purchase(game, bought, entry, |id| game.purchases[id].name.clone()))
            }
            News::Event { event, happened: true, .. } => *self.events.entry(event).or_default() += 1,
            News::Reached(ref reached) => {
                self.reached.extend(reached.iter().map(|&id| game.milestones[id].name.clone()))
            }
            _ => {}
        }
        for consequence in &entry.consequences {
            match *consequence {
                Consequence::Moved { flow, units, .. } => {
                    self.moved.entry(flow.resource).or_default()[flow.column as usize] += units;
                }
                Consequence::Joined(unit, _) if matches!(entry.news, News::Arrived(Arrival::Recruit)) => {
                    self.recruits.push(member(game, unit));
                }
                Consequence::Left(_, Departure::Deserted) => self.deserters += 1,
                Consequence::Aborted => self.rolls = 0,
                _ => {}
            }
        }
    }

    fn events(&self, game: &Game) -> Vec<String> {
        let told = |(&id, &times): (&EventId, &u64)| match times {
            1 => game.events[id].name.clone(),
            _ => format!("{} x{times}", game.events[id].name),
        };
        self.events.iter().map(told).collect()
    }
}
