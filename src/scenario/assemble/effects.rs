//! The grammar of effects.

use super::builder::Builder;
use super::cursor::At;
use super::language::{Meaning, ParseError, Span, Token};
use super::lines::{LineReader, Read};
use crate::model::*;
use crate::scenario::family::{Bound, MemberId};
use crate::scenario::names::nearest;
use crate::scenario::{Diagnostic, Problems, Warning};
use crate::words::readable;

const VERBS: [&str; 8] = ["do", "hurry", "add", "remove", "injure", "train", "abort", "quit"];
const FORMS: &str = "an effect is `NAME += X`, `NAME -= X`, `NAME = X`, `do EVENT`, `do EVENT after X`, `hurry NAME by X`, \
                     `add UNIT`, `remove UNIT`, `injure X`, \
                     `train STAT by X`, `abort` or `quit`";
const MOST: u64 = limits::QUANTITY as u64;

impl Builder<'_> {
    /// `party` is who gives or takes what they change.
    pub(super) fn effects(&mut self, list: &At, party: Party) -> Effects {
        let (mut effects, head) = (Vec::new(), |line: &mut LineReader| line.effect(list, party));
        for at in list.listed() {
            let Some(members) = self.members_for(&at) else {
                effects.extend(self.line(&at, head));
                continue;
            };
            for at in members.into_iter().map(|member| at.of_member(member)) {
                effects.extend(self.for_its_member(&at, |builder| builder.line(&at, head)));
            }
        }
        effects
    }

    /// Those for whom an effect is carried out in turn, if it ends in `for NAME`.
    fn members_for(&mut self, effect: &At) -> Option<Vec<MemberId>> {
        effect.text().filter(|_| !self.families.all.is_empty())?;
        let family =
            self.scope.parse(effect, self.families, &mut self.pool, &mut Problems::muted(), |parser, _| {
                parser.take_out_for()
            })??;
        let members = self.families.members_of(family, &Bound::to(&effect.members));
        Some(if self.has_room_for(members.len(), effect) { members } else { Vec::new() })
    }
}

impl LineReader<'_, '_> {
    fn effect(&mut self, list: &At, party: Party) -> Read<Effect> {
        self.parser.take_out_for()?;
        let mistake = self.parser.expected("a name, or a word such as `do`");
        let (Token::Word(first), span) = self.parser.next() else { return Err(mistake.help(FORMS)) };
        let sign = self.parser.takes_sign(&["+=", "-=", "="]);
        // Its luck follows what it does, so that it stays the same when lines are added above it.
        let object = if let (Token::Word(next), None) = (self.parser.peek(), sign) { next.as_str() } else { "" };
        let member = self.at.members[list.members.len()..]
            .iter()
            .map(|&it| format!("/{}", self.parser.families.member(it).name));
        let place = format!(
            "{}/{first} {}{}",
            list.key,
            if first == "injure" { "" } else { object },
            String::from_iter(member)
        );
        self.parser.luck = Some(place.clone());
        Ok(match (first.as_str(), sign) {
            (_, Some("+=")) => self.change(first, span, Assignment::Add, party)?,
            (_, Some("-=")) => self.change(first, span, Assignment::Subtract, party)?,
            (_, Some(_)) => self.change(first, span, Assignment::Set, party)?,
            ("do", _) => self.run()?,
            ("hurry", _) => self.hurry()?,
            ("add", _) => self.name(&self.names.units, "a unit")?.map(Effect::Add),
            ("remove", _) if self.parser.takes_word("crew") => {
                Some(Effect::RemoveFromCrew(self.parser.pool.stream(&place)))
            }
            ("remove", _) => {
                self.refuse_typo_for(&["crew"], &self.names.units, "a unit or `crew`")?;
                self.name(&self.names.units, "a unit or `crew`")?.map(Effect::Remove)
            }
            ("injure", _) => Some(Effect::Injure(self.count(MOST)?, self.parser.pool.stream(&place))),
            ("train", _) => self.train()?,
            ("abort", _) => Some(Effect::Abort),
            ("quit", _) => Some(Effect::Quit),
            _ => return Err(self.no_effect(&first, span)),
        })
    }

    fn no_effect(&self, first: &str, span: Span) -> ParseError {
        let unknown = ParseError::new(span, format!("unknown effect `{first}`"));
        match (self.parser.peek(), self.parser.ahead(1), nearest(first, VERBS.into_iter())) {
            (Token::Sign(sign @ ("*" | "/")), Token::Sign("="), _) => {
                self.parser.expected("`+=`, `-=` or `=`").help(format!("write `{first} = {first} {sign} …`"))
            }
            _ if self.names.events.get(first).is_some() => unknown.help(format!("did you mean `do {first}`?")),
            _ if self.parser.scope.meaning(first).is_some() => self.parser.expected("`+=`, `-=` or `=`"),
            (_, _, Some(verb)) => unknown.help(format!("did you mean `{verb}`?")),
            _ => unknown.help(FORMS),
        }
    }

    fn change(&mut self, name: String, span: Span, assignment: Assignment, party: Party) -> Read<Effect> {
        let Some(name) = self.parser.spelt_out(&name, &span)? else { return self.parser.value(Fit::ANY).map(|_| None) };
        let quantity = match self.parser.scope.meaning(&name) {
            Some(&Meaning::Number(slot)) => Some(self.layout.quantity(slot)),
            None | Some(Meaning::Unreadable) => {
                self.parser.unknown.push((name, span));
                return self.parser.value(Fit::ANY).map(|_| None);
            }
            Some(_) => None,
        };
        let changed = match quantity {
            Some(Quantity::Variable(id)) => {
                return Ok(Some(Effect::Change(Changed::Variable(id), assignment, self.parser.value(Fit::ANY)?.0)));
            }
            Some(Quantity::Cap(resource)) => Changed::Cap(resource),
            Some(Quantity::Stock(resource)) => {
                let mut account = |column, unless| match assignment == unless {
                    true => self.parser.pool.spare_account(resource, party, column),
                    false => self.parser.pool.account(resource, party, column),
                };
                Changed::Stock {
                    granted: account(Column::Granted, Assignment::Subtract),
                    spent: account(Column::Spent, Assignment::Add),
                }
            }
            _ => {
                let help = "an effect can change a resource, `cap.RESOURCE`, or something under [variables]";
                return Err(ParseError::new(span, format!("`{name}` cannot be changed")).help(help));
            }
        };
        let (value, constant, span) = self.parser.value(Fit::whole(-(MOST as f64), MOST as f64))?;
        if let Some(part) =
            constant.filter(|&part| part > 0.0 && round_down(part) == 0.0 && assignment != Assignment::Set)
        {
            self.note_that_it_changes_nothing(&name, part, assignment, span);
        }
        Ok(Some(Effect::Change(changed, assignment, value)))
    }

    fn note_that_it_changes_nothing(&mut self, name: &str, part: f64, assignment: Assignment, span: Span) {
        let (written, sign) =
            (&self.parser.text[span.clone()], if assignment == Assignment::Add { "+=" } else { "-=" });
        let message =
            format!("`{}` changes nothing: {name} is whole, so {} is rounded down to 0", self.at.key, readable(part));
        let help = match written.contains('%') {
            true => format!("for a share of what there is, write `{name} {sign} {name} * {written}`"),
            false => format!(
                "write `{name} {sign} 1 if chance({written})`, or keep it under [variables], which hold fractions"
            ),
        };
        let warning = Diagnostic::warning(Warning::GivesNothing, &self.origin(span), message).help(help);
        self.parser.pool.value_warnings.push(warning);
    }

    fn run(&mut self) -> Read<Effect> {
        let event = self.name(&self.names.events, "an event")?;
        if self.parser.sees_word("after") && *self.parser.ahead(1) != Token::Word("times".into()) {
            self.parser.next();
            let minutes = self.parser.value(Fit::WAIT)?.0;
            return Ok(event.map(|event| Effect::DoLater(event, minutes)));
        }
        // `if` begins the condition, unless it is the function in `do EVENT if(a, 1, 2) times`.
        let is_a_count = *self.parser.ahead(1) == Token::Sign("(") && self.parser.has_word_ahead("times");
        let mut times = Value::Fixed(1.0);
        if *self.parser.peek() != Token::End && (is_a_count || !self.parser.sees_word("if")) {
            times = self.count(MOST)?;
            self.word("times", "do EVENT 3 times")?;
        }
        Ok(event.map(|event| Effect::Do(event, times)))
    }

    fn hurry(&mut self) -> Read<Effect> {
        const EXPECTED: &str = "a queue or a purchase";
        let (start, names) = (self.parser.place(), self.names);
        let queue = match self.parser.peek().clone() {
            Token::Word(word) => {
                self.parser.spelt_out(&word, &(start..start + word.len()))?.and_then(|it| names.queues.get(&it))
            }
            _ => None,
        };
        let queues: Vec<&str> = names.queues.all().iter().map(String::as_str).collect();
        let owner = match queue {
            Some(queue) => (self.parser.next(), Some(JobsOf::Queue(queue))).1,
            None => {
                self.refuse_typo_for(&queues, &names.purchases, EXPECTED)?;
                self.name(&names.purchases, EXPECTED)?.map(JobsOf::Purchase)
            }
        };
        if !names.can_have_jobs {
            let mistake =
                ParseError::new(self.parser.since(start), "there is no job to hurry, since no purchase takes time,");
            return Err(mistake.help("give the purchase its minutes, as in takes = 30"));
        }
        self.word("by", "hurry builders by 30")?;
        let minutes = self.parser.value(Fit::WAIT)?.0;
        Ok(owner.map(|owner| Effect::Hurry(owner, minutes)))
    }

    fn train(&mut self) -> Read<Effect> {
        const FORM: &str = "train STAT by 3 up to 30";
        let stat = self.name(&self.names.stats, "a stat")?;
        self.word("by", FORM)?;
        let (by, mut up_to) = (self.count(limits::STAT)?, None);
        if self.parser.takes_word("up") {
            self.word("to", FORM)?;
            up_to = Some(self.count(limits::STAT)?);
        }
        Ok(stat.map(|stat| Effect::Train { stat, by, up_to }))
    }
}
