//! The scenario format as a JSON Schema, for completion in editors.

use serde_json::{Map, Value, json};

use super::format::SCENARIO;
use super::shape::{Field, Leaf, Presence, Shape};

/// No key is required, since any of them may come from a file that this one extends.
pub fn json_schema() -> String {
    let mut schema = of_shape(&SCENARIO);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("sim scenario");
    schema["description"] = json!("A game economy for the Monte Carlo balance simulator sim.");
    schema["properties"]["set"]["additionalProperties"] = json!(true);
    format!("{schema:#}\n")
}

fn of_shape(shape: &Shape) -> Value {
    match shape {
        Shape::Leaf(leaf) => of_leaf(*leaf),
        Shape::Value(leaf, _) => or_formula(*leaf),
        Shape::Short(key, record) => json!({ "anyOf": [of_shape(record), record.part(key).map(of_shape)] }),
        Shape::Constant => {
            let number = of_leaf(Leaf::Number);
            json!({ "anyOf": [number, { "type": "array", "items": number, "minItems": 1 }] })
        }
        Shape::Rows => {
            let cell = json!({ "type": ["number", "string", "boolean"] });
            let cells = json!({ "anyOf": [cell, { "type": "array", "items": cell }, { "type": "object", "additionalProperties": cell }] });
            json!({ "type": "object", "additionalProperties": { "type": "object", "additionalProperties": cells } })
        }
        Shape::Range(max) => {
            let end = or_formula(Leaf::Whole { min: 0, max: *max });
            json!({ "anyOf": [end, { "type": "array", "items": end, "minItems": 2, "maxItems": 2 }] })
        }
        Shape::Record(fields) => {
            let properties: Map<String, Value> =
                fields.iter().map(|field| (field.key.into(), of_field(field))).collect();
            json!({ "type": "object", "properties": properties, "additionalProperties": false })
        }
        Shape::Definitions(_, most, entry) => {
            json!({ "type": "object", "additionalProperties": of_shape(entry), "maxProperties": most })
        }
        Shape::Mapping(entry) => json!({ "type": "object", "additionalProperties": of_shape(entry) }),
        Shape::List(item @ Shape::Leaf(_)) => {
            json!({ "anyOf": [{ "type": "array", "items": of_shape(item) }, of_shape(item)] })
        }
        Shape::List(item) => json!({ "type": "array", "items": of_shape(item) }),
    }
}

fn of_field(field: &Field) -> Value {
    let mut schema = of_shape(&field.shape);
    schema["description"] = json!(field.about);
    if let Presence::Default(text) = field.presence {
        schema["default"] = text.parse().unwrap_or(json!(text));
    }
    schema
}

fn or_formula(leaf: Leaf) -> Value {
    let mut schema = of_leaf(leaf);
    schema.as_object_mut().map(|schema| schema.remove("pattern"));
    schema
}

fn of_leaf(leaf: Leaf) -> Value {
    const WHOLE: &str = r"^\s*[0-9_]+(\.0*)?\s*$";
    const NUMBER: &str = r"^\s*-?[0-9_]*\.?[0-9]+\s*%?\s*$";
    let number_or_text = json!(["number", "string"]);
    match leaf {
        Leaf::Whole { min, max } => {
            json!({ "type": ["integer", "string"], "minimum": min, "maximum": max, "pattern": WHOLE })
        }
        Leaf::Share => json!({ "type": number_or_text, "minimum": 0, "maximum": 1, "pattern": NUMBER }),
        Leaf::Confidence => json!({ "type": number_or_text, "minimum": 0.5, "exclusiveMaximum": 1, "pattern": NUMBER }),
        Leaf::Weight | Leaf::Price | Leaf::Rate | Leaf::Wait => {
            json!({ "type": number_or_text, "minimum": 0, "pattern": NUMBER })
        }
        Leaf::Minutes => json!({ "type": number_or_text, "exclusiveMinimum": 0, "pattern": NUMBER }),
        Leaf::Number | Leaf::Bound | Leaf::Rolls => json!({ "type": number_or_text, "pattern": NUMBER }),
        Leaf::Word(words) => json!({ "enum": words }),
        Leaf::CellKey => json!({ "type": "string", "pattern": r"^\s*([0-9]+\s*,\s*[0-9]+|all)\s*$" }),
        Leaf::Condition | Leaf::Name | Leaf::Text => json!({ "type": "string" }),
    }
}
