//! What each column of the data is, and the cells that both of its forms have.

use super::watch::Watched;
use crate::model::{Clock, Game, Metric, MetricNames, PolicyId, Series, limits};
use crate::scenario::{DataRow, DataSheet, Diagnostic, Origin, Problems, nearest, normal};
use crate::study::choose_policies;
use crate::words::{exact, quoted, some_of};

/// Columns of `playthroughs.csv` that need no comment.
const NOT_MEASUREMENTS: [&str; 3] = ["playthrough", "outcome", "played_as"];
/// Past these, an unknown heading gets no suggestion, which is slow to find.
const MOST_SUGGESTIONS: usize = 20;

pub struct Renaming {
    heading: String,
    name: String,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Policy,
    Count,
    Watched(Clock),
    Values(Series),
    Metric,
    Value,
    N,
}

pub struct Headings<'a> {
    pub game: &'a Game,
    pub names: &'a MetricNames,
    renamed: &'a [Renaming],
    policy: Policies,
    pub count: Option<usize>,
    pub watched: Option<(usize, Clock)>,
    pub values: Vec<(usize, Series)>,
    /// A dashboard's `metric`, `value` and `n`.
    pub figures: Option<[usize; 3]>,
    pub unused: Vec<(String, String)>,
}

enum Policies {
    All(PolicyId),
    /// The column that names them, and those that count.
    Named(usize, Vec<PolicyId>),
}

pub fn renamings(arguments: &[String]) -> Result<Vec<Renaming>, Problems> {
    let mut problems = Problems::default();
    let parse = |argument: &String| {
        let origin = Origin::argument("--column", argument);
        let no_name = || {
            Diagnostic::error(&origin, format!("`--column {argument}` gives no name"))
                .help("write HEADING=NAME, as in --column \"TH5 day=hall.5.days\"")
        };
        let (heading, name) = problems.note(argument.rsplit_once('=').ok_or_else(no_name))?;
        Some(Renaming { heading: normal(heading), name: normal(name), origin })
    };
    let renamed = arguments.iter().filter_map(parse).collect();
    problems.or(renamed)
}

/// A column of `playthroughs.csv`, on any clock.
fn series_named(names: &MetricNames, name: &str) -> Option<Series> {
    let Metric::Stat(series, _) = names.find(&format!("{name}.mean"))? else { return None };
    Some(series).filter(|series| !series.is_among_reached() && !matches!(series, Series::Haul(_)))
}

fn role_of(game: &Game, names: &MetricNames, name: &str) -> Option<Role> {
    series_named(names, name).map(Role::Values).or_else(|| match name {
        "policy" => Some(Role::Policy),
        "count" => Some(Role::Count),
        "metric" => Some(Role::Metric),
        "value" => Some(Role::Value),
        "n" => Some(Role::N),
        _ => {
            game.clocks().iter().copied().find(|it| name.strip_prefix("watched.") == Some(it.name())).map(Role::Watched)
        }
    })
}

fn renaming_of<'a>(renamed: &'a [Renaming], heading: &str) -> Option<&'a Renaming> {
    let heading = normal(heading);
    renamed.iter().rfind(|it| it.heading == heading)
}

pub fn is_known(game: &Game, names: &MetricNames, renamed: &[Renaming], heading: &str) -> bool {
    renaming_of(renamed, heading).is_some() || role_of(game, names, &normal(heading)).is_some()
}

fn similar(game: &Game, names: &MetricNames, name: &str) -> Option<String> {
    let means = names.alternatives(&format!("{name}.mean"));
    let mut valid: Vec<&str> = means.iter().filter_map(|mean| mean.strip_suffix(".mean")).collect();
    let watches: Vec<String> = game.clocks().iter().map(|clock| format!("watched.{}", clock.name())).collect();
    valid.retain(|name| series_named(names, name).is_some());
    valid.sort_unstable();
    let valid = valid.into_iter().chain(watches.iter().map(String::as_str));
    nearest(name, valid).filter(|_| name.contains('.')).map(|similar| format!("did you mean `{similar}`?"))
}

impl<'a> Headings<'a> {
    pub fn of(
        sheet: &DataSheet,
        game: &'a Game,
        names: &'a MetricNames,
        renamed: &'a [Renaming],
        policies: &[String],
    ) -> Result<Self, Problems> {
        let (mut roles, mut unused, mut problems) =
            (Vec::<(usize, Role, String)>::new(), Vec::new(), Problems::default());
        for (column, heading, origin) in sheet.headings() {
            let renaming = renaming_of(renamed, &heading);
            let name = renaming.map_or_else(|| normal(&heading), |it| it.name.clone());
            let is_twin = |role: Role, other: Role| {
                role == other || matches!([role, other], [Role::Watched(_), Role::Watched(_)])
            };
            match role_of(game, names, &name) {
                Some(role) if let Some((.., other)) = roles.iter().find(|it| is_twin(role, it.1)) => problems.add(
                    Diagnostic::error(&origin, format!("`{heading}` and `{other}` are columns for the same thing"))
                        .help("rename or remove the one that should not count"),
                ),
                Some(role) => roles.push((column, role, heading)),
                // Passing over a watch would take "not yet" for "never".
                None if renaming.is_some() || name.split(['.', '_']).next() == Some("watched") => {
                    let error = Diagnostic::error(
                        renaming.map_or(&origin, |it| &it.origin),
                        format!("unknown column `{name}`"),
                    );
                    let clocks = some_of(game.clocks().iter().map(|it| format!("`watched.{}`", it.name())), 5, "or");
                    let columns =
                        format!("a column is one of those of playthroughs.csv, or `policy`, `count`, {clocks}");
                    problems
                        .add(similar(game, names, &name).into_iter().chain([columns]).fold(error, Diagnostic::help));
                }
                None if NOT_MEASUREMENTS.contains(&name.as_str()) => {
                    unused.push((heading, "it is no measurement".into()))
                }
                None => {
                    let similar = (unused.len() < MOST_SUGGESTIONS).then(|| similar(game, names, &name)).flatten();
                    unused.push((heading, similar.unwrap_or("the scenario has nothing by that name".into())));
                }
            }
        }
        let column_of = |role| roles.iter().find(|it| it.1 == role).map(|it| it.0);
        let figures = match [Role::Metric, Role::Value, Role::N].map(column_of) {
            [Some(metric), Some(value), Some(n)] => Some([metric, value, n]),
            [Some(_), Some(_), None] => {
                let error = Diagnostic::error(&Origin::Default, format!("{} has no column `n`", sheet.name()));
                problems.add(error.help("`n` says how many players each figure rests on"));
                None
            }
            _ => None,
        };
        let metrics =
            || figures.into_iter().flat_map(|[metric, ..]| sheet.rows().filter_map(move |row| row.text(metric)));
        let labels = || sheet.headings().map(|(_, heading, _)| heading).chain(metrics());
        for Renaming { heading, origin, .. } in
            renamed.iter().filter(|it| labels().all(|label| normal(&label) != it.heading))
        {
            let error = Diagnostic::error(origin, format!("{} has no column `{heading}`", sheet.name()));
            problems.add(error.suggest(heading, labels().map(|label| normal(&label))));
        }

        let (mut values, mut watched) = (Vec::new(), None);
        for (column, role, heading) in roles.iter().cloned() {
            match (role, figures) {
                (Role::Watched(clock), _) => watched = Some((column, clock)),
                (Role::Values(series), None) if values.len() < limits::FIT_COLUMNS => values.push((column, series)),
                (Role::Values(_), None) => unused.push((heading, past_the_limit())),
                (Role::Values(_) | Role::Count, Some(_)) => unused.push((heading, "the sheet is a dashboard".into())),
                (Role::Metric | Role::Value | Role::N, None) => {
                    unused.push((heading, "the sheet is no dashboard".into()))
                }
                _ => {}
            }
        }
        if figures.is_none() && values.is_empty() && problems.count() == 0 {
            problems.add(no_columns(sheet, game, &unused));
        }
        let policy = problems.note(Policies::of(game, column_of(Role::Policy), policies));
        let Some(policy) = policy else { return Err(problems) };
        problems.or(Self {
            game,
            names,
            renamed,
            policy,
            count: column_of(Role::Count),
            watched,
            values,
            figures,
            unused,
        })
    }

    /// A dashboard's metrics can be renamed like columns.
    pub fn name_for(&self, label: &str) -> String {
        renaming_of(self.renamed, label).map_or_else(|| normal(label), |it| it.name.clone())
    }

    /// Whether every column may be empty, so that a player can leave no trace.
    pub fn are_all_milestones(&self, sheet: &DataSheet) -> bool {
        self.values.iter().filter(|(_, series)| matches!(series, Series::Time(..))).count() == sheet.headings().count()
    }

    /// `None` for a row that `--policy` leaves out.
    pub fn policy(&self, row: DataRow) -> Result<Option<PolicyId>, Diagnostic> {
        if let Some(stray) = row.stray_column() {
            let error = Diagnostic::error(&row.origin(stray), "this row has more cells than there are headings");
            return Err(error.help("a number with a comma in it needs quotes"));
        }
        let (column, chosen) = match &self.policy {
            Policies::All(policy) => return Ok(Some(*policy)),
            Policies::Named(column, chosen) => (*column, chosen),
        };
        let name = normal(&row.text(column).unwrap_or_default());
        match self.game.policy_named(&name) {
            Some(policy) => Ok(chosen.contains(&policy).then_some(policy)),
            None if name.is_empty() => Err(Diagnostic::error(&row.origin(column), "this row names no policy")),
            None => Err(Diagnostic::error(&row.origin(column), format!("unknown policy `{name}`"))
                .suggest(&name, self.game.policies.iter().map(|policy| &policy.name))),
        }
    }

    /// An empty cell is a watch to the end.
    pub fn watched(&self, row: DataRow) -> Result<Watched, Diagnostic> {
        let Some((column, clock)) = self.watched else {
            return Ok(Watched { clock: Clock::Raids, time: Watched::TO_THE_END });
        };
        let time = amount(row, column, Some(clock), clock.per() == 1)?;
        Ok(Watched { clock, time: time.map_or(Watched::TO_THE_END, |time| stored(time, clock)) })
    }
}

impl Policies {
    /// Without a column or a choice, a scenario's only mix stands for its players.
    fn of(game: &Game, column: Option<usize>, names: &[String]) -> Result<Self, Problems> {
        let chosen = choose_policies(game, names)?;
        let is_mix = |&policy: &PolicyId| names.is_empty() && !game.policies[policy].parts().is_empty();
        match (column, &chosen[..], &Vec::from_iter(chosen.iter().copied().filter(is_mix))[..]) {
            (Some(column), ..) => Ok(Self::Named(column, chosen)),
            (None, &[only], _) | (None, _, &[only]) => Ok(Self::All(only)),
            _ => {
                let names = some_of(chosen.iter().map(|&policy| quoted(&game.policies[policy].name)), 12, "or");
                let error = Diagnostic::error(&Origin::Default, "which kind of player is the data of?");
                Err(error.help(format!("name one of {names} with --policy, or give the data a `policy` column")).into())
            }
        }
    }
}

pub fn past_the_limit() -> String {
    format!("it is past the limit of {}", limits::FIT_COLUMNS)
}

fn no_columns(sheet: &DataSheet, game: &Game, unused: &[(String, String)]) -> Diagnostic {
    let error =
        Diagnostic::error(&Origin::Default, format!("no column of {} is one that the scenario has", sheet.name()));
    let example = game.playthrough_series().next().map(|series| game.series_name(series)).unwrap_or_default();
    let reasons = unused.iter().take(5).map(|(heading, why)| format!("`{heading}`: {why}"));
    reasons
        .fold(error, Diagnostic::help)
        .help(format!("use the headings that `sim --raw` writes into playthroughs.csv, or rename one with --column \"HEADING={example}\""))
        .help("a dashboard has the headings `metric`, `value` and `n`")
}

pub fn stored(time: f64, clock: Clock) -> u64 {
    (time * clock.per() as f64).round() as u64
}

/// On a clock that runs in seconds, a cell may hold a time such as `1:30:00`.
pub fn number(row: DataRow, column: usize, clock: Option<Clock>) -> Result<Option<f64>, Diagnostic> {
    row.number(column, clock.filter(|clock| clock.per() > 1).map(|clock| clock.per() as f64 / 60.0))
}

/// A number that is not negative.
pub fn amount(row: DataRow, column: usize, clock: Option<Clock>, is_whole: bool) -> Result<Option<f64>, Diagnostic> {
    let refuse =
        |number, why| Err(Diagnostic::error(&row.origin(column), format!("this cell holds {}, {why}", exact(number))));
    match number(row, column, clock)? {
        Some(number) if number < 0.0 => refuse(number, "which is below zero"),
        Some(number) if is_whole && number.fract() != 0.0 => refuse(number, "but its column counts in whole numbers"),
        number => Ok(number),
    }
}

/// A `count` or an `n`.
pub fn players(row: DataRow, column: usize) -> Result<f64, Diagnostic> {
    let refuse =
        |why| Diagnostic::error(&row.origin(column), format!("this cell should say how many players there are, {why}"));
    let players = amount(row, column, None, true)?.ok_or_else(|| refuse("but it is empty"))?;
    if players <= 1e12 { Ok(players) } else { Err(refuse("and that is too many")) }
}
