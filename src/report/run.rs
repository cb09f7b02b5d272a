//! A run's report: its parts, each composed once, and which of them each format shows, in what order.

use super::chart::Chart;
use super::document::{Block, Document, section};
use super::pages::{
    answers, economy, follow, funnels, headline, inputs, loot, map, measures, pacing, population, progress, queues,
    stocks,
};
use super::text::tables::titled;
use super::text::{self, attention, cautions, checks, events, rare, summary};
use super::workbook::Book;
use super::{Commands, RunReport, csv, members};
use crate::scenario::{Diagnostic, Origin};
use crate::study::stocks::StockBands;

const MOST_HEADLINE_CHARTS: usize = 24;
const MOST_EVENTS_ON_A_PAGE: usize = 60;

pub struct ComposedRun<'a> {
    report: RunReport<'a>,
    /// For files, which are read anywhere: they start from the scenario's folder.
    commands: Commands,
    opening: Document,
    /// With what needs attention.
    headline: Document,
    answers: Document,
    loot_and_waste: Document,
    rare_outcomes: Document,
    /// The count, and an explanation for each check that did not pass.
    verdicts: Document,
    /// The scenario's own, such as dead ends.
    warnings: Document,
    cautions: Document,
}

impl<'a> ComposedRun<'a> {
    pub fn new(report: RunReport<'a>, warnings: &[Diagnostic]) -> Self {
        let (commands, judgements) = (Commands::from_its_folder(report.scenario), &report.run.judgements);
        let problems = checks::problems(report.scenario, judgements, Origin::place);
        Self {
            report,
            opening: summary::opening(report),
            headline: [
                titled(text::headline::TITLE, text::headline::section(report.abridged())),
                titled(attention::TITLE, attention::section(report.abridged())),
            ]
            .concat(),
            answers: summary::answers(report),
            loot_and_waste: text::economy::loot_and_waste(report),
            rare_outcomes: titled(rare::TITLE, rare::of_a_run(report, rare::MOST_IN_A_SUMMARY)),
            verdicts: [vec![checks::count(report.game, judgements)], problems].concat(),
            warnings: cautions::warnings(warnings),
            cautions: cautions::cautions(report, &commands),
            commands,
        }
    }

    /// It is read from its last line, so it ends with the count of the verdicts.
    pub fn terminal(&self, in_full: bool) -> Document {
        let (game, judgements) = (self.report.game, &self.report.run.judgements);
        let table = if in_full { self.check_table(false) } else { checks::in_short(game, judgements) };
        let checks =
            titled("Checks", [table, self.problems_from_here(), vec![checks::count(game, judgements)]].concat());
        let details = match in_full {
            true => joined([&self.answers, &self.loot_and_waste, &self.rare_outcomes]),
            false => [summary::in_place_of_a_headline(self.report), titled(rare::TITLE, rare::in_short(self.report))]
                .concat(),
        };
        joined([&self.opening, &self.headline, &details, &checks])
    }

    /// For standard error, with `commands` to run from here. If it is all that is printed, it explains the verdicts.
    pub fn complaints(&self, commands: &Commands, is_all: bool) -> Document {
        let problems = if is_all { self.problems_from_here() } else { Vec::new() };
        [cautions::cautions(self.report, commands), problems].concat()
    }

    /// Short enough for a pull request comment.
    pub fn markdown(&self) -> Document {
        joined([&self.opening, &self.headline, &self.checks(true), &self.cautions, &self.rare_outcomes, &self.answers])
    }

    /// `stocks` has an entry for each policy that is shown.
    pub fn page(&self, stocks: &[StockBands]) -> Document {
        let (game, shown) = (self.report.game, self.report.abridged());
        let sections = [
            section(text::headline::TITLE, headline::section(shown)),
            section("Verdicts", joined([&self.verdicts, &self.check_table(true), &self.warnings, &self.cautions])),
            section("Answers", answers::section(shown)),
            section(text::funnels::TITLE, funnels::section(shown)),
            section("Over time", stocks::followed(shown, stocks)),
            section("Mixes", population::mixes(shown)),
            section("Measures", measures::section(shown)),
            section(rare::TITLE, rare::of_a_run(self.report, rare::MOST_ON_A_PAGE)),
            section("Progress", progress::section(shown)),
            section("Who is still playing", population::retention(shown)),
            section("Pacing", pacing::section(shown)),
            section(text::queues::TITLE, queues::section(shown)),
            section(events::title(game), events::table(shown, MOST_EVENTS_ON_A_PAGE, members::ON_A_PAGE)),
            section(loot::title(game), loot::section(shown)),
            section(map::TITLE, map::section(shown)),
            section("Economy", economy::section(shown, stocks)),
            section("Variables", stocks::variables(shown, stocks)),
            section("Players to follow", follow::section(shown, &self.commands)),
            section("Inputs", inputs::section(self.report, &self.commands)),
        ];
        self.opening.iter().cloned().chain(sections).collect()
    }

    pub fn workbook(&self) -> Book<'a> {
        let (report, warnings) = (self.report, titled("Warnings", joined([&self.warnings, &self.cautions])));
        let headline = joined([&self.headline, &summary::in_place_of_a_headline(report)]);
        let book = Book::new(joined([&self.opening, &headline, &warnings, &self.checks(false), &self.rare_outcomes]))
            .with_page("Details", joined([&self.opening, &self.answers, &self.loot_and_waste]))
            .with_page("Map", map::sheet(report.abridged()))
            .with_charts(main_charts(report.abridged()))
            .with_table(csv::run::CHECKS, csv::run::checks(report));
        // A histogram has tens of thousands of rows, and the charts say the same.
        let files = csv::run::files(report.game).into_iter();
        let tables = files.filter(|(file, _, applies)| *applies && !file.contains("histogram"));
        tables.fold(book, |book, (file, table, _)| book.with_table(file, table(report)))
    }

    fn checks(&self, detailed: bool) -> Document {
        titled("Checks", joined([&self.verdicts, &self.check_table(detailed)]))
    }

    fn check_table(&self, detailed: bool) -> Document {
        checks::table(self.report.game, &self.report.run.judgements, detailed)
    }

    fn problems_from_here(&self) -> Document {
        checks::problems(self.report.scenario, &self.report.run.judgements, Origin::shown_place)
    }
}

fn joined<const N: usize>(parts: [&[Block]; N]) -> Document {
    parts.concat()
}

fn main_charts(report: RunReport) -> impl Iterator<Item = Chart> {
    (headline::charts(report).take(MOST_HEADLINE_CHARTS))
        .chain(population::still_playing_by_policy(report))
        .chain(queues::charts(report))
        .chain(loot::busiest_mixes(report))
}
