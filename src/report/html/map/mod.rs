//! A map of the economy. Its bands are SVG that stretches with the page, and its words are HTML, which keeps its size.
//! Where the whole does not fit, each stock gets a picture of its own.

mod layout;
mod network;

use std::slice;

use maud::{Markup, html};

use self::layout::{GAP, Layout, Link, Place, lay_out};
use self::network::{Band, Network, Node};
use super::text::breakable;
use crate::report::map::{End, Map};
use crate::words::{in_powers, listed, one_line, percent, rounded};

/// The width of a band that is all of its stock, in pixels.
const FULL_BAND: f64 = 34.0;
/// The height that a band takes at a node, however thin it is, so that its number fits.
const LEAST_PORT: f64 = 16.0;
/// With more, nobody could follow a band through the whole.
const MOST_BANDS: usize = 72;
const MOST_COLUMNS: usize = 13;
/// What fits on a line of a node's name and of its caption, and the height of those lines.
const NAME: (usize, f64) = (11, 14.0);
const CAPTION: (usize, f64) = (14, 13.0);
const MOST_LINES: usize = 3;

pub fn render(map: &Map) -> Markup {
    let whole = Some(Network::of(&map.stocks)).filter(|it| it.bands.len() <= MOST_BANDS);
    let whole = whole.map(|network| Picture::of(map, network)).filter(|it| it.layout.columns <= MOST_COLUMNS);
    let needs = match &whole {
        Some(_) if map.stocks.len() == 1 => "fits",
        Some(picture) if picture.layout.columns <= 5 => "broad",
        Some(_) => "vast",
        None => "split",
    };
    html! { div class={ "map " (needs) } {
        @if let Some(picture) = whole { div.whole.scroll { (picture.render()) } }
        @if needs != "fits" {
            div.apart { @for stock in &map.stocks { (Picture::of(map, Network::of(slice::from_ref(stock))).render()) } }
        }
    } }
}

/// Three digits at most, as in `12.3k`.
fn brief(units: f64) -> String {
    let large = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")].into_iter().find(|(size, _)| units >= 0.9995 * size);
    match large {
        _ if !(0.01..1e15).contains(&units) => in_powers(units, 2),
        Some((size, letter)) => rounded(units / size) + letter,
        None => rounded(units),
    }
}

struct Picture<'m> {
    network: Network<'m>,
    /// Each node's name and caption.
    words: Vec<[String; 2]>,
    layout: Layout,
}

fn width(band: &Band) -> f64 {
    FULL_BAND * band.stock.share(band.stream)
}

/// An actor that is drawn with only one of its sides says what it has on the other.
fn words(map: &Map, network: &Network, node: usize) -> [String; 2] {
    match network.nodes[node] {
        Node::Stock(stock) => [stock.label.clone(), format!("{} in all", brief(stock.total()))],
        Node::End(End::Actor(actor)) => {
            let (takes, gives) = (map.stocks_with(actor, |it| &it.sinks), map.stocks_with(actor, |it| &it.sources));
            let few = |stocks: Vec<&str>| {
                if stocks.len() > 2 { format!("{} stocks", stocks.len()) } else { listed(stocks, "and") }
            };
            let caption = match (network.takes(node), network.gives(node)) {
                (false, _) if !takes.is_empty() => format!("costs {}", few(takes)),
                (_, false) if !gives.is_empty() => format!("gives {}", few(gives)),
                _ => actor.kind.clone(),
            };
            [actor.label.clone(), caption]
        }
        Node::End(end) => [end.label(), String::new()],
    }
}

fn height([name, caption]: &[String; 2]) -> f64 {
    let lines = |text: &str, (letters, height): (usize, f64)| {
        textwrap::wrap(&text.replace('_', "- "), letters + text.matches('_').count()).len().min(MOST_LINES) as f64
            * height
    };
    if caption.is_empty() { NAME.1 } else { 6.0 + lines(name, NAME) + lines(caption, CAPTION) }
}

impl<'m> Picture<'m> {
    fn of(map: &Map, network: Network<'m>) -> Self {
        let words: Vec<_> = (0..network.nodes.len()).map(|node| words(map, &network, node)).collect();
        let heights: Vec<f64> = words.iter().map(height).collect();
        let link = |band: &Band| {
            let port = width(band).max(LEAST_PORT);
            // A stock on its own is as tall as all that lies beside it, so that its bands run straight.
            let beside = |node: usize| if network.has_one_stock() { heights[node].max(port) + GAP } else { port };
            let ports = if band.is_source { [port, beside(band.from)] } else { [beside(band.to), port] };
            Link { from: band.from, to: band.to, ports }
        };
        Self { layout: lay_out(&heights, &Vec::from_iter(network.bands.iter().map(link))), network, words }
    }

    /// The left and right edge of a column, in percent.
    fn edges(&self, column: usize) -> [f64; 2] {
        let gap = if self.network.has_one_stock() { 0.45 } else { 0.8 };
        let all = self.layout.columns as f64 * (1.0 + gap) - gap;
        [0.0, 1.0].map(|edge| 100.0 * (column as f64 * (1.0 + gap) + edge) / all)
    }

    fn render(&self) -> Markup {
        let (height, bands) = (self.layout.height.ceil(), self.network.bands.iter().zip(&self.layout.routes));
        html! { div.network style={ "height:" (height) "px;--columns:" (self.layout.columns) } {
            svg viewBox={ "0 0 100 " (height) } preserveAspectRatio="none" {
                @for (band, route) in bands.clone() { (self.band(band, route)) }
            }
            @for node in 0..self.network.nodes.len() { (self.node(node)) }
            @for (band, route) in bands { (self.amount(band, route)) }
        } }
    }

    fn band(&self, band: &Band, route: &[[f64; 2]]) -> Markup {
        let gaps = (self.layout.places[band.from].column..).map(|it| [self.edges(it)[1], self.edges(it + 1)[0]]);
        let hops: Vec<([f64; 2], [f64; 2])> = gaps.zip(route.iter().copied()).collect();
        let curve = |[from_x, to_x]: [f64; 2], ends: [f64; 2], side: f64| {
            let ([from, to], bend) = (ends.map(|middle| middle + side * width(band) / 2.0), from_x.midpoint(to_x));
            format!("{from_x:.2} {from:.1}C{bend:.2} {from:.1} {bend:.2} {to:.1} {to_x:.2} {to:.1}")
        };
        let there = hops.iter().map(|&(across, down)| curve(across, down, -1.0));
        let back = hops.iter().rev().map(|&([left, right], [from, to])| curve([right, left], [to, from], 1.0));
        let outline = there.chain(back).collect::<Vec<_>>().join("L");
        let (Band { stock, stream, .. }, way) = (band, if band.is_source { "in" } else { "out" });
        let (units, share) = (rounded(stream.units), percent(stock.share(stream)));
        html! {
            path.waste[matches!(stream.end, End::Waste)] d={ "M" (outline) "Z" } color=(stock.colour.css()) {
                title { (one_line(&format!("{} {way}: {units} ({share}), {}", stock.label, stream.end.in_full()))) }
            }
        }
    }

    /// It stands on the band, beside the stock.
    fn amount(&self, band: &Band, route: &[[f64; 2]]) -> Markup {
        let column = |node: usize| self.layout.places[node].column;
        let (side, distance, top) = match band.is_source {
            true => ("right", 100.0 - self.edges(column(band.to))[0], route[route.len() - 1][1]),
            false => ("left", self.edges(column(band.from))[1], route[0][0]),
        };
        html! { span style=(format!("{side}:{distance:.2}%;top:{top:.0}px")) { (brief(band.stream.units)) } }
    }

    fn node(&self, node: usize) -> Markup {
        let (Place { column, middle, height }, [name, caption]) = (self.layout.places[node], &self.words[node]);
        let ([left, right], top) = (self.edges(column), middle - height / 2.0);
        let (class, colour, title) = match self.network.nodes[node] {
            Node::Stock(stock) => ("stock", format!(";--colour:{}", stock.colour.css()), stock.label.clone()),
            Node::End(end @ End::Actor(_)) => ("actor", String::new(), end.label()),
            Node::End(end @ End::Waste) => ("waste", String::new(), end.label()),
            Node::End(end) => {
                (if self.network.gives(node) { "origin" } else { "outlet" }, String::new(), end.in_full())
            }
        };
        let style = format!("left:{left:.2}%;width:{:.2}%;top:{top:.0}px;height:{height:.0}px{colour}", right - left);
        html! { div class=(class) style=(style) title=(one_line(&title)) {
            b { (breakable(name)) } @if !caption.is_empty() { small { (one_line(caption)) } }
        } }
    }
}
