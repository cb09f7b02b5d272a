//! A timeline in plain HTML, so that a browser cuts each label to the room that it has.

use maud::{Markup, html};

use crate::report::timeline::{Bar, Timeline};
use crate::words::one_line;

pub fn render(timeline: &Timeline) -> Markup {
    let row = |place: usize| format!("grid-row:{}", place + 1);
    let lanes = timeline.lanes.len();
    html! { figure.timeline {
        figcaption { (timeline.caption) }
        (legend(timeline))
        div.lanes {
            div.backdrop style={ "grid-row:1/" (lanes + 1) } {
                @for &(at, _) in &timeline.ticks { i.rule style=(stretch(at, at)) {} }
                @for &(from, to) in &timeline.sessions { i.session style=(stretch(from, to)) {} }
            }
            @for (place, lane) in timeline.lanes.iter().enumerate() {
                span style=(row(place)) { (one_line(&lane.label)) }
                div.lane style=(row(place)) { @for (place, bar) in lane.bars.iter().enumerate() {
                    div.job.hurried[bar.is_hurried].unfinished[bar.is_unfinished]
                        style=(stretch(bar.from, bar.to)) title=(one_line(&bar.details)) {}
                    div.name style=(stretch(bar.from, lane.bars.get(place + 1).map_or(1.0, |next| next.from))) {
                        span { (one_line(&bar.label)) }
                    }
                } }
            }
            div.ticks style=(row(lanes)) {
                @for (at, label) in &timeline.ticks { span style=(format!("left:{:.2}%", 100.0 * at)) { (label) } }
            }
        }
    } }
}

fn stretch(from: f64, to: f64) -> String {
    format!("left:{:.2}%;width:{:.2}%", 100.0 * from, 100.0 * (to - from))
}

fn legend(timeline: &Timeline) -> Markup {
    let has = |is_such: fn(&Bar) -> bool| timeline.lanes.iter().flat_map(|lane| &lane.bars).any(is_such);
    let entries = [
        (has(|bar| bar.is_hurried), "job hurried", "hurried"),
        (has(|bar| bar.is_unfinished), "job unfinished", "under way at the end"),
        (!timeline.sessions.is_empty(), "session", "a session"),
    ];
    html! { p.legend { @for (is_there, class, meaning) in entries {
        @if is_there { span { span class={ "swatch " (class) } {} (meaning) } }
    } } }
}
