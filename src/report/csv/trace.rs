//! `trace.csv`: a row for each raid of one playthrough, and with a calendar or jobs for every other scene too.

use std::collections::BTreeMap;
use std::mem;

use super::Field::{self, Count, Value};
use crate::model::{Column, EventId, Game, JobsOf, PolicyId, Quantity, ResourceId};
use crate::play::{Arrival, Departure, Job, State};
use crate::report::real_time::day_and_time;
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
    began: Vec<String>,
    hurried: Vec<String>,
    ended: Vec<String>,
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

    fn has_every_scene(&self) -> bool {
        self.game.calendar.is_some() || self.game.can_have_jobs
    }

    pub fn header(&self) -> Vec<String> {
        let game = self.game;
        let mut header: Vec<String> = FIRST_COLUMNS.split(',').map(String::from).collect();
        for kind in ["stock", "looted", "wasted"] {
            header.extend(game.resources.iter().map(|resource| format!("{kind}.{}", resource.name)));
        }
        header.extend(self.has_every_scene().then(|| "scene".into()));
        header.extend(game.calendar.iter().flat_map(|_| ["day", "session"]).map(String::from));
        header.extend(self.is_a_mix().then(|| "played_as".into()));
        header.extend((!game.events.is_empty()).then(|| "events".into()));
        header.extend(self.granted.iter().map(|&id| format!("granted.{}", game.resources[id].name)));
        header.extend(game.variables.iter().map(|variable| format!("variable.{}", variable.name)));
        if game.can_have_jobs {
            header.extend(["real_hours", "real_time", "began", "hurried", "ended"].map(String::from));
            header.extend(game.queues.iter().map(|queue| format!("busy.{}", queue.name)));
        }
        header
    }

    /// The row that this passage completes, if any.
    pub fn read(&mut self, passage: &Passage, after: Option<&State>) -> Option<Vec<Field>> {
        passage.entries.iter().for_each(|entry| self.scene.add(self.game, entry));
        let after = after.filter(|_| passage.closes_scene)?;
        self.session = match passage.scene {
            Scene::Session { number, .. } => Some(number),
            Scene::Raid { .. } | Scene::Wait(_) => self.session,
            Scene::Start | Scene::Day(_) | Scene::Away { .. } | Scene::Between => None,
        };
        let sums = mem::take(&mut self.scene);
        let has_a_row = self.has_every_scene() || matches!(passage.scene, Scene::Raid { .. });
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
        row.extend(self.has_every_scene().then(|| name_of(scene).into()));
        if game.calendar.is_some() {
            row.extend([Count(now.day), self.session.map_or("".into(), Count)]);
        }
        row.extend(self.is_a_mix().then(|| game.policies[after.played_as].name.as_str().into()));
        row.extend((!game.events.is_empty()).then(|| joined(&sums.events(game))));
        row.extend(self.granted.iter().map(|&id| moved(Column::Granted, id)));
        row.extend(game.variables.indices().map(|id| Value(Some(after[Quantity::Variable(id)]))));
        if game.can_have_jobs {
            row.extend([Value(Some(now.real_seconds as f64 / 3_600.0)), day_and_time(now.real_seconds).into()]);
            row.extend([joined(&sums.began), joined(&sums.hurried), joined(&sums.ended)]);
            row.extend(game.queues.indices().map(|id| Count(after[Quantity::Busy(JobsOf::Queue(id))] as u64)));
        }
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
        Scene::Wait(_) => "wait",
        Scene::Away { .. } => "away",
        // The only step 10 outside a scene is that of a player who has quit.
        Scene::Between => "quit",
    }
}

impl Sums {
    fn add(&mut self, game: &Game, entry: &Entry) {
        let with_end = |job: Job, joint: &str| format!("{} {joint} {}", game.name_of(job.what), day_and_time(job.ends));
        match entry.news {
            News::JobBegan(job) => self.began.push(with_end(job, "until")),
            News::JobEnded(job, _) => self.ended.push(with_end(job, "on")),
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
                Consequence::Hurried(job, _) => self.hurried.push(with_end(job, "until")),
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
