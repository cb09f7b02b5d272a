//! Native charts, two abreast, and the sheet of numbers that they draw.
//!
//! Every name in a chart refers to a cell, since the library would take some text for a range.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartAxisLabelPosition, ChartFont, ChartFormat, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartMarker, ChartMarkerType, ChartSolidFill, ChartType, Format, FormatAlign, Worksheet,
    XlsxError,
};

use super::cells::{Content, heading, new_sheet};
use super::plot::{Marks, Plot, Scale, Series};
use crate::report::csv::Field;
use crate::report::excerpt::{MOST_POLICIES, shortened};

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
pub fn sheets(plots: &[Plot]) -> Result<(Worksheet, Worksheet), XlsxError> {
    let (mut sheet, mut data) = (new_sheet("Charts")?, Data { sheet: new_sheet(DATA)?, top: 0, bottom: 0 });
    for (plot, place) in plots.iter().zip(0_u32..) {
        let mut chart = data.chart(plot)?;
        chart.set_width(u32::from(COLUMNS) * 64 - 10).set_height(ROWS * 20 - 10).set_alt_text(shortened(&plot.title));
        sheet.insert_chart_with_offset(place / 2 * ROWS, (place % 2) as u16 * COLUMNS, &chart, 5, 5)?;
    }
    let pages: Vec<u32> = (1..plots.len().div_ceil(4) as u32).map(|page| page * 2 * ROWS).collect();
    sheet.set_landscape().set_screen_gridlines(false).set_page_breaks(&pages)?;
    data.sheet.set_column_range_width(0, 2 * MOST_POLICIES as u16, 18)?;
    Ok((sheet, data.sheet))
}

/// Each chart's block has its title, its unit, a row of headings, and the numbers.
struct Data {
    sheet: Worksheet,
    top: u32,
    bottom: u32,
}

impl Data {
    fn chart(&mut self, plot: &Plot) -> Result<Chart, XlsxError> {
        let title = self.label(0, 0, &plot.title, Format::new().set_bold())?;
        let unit = self.label(1, 0, &plot.unit, Format::new())?;
        let (mut chart, series) = match &plot.marks {
            Marks::Lines { along, lines, dotted } => (self.lines(along, lines, *dotted, plot.scale)?, lines.len()),
            Marks::Bars { labels, bars } => (self.bars(labels, bars, plot.scale)?, bars.len()),
        };
        chart.title().set_name(title).set_font(ChartFont::new().set_size(12).set_bold());
        chart.legend().set_position(ChartLegendPosition::Bottom);
        if series == 1 {
            chart.legend().set_hidden();
        }
        let are_bars = matches!(plot.marks, Marks::Bars { .. });
        let values = if are_bars { chart.x_axis() } else { chart.y_axis() };
        values.set_name(unit).set_major_gridlines(true);
        values.set_major_gridlines_line(ChartLine::new().set_color(0xdde2ea));
        let (least, greatest) = plot.extent();
        match plot.scale {
            Scale::Numbers => values.set_num_format("General"),
            Scale::Players => values.set_num_format("0%").set_max(1),
            Scale::Shares if greatest > 0.8 => values.set_num_format("0%").set_max(1),
            Scale::Shares => values.set_num_format(if greatest - least > 0.2 { "0%" } else { "0.0##%" }),
        };
        // A scale that did not start at zero would make a small difference look large.
        if least == 0.0 {
            values.set_min(0);
        }
        self.top = self.bottom + 2;
        Ok(chart)
    }

    fn lines(
        &mut self,
        along: &str,
        lines: &[Series<(f64, Option<f64>)>],
        dotted: bool,
        scale: Scale,
    ) -> Result<Chart, XlsxError> {
        let mut chart =
            Chart::new(if dotted { ChartType::ScatterStraightWithMarkers } else { ChartType::ScatterStraight });
        for ((line, column), dash) in lines.iter().zip((0..).step_by(2)).zip(DASHES.into_iter().cycle()) {
            let (_, across) =
                self.column(column, along, line.points.iter().map(|point| number(Some(point.0), Scale::Numbers)))?;
            let (name, up) =
                self.column(column + 1, &line.name, line.points.iter().map(|point| number(point.1, scale)))?;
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

    fn bars(&mut self, labels: &[String], bars: &[Series<Option<f64>>], scale: Scale) -> Result<Chart, XlsxError> {
        let mut chart = Chart::new(ChartType::Bar);
        let (_, labels) = self.column(0, "", labels.iter().map(|label| Content::text(&shortened(label))))?;
        for (bar, column) in bars.iter().zip(1..) {
            let (name, lengths) =
                self.column(column, &bar.name, bar.points.iter().map(|&value| number(value, scale)))?;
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
fn number(value: Option<f64>, scale: Scale) -> Content {
    Content::of(&if scale == Scale::Numbers { Field::End(value) } else { Field::ShareEnd(value) })
}
