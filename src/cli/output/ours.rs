//! Tells a file that some version of `sim` wrote from anybody else's, by what is in it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::seal::is_untouched_workbook;

/// Holds the longest title or the longest run of columns that has to be looked at.
const START: u64 = 1 << 20;
const END: u64 = 100;

macro_rules! with_statistics {
    ($columns:literal $(, $later:literal)?) => {
        concat!($columns, ",mean,sd,min,max,p5,p10,p25,p50,p75,p90,p95,p99,mean_low,mean_high,p50_low,p50_high,n" $(, ",", $later)?)
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A CSV file with these columns. `*` stands for any columns, and `name?` is one that some versions or runs lack.
    Table(&'static str),
    Facts,
    Page,
    Resolved,
    /// A scenario that a search found. Users edit it, so it is [sealed](super::sealed).
    Answer,
    /// The same values as a sheet, beside an `Answer` of the same name.
    AnswerSheet,
    /// What `sim values` writes as CSV, with no value changed.
    Values,
    Schema,
    /// [Sealed](super::sealed_workbook), so that any edit shows. With the option that names it.
    Workbook(&'static str),
    Junit,
    Markdown,
    Unknown,
}

impl Kind {
    /// For a file in the folder of reports.
    pub fn of(name: &str) -> Self {
        match name {
            "metrics.csv" => Self::Table("policy,metric,value,low,high,n"),
            "milestones.csv" => Self::Table(with_statistics!(
                "policy,milestone,clock,reached,reached_low,reached_high",
                "missed_finished?,missed_timed_out?,missed_stuck?,missed_quit?"
            )),
            "events.csv" => Self::Table(with_statistics!(
                "policy,kind,name,reached,reached_low,reached_high",
                "first_raids_p50,first_minutes_p50,first_days_p50?"
            )),
            "measures.csv" => Self::Table(with_statistics!("policy,measure,reached,reached_low,reached_high")),
            "loot.csv" => {
                Self::Table(with_statistics!("policy,target,resource,configured_share,share,share_low,share_high"))
            }
            "economy.csv" => Self::Table(with_statistics!("policy,counter")),
            "flows.csv" => Self::Table("policy,resource,direction,kind,name,mean"),
            "encounters.csv" => Self::Table("policy,target,encounter,pass_rate,low,high,met"),
            "milestone_histogram.csv" => Self::Table("policy,milestone,clock,value,count,cumulative_share"),
            "loot_histogram.csv" => Self::Table("policy,target,resource,value,count,cumulative_share"),
            "checks.csv" => {
                Self::Table("policy,check,metric,value,low,high,confidence,min,max,playthroughs,verdict,reason")
            }
            "playthroughs.csv" => Self::Table("policy,playthrough,outcome,*"),
            "trace.csv" => Self::Table("policy,playthrough,raid,minutes,target,chosen_by,*"),
            "compare.csv" => Self::Table("policy,metric,before,after,difference,low,high,change"),
            "sweep.csv" => Self::Table("*,policy,metric,value,low,high,checks"),
            "sensitivity.csv" => Self::Table(
                "policy,key,source,value,down,up,effect,low,high,elasticity,scaled_effect?,down_effect?,down_low?,down_high?,up_effect?,up_low?,up_high?,sides?",
            ),
            "optimize.csv" => Self::Table("kind,name,measured,before,after,difference,low,high,n"),
            "run.csv" => Self::Facts,
            "resolved.toml" => Self::Resolved,
            "tuned.toml" | "optimized.toml" => Self::Answer,
            "tuned.csv" => Self::AnswerSheet,
            _ if name.ends_with(".html") => Self::Page,
            _ => Self::Unknown,
        }
    }

    /// The option that says where it goes.
    pub fn option(self) -> &'static str {
        match self {
            Self::Values | Self::Schema => "--output",
            Self::Workbook(option) => option,
            Self::Junit => "--junit",
            Self::Markdown => "--markdown",
            _ => "--out",
        }
    }

    pub fn is_csv(self) -> bool {
        matches!(self, Self::Table(_) | Self::Facts | Self::AnswerSheet | Self::Values)
    }

    pub fn is_sealed(self) -> bool {
        matches!(self, Self::Answer | Self::AnswerSheet)
    }

    pub fn is_ours(self, path: &Path) -> io::Result<bool> {
        let [start, end] = start_and_end(path)?;
        let line = |number| start.trim_start_matches('\u{feff}').lines().nth(number).unwrap_or_default();
        let last_line = end.lines().last().unwrap_or_default();
        Ok(match self {
            Self::Table(columns) => has_columns(line(0), columns),
            Self::Facts => has_columns(line(0), "key,value") && line(1).replace(';', ",").starts_with("version,sim "),
            Self::Page => last_line.contains("<footer>Made by sim "),
            Self::Resolved => line(0) == "# The scenario as it ran, in one file.",
            Self::Answer => line(0).starts_with("# ") && line(0).contains(", found by `sim "),
            // `sim values` writes these columns too.
            Self::AnswerSheet => {
                let is_beside = |file: &Path, kind: Self| kind.is_ours(file).unwrap_or(false);
                has_columns(line(0), "key,value,was,source")
                    && (is_beside(&path.with_extension("toml"), Self::Answer)
                        || is_beside(&path.with_file_name("tune.html"), Self::Page))
            }
            Self::Values => has_columns(line(0), "key,value,was,source") && has_no_edit(path, line(0))?,
            Self::Schema => start.starts_with("{\n  \"$schema\"") && end.contains("\n  \"title\": \"sim scenario\""),
            Self::Workbook(_) => is_untouched_workbook(File::open(path)?),
            Self::Junit => last_line.starts_with("<!-- Made by sim ") || is_unsigned_junit(&start),
            Self::Markdown => {
                line(0).starts_with("## ") && last_line.starts_with("Made by sim ")
                    || is_unsigned_markdown(line(0), line(2)) && !start.contains("\nMade by sim ")
            }
            Self::Unknown => false,
        })
    }
}

fn start_and_end(path: &Path) -> io::Result<[String; 2]> {
    let (mut file, mut start, mut end) = (File::open(path)?, Vec::new(), Vec::new());
    (&file).take(START).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END)))?;
    file.read_to_end(&mut end)?;
    Ok([start, end].map(|bytes| String::from_utf8_lossy(&bytes).into()))
}

/// In any `--csv-style`.
fn has_columns(header: &str, pattern: &str) -> bool {
    fn fits(found: &[&str], wanted: &[&str]) -> bool {
        match wanted {
            [] => found.is_empty(),
            ["*", later @ ..] => (0..=found.len()).any(|skipped| fits(&found[skipped..], later)),
            [next, later @ ..] => {
                found.first() == Some(&next.trim_end_matches('?')) && fits(&found[1..], later)
                    || next.ends_with('?') && fits(found, later)
            }
        }
    }
    let found: Vec<&str> = header.split([',', ';']).map(|column| column.trim_matches('"')).collect();
    fits(&found, &pattern.split(',').collect::<Vec<_>>())
}

fn has_no_edit(path: &Path, header: &str) -> io::Result<bool> {
    let mut sheet =
        csv::ReaderBuilder::new().delimiter(if header.contains(';') { b';' } else { b',' }).from_path(path)?;
    Ok(sheet.byte_records().all(|row| row.is_ok_and(|row| row.get(1) == row.get(2))))
}

/// The first release put no name under its JUnit and Markdown files, so its wording has to tell.
fn is_unsigned_junit(start: &str) -> bool {
    let has_no_checks =
        start.contains(" tests=\"0\" skipped=\"0\" errors=\"0\" failures=\"0\"") && !start.contains("<testcase");
    start.starts_with("<?xml ")
        && (has_no_checks || start.contains(". The check is written at ") || start.contains("` is skipped for `"))
}

fn is_unsigned_markdown(title: &str, opening: &str) -> bool {
    let says_what_was_played = opening.contains(" playthrough") && opening.contains(", seed ");
    let is_a_tuning = title.ends_with(": tuning") && opening.to_lowercase().contains("every check");
    title.starts_with("## ") && (says_what_was_played || is_a_tuning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_may_lack_a_later_column_but_not_have_one_of_its_own() {
        let headers = ["a,b,c", "a;new;b;c", "\"a\",\"b\",\"c\"", "a,b", "a,b,c,notes", ""];
        assert_eq!(headers.map(|header| has_columns(header, "a,new?,b,c")), [true, true, true, false, false, false]);
        assert_eq!(["x,y,a", "a", "a,x"].map(|header| has_columns(header, "*,a")), [true, true, false]);
    }
}
