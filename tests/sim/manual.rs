//! The manual keeps up with the product.

use crate::frame::framed;
use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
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
    let studies = ["compare", "sweep", "sensitivity", "tune", "optimize"];
    for command in ["", "init", "validate", "values", "grid", "trace"].into_iter().chain(studies) {
        let help = project.sim(&format!("{command} -h")).exits(0).out;
        let flags = help
            .split([' ', '\n', ',', '<', '|', '>', '`'])
            .filter(|word| word.starts_with("--") && !["--help", "--version"].contains(word));
        flags.for_each(|flag| assert_mentions(&commands, &[flag]));
    }
}

#[test]
fn every_recipe_and_sample_of_formulas_events_and_days_plays() {
    let pages = ["recipes", "expressions", "events", "days", "metrics"].map(page).concat();
    let samples = pages.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let samples: Vec<&str> = samples.filter(|sample| !sample.contains("extends")).collect();
    assert!(samples.len() > 15);
    for sample in samples {
        let simulation = load(&framed(sample), &["run.playthroughs=2", "run.max_raids=300"]);
        simulation.and_then(|it| it.run().map(drop)).unwrap_or_else(|error| panic!("{error}"));
    }
}
