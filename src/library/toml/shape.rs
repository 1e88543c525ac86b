//! The shape of a file, taken from the JSON Schema of its type. One description then serves editors,
//! the lenient reader, its limits and the writer's defaults.

use std::str::FromStr;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value};

use crate::rules::consequence::Healing;
use crate::rules::consequence::save::Save;
use crate::rules::core::dice::{Dice, TollDice};
use crate::rules::core::formula::{Formula, Lasting};
use crate::rules::core::time::Moment;

/// The version of the TOML files. The journal and the drafts have versions of their own.
pub const FORMAT: i64 = 1;

/// What a value in a file may be.
pub enum Shape {
    Flag,
    Number {
        least: i64,
        most: i64,
    },
    Text {
        may_be_empty: bool,
    },
    /// Text that has to parse, such as dice.
    Formatted(fn(&str) -> Result<(), Box<dyn std::error::Error>>),
    Word(Vec<String>),
    List {
        item: Box<Shape>,
        most: usize,
    },
    Table(Vec<KeyShape>),
    /// A plain value, or else a table.
    Either {
        plain: Box<Shape>,
        table: Box<Shape>,
    },
    /// A table with keys of the user's own.
    Map(Box<Shape>),
}

/// One key of a table.
pub struct KeyShape {
    pub name: String,
    pub shape: Shape,
    pub required: bool,
    pub default: Value,
    pub help: String,
}

fn parses_as<T: FromStr<Err: std::error::Error + 'static>>(
    text: &str,
) -> Result<(), Box<dyn std::error::Error>> {
    text.parse::<T>()?;
    Ok(())
}

/// How deep a consequence's `otherwise` and `if_saved` may go.
const MOST_NESTED: usize = 2;

/// The name of the type that a schema refers to.
fn type_name(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

/// The same for a key, which may be optional.
fn key_type(schema: &Value) -> Option<&str> {
    type_name(schema["anyOf"].get(0).unwrap_or(schema))
}

/// The schema for TOML editors, which know no null and should know `format`.
pub fn schema<T: JsonSchema>() -> Value {
    fn drop_nulls(value: &mut Value) {
        let is_null = |v: &Value| v.is_null() || v == "null" || v["type"] == "null";
        match value {
            Value::Array(items) => {
                items.retain(|item| !is_null(item));
                items.iter_mut().for_each(drop_nulls);
            }
            Value::Object(map) => {
                map.retain(|_, item| !item.is_null());
                map.values_mut().for_each(drop_nulls);
            }
            _ => {}
        }
    }
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    drop_nulls(&mut schema);
    schema["properties"]["format"] =
        serde_json::json!({ "description": "The file format's version.", "const": FORMAT });
    schema
}

impl Shape {
    pub fn of<T: JsonSchema>() -> Self {
        // Inlining, as for editors, would copy each type again at every level, on every launch.
        let mut generator = SchemaGenerator::default();
        let schema = T::json_schema(&mut generator).to_value();
        Self::from_schema(&schema, generator.definitions(), &[])
    }

    /// `within` has the names of the types that this one is inside.
    fn from_schema(schema: &Value, types: &Map<String, Value>, within: &[&str]) -> Self {
        if let Some(name) = type_name(schema) {
            return Self::from_schema(&types[name], types, &[within, &[name]].concat());
        }
        let inner = |schema: &Value| Self::from_schema(schema, types, within);
        let strings = |list: &Value| -> Vec<String> {
            list.as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(String::from)
                .collect()
        };
        match schema["anyOf"].as_array().map(Vec::as_slice) {
            Some([plain, table, ..]) if table["type"] != "null" => {
                return Self::Either {
                    plain: Box::new(inner(plain)),
                    table: Box::new(inner(table)),
                };
            }
            Some([present, ..]) => return inner(present),
            _ => {}
        }
        if schema["enum"].is_array() {
            return Self::Word(strings(&schema["enum"]));
        }
        match (
            schema["type"].get(0).unwrap_or(&schema["type"]).as_str(),
            schema["format"].as_str(),
        ) {
            (Some("boolean"), _) => Self::Flag,
            (Some("integer"), _) => Self::Number {
                least: schema["minimum"].as_i64().unwrap_or(i32::MIN.into()),
                most: schema["maximum"].as_i64().unwrap_or(i32::MAX.into()),
            },
            (Some("array"), _) => Self::List {
                item: Box::new(inner(&schema["items"])),
                most: schema["maxItems"]
                    .as_u64()
                    .map_or(usize::MAX, |most| most as usize),
            },
            (Some("object"), _) => match schema["properties"].as_object() {
                None => Self::Map(Box::new(inner(&schema["additionalProperties"]))),
                Some(properties) => {
                    let required = strings(&schema["required"]);
                    let field = |(name, schema): (&String, &Value)| KeyShape {
                        name: name.clone(),
                        shape: inner(schema),
                        required: required.contains(name),
                        default: schema["default"].clone(),
                        help: schema["description"]
                            .as_str()
                            .or_else(|| types[key_type(schema)?]["description"].as_str())
                            .unwrap_or_default()
                            .to_owned(),
                    };
                    let times_inside =
                        |name: &str| within.iter().filter(|own| **own == name).count();
                    let is_too_deep = |schema: &Value| {
                        key_type(schema).is_some_and(|name| times_inside(name) > MOST_NESTED)
                    };
                    Self::Table(
                        properties
                            .iter()
                            .filter(|(_, schema)| !is_too_deep(schema))
                            .map(field)
                            .collect(),
                    )
                }
            },
            (_, Some("dice")) => Self::Formatted(parses_as::<Dice>),
            (_, Some("d6s")) => Self::Formatted(parses_as::<TollDice>),
            (_, Some("formula")) => Self::Formatted(parses_as::<Formula>),
            (_, Some("healing")) => Self::Formatted(parses_as::<Healing>),
            (_, Some("lasting")) => Self::Formatted(parses_as::<Lasting>),
            (_, Some("save")) => Self::Formatted(parses_as::<Save>),
            (_, Some("moment")) => Self::Formatted(parses_as::<Moment>),
            _ => Self::Text {
                may_be_empty: schema["minLength"].is_null(),
            },
        }
    }

    pub fn fields(&self) -> &[KeyShape] {
        match self {
            Self::Table(fields) => fields,
            Self::Either { table, .. } => table.fields(),
            _ => &[],
        }
    }

    /// The key that a plain string stands for, where a table is expected.
    pub fn short_key(&self) -> Option<&KeyShape> {
        ["name", "text"]
            .iter()
            .find_map(|key| self.fields().iter().find(|field| field.name == *key))
    }

    /// Whether it is a table of words that may say more, which is written as a string until it does.
    pub fn is_prose(&self) -> bool {
        self.short_key()
            .is_some_and(|field| field.name == "text" && !field.required)
    }

    /// The shape under a key of a table or map, and the value that needs no writing.
    pub fn under(&self, key: &str) -> Option<(&Shape, &Value)> {
        match self {
            Self::Map(shape) => Some((shape, &Value::Null)),
            _ => self
                .fields()
                .iter()
                .find(|field| field.name == key)
                .map(|field| {
                    (
                        &field.shape,
                        if field.required {
                            &Value::Null
                        } else {
                            &field.default
                        },
                    )
                }),
        }
    }
}
