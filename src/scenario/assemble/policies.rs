//! Policies, mixes and the calendar.

use index_vec::IndexVec;

use super::builder::Builder;
use super::cursor::At;
use super::language::NEEDS_A_CALENDAR;
use crate::model::*;
use crate::scenario::like;

/// What a policy has unless it says otherwise.
struct Usual {
    starts: IndexVec<VariableId, Value>,
    habits: Option<Habits>,
    /// All policies draw their whims from it, so that two of them can be compared on the same luck.
    whims: StreamId,
}

impl<'a> Builder<'a> {
    pub(super) fn calendar(&mut self) -> Option<Calendar> {
        let max_days = self.setting(&self.root.find("calendar.max_days")).unwrap_or(1.0) as u64;
        let (days, sessions) = (self.pool.stream("days"), self.pool.stream("sessions"));
        self.root.get("calendar").is_table().then_some(Calendar { max_days, days, sessions })
    }

    pub(super) fn policies(&mut self) -> IndexVec<PolicyId, Policy> {
        let calendar = self.root.at("calendar");
        let blank = calendar.is_table().then(|| Habits {
            session_minutes: RangeValue::default(),
            sessions_per_day: RangeValue::default(),
            quit: Chance {
                share: Value::Fixed(0.0),
                stream: self.pool.stream("quit_chance"),
                coin: self.pool.coin(Branch::Quits),
            },
        });
        let usual = Usual {
            starts: self.each_of("variables", |builder, _, _, at| builder.value_or(&at.at("start"), 0.0)),
            habits: blank.map(|blank| self.habits(&calendar, blank)),
            whims: self.pool.stream("random_raid_chance"),
        };
        let policies = self.root.at("policies").named().enumerate();
        let mut of_heirs = Vec::new();
        let policy = |(id, (name, at)): (usize, (&'a str, At<'a>))| {
            let earlier = at.get("like").text().map(|_| std::mem::take(self.problems));
            let plays = match at.get("mix").is_absent() {
                true => Plays::Itself(Box::new(self.strategy(id.into(), &at, &usual))),
                false => self.mix(&at),
            };
            of_heirs.extend(earlier.map(|earlier| (name, std::mem::replace(self.problems, earlier))));
            Policy { name: name.into(), plays }
        };
        let policies = policies.map(policy).collect();
        like::add_new_mistakes(self.problems, of_heirs, self.root.node);
        policies
    }

    fn strategy(&mut self, id: PolicyId, at: &At<'a>, usual: &Usual) -> Strategy {
        let mut starts = usual.starts.clone();
        for (variable, start) in self.overrides(&at.at("variables"), &self.names.variables, Self::value) {
            starts[variable] = start;
        }
        let own_habits = at.at("calendar");
        if !own_habits.is_absent() && self.root.get("calendar").is_absent() {
            self.refuse_with(&own_habits, "changes a calendar that the scenario does not have", NEEDS_A_CALENDAR);
        }
        let random_raid =
            self.unusual_chance(&at.at("random_raid_chance"), 0.0, |is_random| Branch::RandomRaid(id, is_random));
        Strategy {
            raid: self.lines(&at.at("raid"), |line| line.raid()),
            random_raid: random_raid.map(|chance| Chance { stream: usual.whims, ..chance }),
            crew: if at.get("crew").text() == Some("random") { CrewChoice::Random } else { CrewChoice::Best },
            spend: self.lines(&at.at("spend"), |line| line.action()),
            starts,
            habits: usual.habits.clone().map(|habits| self.habits(&own_habits, habits)),
        }
    }

    fn habits(&mut self, at: &At, otherwise: Habits) -> Habits {
        Habits {
            session_minutes: self.range(&at.at("session_minutes")).unwrap_or(otherwise.session_minutes),
            sessions_per_day: self.range(&at.at("sessions_per_day")).unwrap_or(otherwise.sessions_per_day),
            quit: Chance { share: self.value(&at.at("quit_chance")).unwrap_or(otherwise.quit.share), ..otherwise.quit },
        }
    }

    fn mix(&mut self, policy: &At<'a>) -> Plays {
        for (_, other) in policy.named().filter(|&(key, _)| key != "mix" && key != "like") {
            self.refuse_with(
                &other,
                "cannot stand beside a `mix`",
                "each player of a mix plays as one of its parts: put the key there",
            );
        }
        let at = policy.at("mix");
        if at.is_table() && at.entries().next().is_none() {
            self.refuse(&at, "needs at least one policy");
        }
        let mut parts = Vec::new();
        for (part, weight) in self.names.policies.keys(&at, self.problems) {
            if !self.root.get("policies").get(&self.names.policies.all()[part.index()]).get("mix").is_absent() {
                self.refuse_with(
                    &weight,
                    "names a mix, which cannot be part of another",
                    "name its parts here instead",
                );
            }
            parts.push(part);
        }
        let (_, mut values) = self.weights(&at);
        values.truncate(parts.len());
        let weights = self.pool.weights(values, |place| Branch::PlaysAs(parts[place]));
        Plays::Mix { parts, weights, stream: self.pool.stream(&at.key) }
    }
}
