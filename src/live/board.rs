//! The latest of everything that the page shows. A tab asks for what is new since it last looked.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::{Semaphore, watch};

/// A browser opens six connections to one address, for all of its tabs together. Tabs that wait may hold only so many.
const MOST_WAITING: usize = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// `page/types.js` says what each holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Scenarios,
    Sliders,
    Moves,
    FileMistake,
    PlayMistake,
    Results,
    Ask,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::Scenarios => "scenarios",
            Self::Sliders => "sliders",
            Self::Moves => "moves",
            Self::FileMistake => "fileMistake",
            Self::PlayMistake => "playMistake",
            Self::Results => "results",
            Self::Ask => "ask",
        }
    }
}

#[derive(Default)]
struct Posted {
    version: u64,
    /// As JSON, each with the version that it came in.
    parts: BTreeMap<Part, (u64, String)>,
}

pub struct Board {
    posted: watch::Sender<Posted>,
    waiting: Semaphore,
}

impl Default for Board {
    fn default() -> Self {
        Self { posted: watch::Sender::default(), waiting: Semaphore::new(MOST_WAITING) }
    }
}

impl Board {
    pub fn post(&self, part: Part, content: impl Into<Value>) {
        self.post_together([(part, content.into())]);
    }

    /// No tab sees some of these without the others.
    pub fn post_together(&self, parts: impl IntoIterator<Item = (Part, Value)>) {
        let parts = Vec::from_iter(parts.into_iter().map(|(part, content)| (part, content.to_string())));
        self.posted.send_if_modified(|posted| {
            let before = posted.version;
            for (part, content) in parts {
                if posted.parts.get(&part).is_none_or(|(_, old)| *old != content) {
                    posted.version = before + 1;
                    posted.parts.insert(part, (posted.version, content));
                }
            }
            posted.version > before
        });
    }

    /// As JSON. Where nothing is new it waits for something, unless too many are waiting.
    pub async fn news_since(&self, seen: u64) -> String {
        if let Ok(_place) = self.waiting.try_acquire() {
            _ = tokio::time::timeout(LONGEST_WAIT, self.posted.subscribe().wait_for(|it| it.version > seen)).await;
        }
        let posted = self.posted.borrow();
        let new = posted.parts.iter().filter(|(_, (version, _))| *version > seen);
        let parts: Vec<String> = new.map(|(part, (_, content))| format!("\"{}\":{content}", part.name())).collect();
        format!("{{\"version\":{},\"parts\":{{{}}}}}", posted.version, parts.join(","))
    }
}
