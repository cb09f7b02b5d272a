//! A map of one policy's economy: where each stock comes from, and where it goes.
//!
//! Stocks have different units, so a stream is only ever compared with the others of its own stock.

use super::colour::Colour;
use crate::words::{counted, some_of};

#[derive(Clone, Debug)]
pub struct Map {
    pub stocks: Vec<Stock>,
}

/// It has at least one source and one sink.
#[derive(Clone, Debug)]
pub struct Stock {
    pub label: String,
    pub colour: Colour,
    pub sources: Vec<Stream>,
    pub sinks: Vec<Stream>,
}

#[derive(Clone, Debug)]
pub struct Stream {
    pub end: End,
    /// In an average playthrough.
    pub units: f64,
}

/// What a stream has at the end that is not its stock.
#[derive(Clone, Debug)]
pub enum End {
    Start,
    Time,
    Actor(Actor),
    /// With their names.
    Others(Vec<String>),
    /// All that `report.hide` names, so that the sides still add up.
    Hidden,
    Waste,
    Left,
}

/// A thing that gives or takes. One that does both links two stocks.
#[derive(Clone, Debug)]
pub struct Actor {
    /// The same wherever it stands on the map.
    pub id: usize,
    pub label: String,
    /// Such as `purchase × 12`.
    pub kind: String,
    /// What it sets off, where that is what moves the stock.
    pub through: Vec<String>,
}

impl Map {
    /// The labels of the stocks that have this actor on one side.
    pub fn stocks_with(&self, actor: &Actor, side: fn(&Stock) -> &Vec<Stream>) -> Vec<&str> {
        let is_it = |stream: &Stream| matches!(&stream.end, End::Actor(other) if other.id == actor.id);
        self.stocks.iter().filter(|stock| side(stock).iter().any(is_it)).map(|stock| stock.label.as_str()).collect()
    }
}

impl Stock {
    /// All that passed through it. The sides differ only for a variable that starts or ends below zero.
    pub fn total(&self) -> f64 {
        let sum = |side: &[Stream]| side.iter().map(|stream| stream.units).sum::<f64>();
        sum(&self.sources).max(sum(&self.sinks))
    }

    pub fn share(&self, stream: &Stream) -> f64 {
        stream.units / self.total()
    }
}

impl End {
    pub fn label(&self) -> String {
        match self {
            Self::Start => "at the start".into(),
            Self::Time => "over time".into(),
            Self::Actor(actor) => actor.label.clone(),
            Self::Others(names) => counted(names.len(), "other"),
            Self::Hidden => "hidden things".into(),
            Self::Waste => "wasted".into(),
            Self::Left => "left at the end".into(),
        }
    }

    /// With all that it stands for.
    pub fn in_full(&self) -> String {
        let some = |names| some_of(names, 12, "and");
        match self {
            Self::Actor(actor) if !actor.through.is_empty() => {
                format!("{}, through {}", actor.label, some(&actor.through))
            }
            Self::Others(names) => some(names),
            Self::Waste => "wasted at cap".into(),
            _ => self.label(),
        }
    }
}
