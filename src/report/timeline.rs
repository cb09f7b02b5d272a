//! A picture of what went on when: bars in lanes, along real time. Every place in it runs from 0 to 1.

#[derive(Clone, Debug)]
pub struct Timeline {
    pub caption: String,
    pub ticks: Vec<(f64, String)>,
    /// From where to where. They are marked across all lanes.
    pub sessions: Vec<(f64, f64)>,
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Debug)]
pub struct Lane {
    pub label: String,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    /// It may run on into the gap after the bar.
    pub label: String,
    /// For a reader who points at it.
    pub details: String,
    pub from: f64,
    pub to: f64,
    pub is_hurried: bool,
    pub is_unfinished: bool,
}
