//! The manual keeps up with the product.

use std::path::PathBuf;

use crate::frame::framed;
use crate::served::Served;
use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
}

/// The README, and each page of `docs/`.
fn all_pages() -> Vec<(PathBuf, String)> {
    let docs = in_repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([in_repository("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The paragraph before each fenced block, its language, and its lines.
fn blocks<'a>(page: &'a str) -> Vec<(String, &'a str, String)> {
    let parts: Vec<&str> = page.split("```").collect();
    let block = |&[before, block]: &[&'a str; 2]| {
        let paragraph: Vec<_> = before.trim_end().rsplit("\n\n").next().unwrap().split_whitespace().collect();
        let (language, lines) = block.split_once('\n').unwrap();
        (paragraph.join(" "), language, lines.lines().map(|line| line.trim_start().to_string() + "\n").collect())
    };
    parts.as_chunks().0.iter().map(block).collect()
}

/// Does what a reader of the page would, and returns how many commands that ran.
fn follow(page: &str, project: &Project) -> usize {
    let mut commands = 0;
    for (paragraph, language, lines) in blocks(page) {
        let file_after = |phrase| Some(paragraph.rsplit_once(phrase)?.1.trim_end_matches("`:"));
        if let Some(file) = file_after("Save this as `") {
            project.write(file, lines);
        } else if let Some(file) = file_after("Add this to `") {
            project.write(file, project.read(file) + &lines);
        } else if language == "sh" {
            for arguments in lines.lines().filter_map(|line| line.strip_prefix("sim ")) {
                match arguments.starts_with("live") {
                    true => _ = Served::start(project, arguments).board_when(|board| board["results"].is_object()),
                    false => _ = project.sim(arguments).exits(paragraph.contains("exit code is 1").into()),
                }
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn every_command_in_the_manual_runs() {
    let folder_for = |page: &str| if page.contains("\nsim init\n") { Project::with("") } else { Project::new() };
    assert!(all_pages().iter().map(|(_, page)| follow(page, &folder_for(page))).sum::<usize>() > 20);
}

#[test]
fn every_command_in_the_manual_is_one_line_that_any_shell_reads_alike() {
    for (path, page) in all_pages() {
        for (_, _, lines) in blocks(&page).into_iter().filter(|(_, language, _)| *language == "sh") {
            assert!(!lines.contains(['\\', '\'', '#', '&', '>', '$', ';', '`']), "{}: {lines}", path.display());
        }
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept =
            heading.trim_start_matches('#').trim().chars().filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (path, page) in all_pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_place = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == place)
            };
            assert!(target.exists() && (place.is_empty() || has_place()), "{}: {link}", path.display());
        }
    }
}

fn keys_in(schema: &serde_json::Value) -> Vec<String> {
    let own = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .flat_map(|(key, inner)| [vec![key.clone()], keys_in(inner)].concat());
    own.chain(["additionalProperties", "items"].iter().filter_map(|inner| schema.get(inner)).flat_map(keys_in))
        .collect()
}

#[test]
fn every_key_and_warning_is_in_the_manual() {
    let schema: serde_json::Value = serde_json::from_str(&Project::with("").sim("schema").out).unwrap();
    let (keys, scenarios, warnings) = (keys_in(&schema), page("scenarios"), page("warnings"));
    assert!(keys.len() > 70);
    for key in keys {
        assert!([format!("`{key}`"), format!("[{key}")].iter().any(|form| scenarios.contains(form)), "{key}");
    }
    for name in schema["properties"]["allow"]["anyOf"][1]["enum"].as_array().unwrap() {
        assert_mentions(&warnings, &[&format!("`{}`", name.as_str().unwrap())]);
    }
}

#[test]
fn every_flag_is_in_the_manual() {
    let (project, commands) = (Project::with(""), page("commands"));
    let studies = ["compare", "sweep", "sensitivity", "tune", "optimize", "fit"];
    for command in ["", "init", "live", "validate", "values", "grid", "trace"].into_iter().chain(studies) {
        let help = project.sim(&format!("{command} -h")).exits(0).out;
        let flags = help
            .split([' ', '\n', ',', '<', '|', '>', '`'])
            .filter(|word| word.starts_with("--") && !["--help", "--version"].contains(word));
        flags.for_each(|flag| assert_mentions(&commands, &[flag]));
    }
}

#[test]
fn every_recipe_and_sample_of_formulas_events_and_days_plays() {
    let pages = ["recipes", "expressions", "events", "days", "metrics", "families", "timers"].map(page).concat();
    let samples = pages.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let samples: Vec<&str> =
        samples.filter(|sample| !sample.contains("extends") && !sample.contains("file =")).collect();
    assert!(samples.len() > 15);
    for sample in samples {
        let simulation = load(&framed(sample), &["run.playthroughs=2", "run.max_raids=300"]);
        simulation.and_then(|it| it.run().map(drop)).unwrap_or_else(|error| panic!("{error}"));
    }
}
