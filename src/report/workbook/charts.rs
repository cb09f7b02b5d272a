//! Native charts, two abreast, and the sheet of numbers that they draw. Every mark becomes a bar. Bands and the bounds
//! of checks are left out.
//!
//! Every name in a chart refers to a cell, since the library would take some text for a range.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartAxisLabelPosition, ChartFont, ChartFormat, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartMarker, ChartMarkerType, ChartSolidFill, ChartType, Format, FormatAlign, Worksheet,
    XlsxError,
};

use super::cells::{Content, heading, new_sheet};
use crate::report::axis::Numbers;
use crate::report::chart::{self, Dots, Line, Plot, Row};
use crate::report::colour::Colour;
use crate::report::csv::Field;
use crate::report::excerpt::{MOST_POLICIES, shortened};

pub const CHARTS: &str = "Charts";
const DATA: &str = "Chart data";
/// A chart's place, in cells of 64 by 20 pixels.
const COLUMNS: u16 = 10;
const ROWS: u32 = 20;
/// So that lines can be told apart in print, and where they lie on each other.
const DASHES: [ChartLineDashType; 3] =
    [ChartLineDashType::Solid, ChartLineDashType::Dash, ChartLineDashType::SquareDot];

type Place = (&'static str, u32, u16);
type Cells = (&'static str, u32, u16, u32, u16);

/// The charts, and their data.
pub fn sheets(charts: &[chart::Chart]) -> Result<(Worksheet, Worksheet), XlsxError> {
    let (mut sheet, mut data) = (new_sheet(CHARTS)?, Data { sheet: new_sheet(DATA)?, top: 0, bottom: 0 });
    for (shown, place) in charts.iter().zip(0_u32..) {
        let mut chart = data.chart(shown)?;
        chart.set_width(u32::from(COLUMNS) * 64 - 10).set_height(ROWS * 20 - 10).set_alt_text(shortened(&shown.title));
        sheet.insert_chart_with_offset(place / 2 * ROWS, (place % 2) as u16 * COLUMNS, &chart, 5, 5)?;
    }
    let pages: Vec<u32> = (1..charts.len().div_ceil(4) as u32).map(|page| page * 2 * ROWS).collect();
    sheet.set_landscape().set_screen_gridlines(false).set_page_breaks(&pages)?;
    data.sheet.set_column_range_width(0, 2 * MOST_POLICIES as u16, 18)?;
    Ok((sheet, data.sheet))
}

/// The values of one line, or of the bars of one colour.
struct Series {
    name: String,
    colour: Colour,
    values: Vec<Option<f64>>,
}

fn series_of(chart: &chart::Chart) -> Vec<Series> {
    let mut legend = chart.legend();
    if legend.is_empty() {
        legend.push((chart.scale.title.clone(), Colour::BLUE));
    }
    let values = |place: usize| match &chart.plot {
        Plot::Lines { lines, .. } => lines[place].points.iter().map(|point| point.y).collect(),
        Plot::Rows { rows, .. } => rows.iter().map(|row| row.marks.get(place)?.1.value()).collect(),
    };
    let all =
        legend.into_iter().enumerate().map(|(place, (name, colour))| Series { name, colour, values: values(place) });
    let (drawn, empty): (Vec<_>, Vec<_>) = all.partition(|series| series.values.iter().any(Option::is_some));
    // The library refuses a chart without any series.
    if drawn.is_empty() { empty } else { drawn }
}

/// Each chart's block has its title, its unit, a row of headings, and the numbers.
struct Data {
    sheet: Worksheet,
    top: u32,
    bottom: u32,
}

impl Data {
    fn chart(&mut self, shown: &chart::Chart) -> Result<Chart, XlsxError> {
        let (scale, are_bars) = (&shown.scale, matches!(shown.plot, Plot::Rows { .. }));
        let change = if let Plot::Rows { baseline: Some(_), .. } = shown.plot { "Change in " } else { "" };
        let title = self.label(0, 0, &shown.title, Format::new().set_bold())?;
        let unit = self.label(1, 0, &format!("{change}{}", scale.title), Format::new())?;
        let series = series_of(shown);
        let mut chart = match &shown.plot {
            Plot::Lines { along, lines, .. } => self.lines(&along.title, lines, scale.numbers)?,
            Plot::Rows { rows, .. } => self.bars(rows, &series, scale.numbers)?,
        };
        chart.title().set_name(title).set_font(ChartFont::new().set_size(12).set_bold());
        chart.legend().set_position(ChartLegendPosition::Bottom);
        if shown.legend().len() < 2 {
            chart.legend().set_hidden();
        }
        let values = if are_bars { chart.x_axis() } else { chart.y_axis() };
        values.set_name(unit).set_major_gridlines(true);
        values.set_major_gridlines_line(ChartLine::new().set_color(0xdde2ea));
        let all = series.iter().flat_map(|series| &series.values).flatten();
        let (least, greatest) = all.fold((0.0, 0.0), |(least, greatest), &it| (it.min(least), it.max(greatest)));
        match scale.numbers {
            Numbers::Any | Numbers::Whole => values.set_num_format("General"),
            Numbers::Shares if greatest > 0.8 || scale.to == 1.0 => values.set_num_format("0%").set_max(1),
            Numbers::Shares => values.set_num_format(if greatest - least > 0.2 { "0%" } else { "0.0##%" }),
        };
        // A scale that did not start at zero would make a small difference look large.
        if least == 0.0 {
            values.set_min(0);
        }
        self.top = self.bottom + 2;
        Ok(chart)
    }

    fn lines(&mut self, along: &str, lines: &[Line], scale: Numbers) -> Result<Chart, XlsxError> {
        let dotted = lines.iter().any(|line| line.dots == Dots::All);
        let mut chart =
            Chart::new(if dotted { ChartType::ScatterStraightWithMarkers } else { ChartType::ScatterStraight });
        for ((line, column), dash) in lines.iter().zip((0..).step_by(2)).zip(DASHES.into_iter().cycle()) {
            let (_, across) =
                self.column(column, along, line.points.iter().map(|point| number(Some(point.x), Numbers::Any)))?;
            let (name, up) =
                self.column(column + 1, &line.name, line.points.iter().map(|point| number(point.y, scale)))?;
            let series = chart.add_series().set_name(name).set_categories(across).set_values(up);
            series.set_format(ChartLine::new().set_color(line.colour.0).set_width(2).set_dash_type(dash));
            if dotted {
                let mut dot = ChartFormat::new();
                dot.set_no_border().set_solid_fill(ChartSolidFill::new().set_color(line.colour.0));
                series
                    .set_marker(ChartMarker::new().set_type(ChartMarkerType::Circle).set_size(6).set_format(&mut dot));
            }
        }
        let across = chart.x_axis().set_name((DATA, self.top + 2, 0)).set_num_format("General");
        across.set_label_position(ChartAxisLabelPosition::Low);
        Ok(chart)
    }

    fn bars(&mut self, rows: &[Row], bars: &[Series], scale: Numbers) -> Result<Chart, XlsxError> {
        let mut chart = Chart::new(ChartType::Bar);
        let (_, labels) = self.column(0, "", rows.iter().map(|row| Content::text(&shortened(&row.label))))?;
        for (bar, column) in bars.iter().zip(1..) {
            let (name, lengths) =
                self.column(column, &bar.name, bar.values.iter().map(|&value| number(value, scale)))?;
            let series = chart.add_series().set_name(name).set_categories(labels).set_values(lengths).set_gap(60);
            series.set_format(ChartSolidFill::new().set_color(bar.colour.0));
        }
        // The first bar is on top, and the scale stays below the last.
        chart
            .y_axis()
            .set_reverse()
            .set_label_position(ChartAxisLabelPosition::Low)
            .set_crossing(ChartAxisCrossing::Max);
        Ok(chart)
    }

    fn label(&mut self, line: u32, column: u16, text: &str, look: Format) -> Result<Place, XlsxError> {
        Content::text(&shortened(text)).write(&mut self.sheet, self.top + line, column, look)?;
        Ok((DATA, self.top + line, column))
    }

    fn column(
        &mut self,
        column: u16,
        title: &str,
        contents: impl Iterator<Item = Content>,
    ) -> Result<(Place, Cells), XlsxError> {
        let (title, first) = (self.label(2, column, title, heading().set_align(FormatAlign::Right))?, self.top + 3);
        let mut last = first;
        for (content, row) in contents.zip(first..) {
            content.write(&mut self.sheet, row, column, Format::new())?;
            last = row;
        }
        self.bottom = self.bottom.max(last);
        Ok((title, (DATA, first, column, last, column)))
    }
}

/// An empty cell is a gap in a line.
fn number(value: Option<f64>, scale: Numbers) -> Content {
    Content::of(&if scale == Numbers::Shares { Field::ShareEnd(value) } else { Field::End(value) })
}
