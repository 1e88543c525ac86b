//! Reads TOML as people type it, against a shape, and says exactly where it goes wrong.

use std::path::Path;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::shape::{FORMAT, KeyShape, Shape};
use super::syntax;
use crate::library::fs::error::{FileError, clipped};
use crate::rules::core::name;
use crate::rules::core::rule_note::BadValue;
use crate::rules::core::words::{only_if, thousands, typed_number};

const CONSEQUENCE_EXAMPLE: &str =
    " A consequence looks like { text = \"It burns.\", damage = \"3d6\", save = \"ref half\" }.";

type Node<'a> = Spanned<DeValue<'a>>;

/// An offset in the text, and what is wrong there.
type Miss = (usize, String);

/// The file as clean JSON: keys and fixed words in their proper spelling, and numbers as numbers.
pub fn conform(path: &Path, text: &str, shape: &Shape) -> Result<Value, FileError> {
    let (table, errors) = DeTable::parse_recoverable(text);
    let read = || {
        format(table.get_ref())?;
        if let Some(error) = errors.first() {
            let at = error.span().map_or(0, |span| span.start);
            return Err((at, syntax::explain(text, at, error.message())));
        }
        fields(table.get_ref(), 0, shape, shape)
    };
    read().map_err(|(offset, cause)| FileError::at(path, text, offset, cause))
}

fn entry<'a, 'i>(table: &'a DeTable<'i>, key: &str) -> Option<(usize, &'a Node<'i>)> {
    table
        .iter()
        .find(|(own, _)| name::same(own.get_ref(), key))
        .map(|(own, node)| (own.span().start, node))
}

fn format(table: &DeTable) -> Result<(), Miss> {
    let Some((_, node)) = entry(table, "format") else {
        return Ok(());
    };
    let cause = match number(node, "format").filter(|format| *format >= 1) {
        Some(FORMAT) => return Ok(()),
        Some(newer) => newer_format(newer, FORMAT),
        None => format!("`format` is the file format's version, and should be {FORMAT}"),
    };
    Err((node.span().start, cause))
}

pub fn newer_format(format: i64, newest: i64) -> String {
    format!(
        "it is in format {format}, from a newer ritual-workbench; this one reads format {newest}. Upgrade to open it"
    )
}

/// Puts a flaw at its key's place in the file, or as near as the file has one.
pub fn locate(path: &Path, text: &str, bad_value: &BadValue) -> FileError {
    let (table, _) = DeTable::parse_recoverable(text);
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let (mut offset, mut node) = (0, &root);
    for key in bad_value.key.split('.') {
        let next = match node.get_ref() {
            DeValue::Table(table) => entry(table, key),
            DeValue::Array(items) => key
                .parse::<usize>()
                .ok()
                .and_then(|i| items.get(i))
                .map(|n| (n.span().start, n)),
            _ => None,
        };
        let Some(next) = next else { break };
        (offset, node) = next;
    }
    FileError::at(path, text, offset, &bad_value.cause)
}

/// The `name` at the top of a file that may be broken further down.
pub fn own_name(text: &str) -> Option<String> {
    let (table, _) = DeTable::parse_recoverable(text);
    entry(table.get_ref(), "name")?
        .1
        .get_ref()
        .as_str()
        .map(|name| name.trim().to_owned())
}

fn fields(table: &DeTable, start: usize, shape: &Shape, root: &Shape) -> Result<Value, Miss> {
    let known = shape.fields();
    let mut map = Map::with_capacity(table.len());
    for (key, node) in table {
        let (at, key) = (key.span().start, key.get_ref().as_ref());
        let exact = known.iter().find(|field| field.name == key);
        let Some(field) = exact.or_else(|| known.iter().find(|field| name::same(&field.name, key)))
        else {
            if std::ptr::eq(shape, root) && name::same(key, "format") {
                continue;
            }
            return Err((at, unknown_key(key, known, root)));
        };
        let is_blank = |text: &str| matches!(name::fold(text).trim(), "" | "none");
        let may_be_blank =
            !field.required && matches!(field.shape, Shape::Word(_) | Shape::Formatted(_));
        if may_be_blank && node.get_ref().as_str().is_some_and(is_blank) {
            continue;
        }
        if map
            .insert(
                field.name.clone(),
                value(node, &field.name, &field.shape, root)?,
            )
            .is_some()
        {
            return Err((at, format!("`{}` is given twice", field.name)));
        }
    }
    match known
        .iter()
        .find(|field| field.required && !map.contains_key(&field.name))
    {
        Some(missing) => Err((start, format!("`{}` is missing", missing.name))),
        None => Ok(Value::Object(map)),
    }
}

fn unknown_key(key: &str, known: &[KeyShape], root: &Shape) -> String {
    let has_key = |fields: &[KeyShape]| fields.iter().any(|field| name::same(&field.name, key));
    let home = root
        .fields()
        .iter()
        .find(|section| has_key(section.shape.fields()));
    let advice = match home {
        _ if has_key(root.fields()) || name::same(key, "format") => {
            " It belongs at the top of the file, above every [section].".to_owned()
        }
        Some(section) => format!(" It belongs under [{}].", section.name),
        None => String::new(),
    };
    format!(
        "unknown key `{}`.{advice}{}",
        clipped(key, 60),
        name::hint(key, known.iter().map(|field| field.name.as_str()))
    )
}

fn value(node: &Node, key: &str, shape: &Shape, root: &Shape) -> Result<Value, Miss> {
    let at = node.span().start;
    let expected = |what: &str| {
        (
            at,
            format!("`{key}` should be {what}, and this is {}", describe(node)),
        )
    };
    let text = || match node.get_ref() {
        DeValue::String(text) => Ok(text.trim().to_owned()),
        DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
        _ => Err(expected("text in quotes")),
    };
    Ok(match (shape, node.get_ref()) {
        (Shape::Either { table, .. }, DeValue::Table(_)) => value(node, key, table, root)?,
        (Shape::Either { plain, .. }, _) => value(node, key, plain, root)?,
        (Shape::Flag, DeValue::Boolean(flag)) => Value::Bool(*flag),
        (Shape::Flag, _) => match text().unwrap_or_default().to_lowercase().as_str() {
            "true" | "yes" => Value::Bool(true),
            "false" | "no" => Value::Bool(false),
            _ => return Err(expected("true or false")),
        },
        (Shape::Number { least, most }, _) => {
            let Some(number) = number(node, key).filter(|n| (least..=most).contains(&n)) else {
                let (least, most) = (thousands(*least), thousands(*most));
                return Err((
                    at,
                    format!(
                        "`{key}` is a whole number from {least} to {most}, and this is {}",
                        describe(node)
                    ),
                ));
            };
            number.into()
        }
        (Shape::Text { may_be_empty }, _) => match text()? {
            text if text.is_empty() && !may_be_empty => {
                return Err((at, format!("`{key}` can't be empty")));
            }
            text => text.into(),
        },
        (Shape::Formatted(check), _) => {
            let text = text()?;
            check(&text).map_err(|cause| (at, cause.to_string()))?;
            text.into()
        }
        (Shape::Word(words), _) => {
            let typed = text().unwrap_or_default();
            let hint = || name::hint(&typed, words.iter().map(String::as_str));
            let word = words
                .iter()
                .find(|word| name::same(word, &typed) || spells_out(word, &typed));
            word.ok_or_else(|| {
                let list = words.join(", ");
                (
                    at,
                    format!(
                        "`{key}` is one of {list}, and this is {}.{}",
                        describe(node),
                        hint()
                    ),
                )
            })?
            .as_str()
            .into()
        }
        (Shape::List { most, .. }, DeValue::Array(items)) if items.len() > *most => {
            return Err((
                at,
                format!(
                    "`{key}` has {} entries, and the limit is {most}",
                    items.len()
                ),
            ));
        }
        (Shape::List { item, .. }, DeValue::Array(items)) => {
            let items = items.iter().filter(|node| {
                node.get_ref()
                    .as_str()
                    .is_none_or(|text| !text.trim().is_empty())
            });
            items
                .map(|node| value(node, key, item, root))
                .collect::<Result<_, _>>()?
        }
        (Shape::List { item, .. }, DeValue::String(text))
            if text.contains(',') && !item.is_prose() =>
        {
            return Err(expected("a list such as [\"one\", \"two\"]"));
        }
        (Shape::List { .. }, DeValue::String(text)) if text.trim().is_empty() => {
            Value::Array(Vec::new())
        }
        (Shape::List { item, .. }, _) => Value::Array(vec![value(node, key, item, root)?]),
        (Shape::Table(_), DeValue::Table(table)) if shape.is_prose() => {
            fields(table, at, shape, root).map_err(|(at, cause)| {
                let example = only_if(!cause.contains("look"), CONSEQUENCE_EXAMPLE);
                (at, cause + &example)
            })?
        }
        (Shape::Table(_), DeValue::Table(table)) => fields(table, at, shape, root)?,
        (Shape::Table(_), DeValue::String(_)) if let Some(field) = shape.short_key() => {
            serde_json::json!({ &field.name: value(node, key, &field.shape, root)? })
        }
        (Shape::Map(shape), DeValue::Table(table)) => own_keys(table, shape, root)?,
        (Shape::Table(_) | Shape::Map(_), _) => return Err(expected("a table")),
    })
}

/// "Constitution" for "con".
fn spells_out(word: &str, typed: &str) -> bool {
    const ABILITIES: [&str; 6] = [
        "strength",
        "dexterity",
        "constitution",
        "intelligence",
        "wisdom",
        "charisma",
    ];
    ABILITIES
        .iter()
        .any(|ability| ability[..3] == *word && typed.eq_ignore_ascii_case(ability))
}

fn own_keys(table: &DeTable, shape: &Shape, root: &Shape) -> Result<Value, Miss> {
    let mut seen = std::collections::HashSet::new();
    let mut map = Map::new();
    for (key, node) in table {
        let (at, key) = (key.span().start, key.get_ref().trim());
        if !seen.insert(name::skill_key(key)) {
            return Err((at, format!("`{}` is given twice", clipped(key, 60))));
        }
        map.insert(key.to_owned(), value(node, key, shape, root)?);
    }
    Ok(Value::Object(map))
}

fn describe(node: &Node) -> String {
    match node.get_ref() {
        DeValue::String(text) => format!("\"{}\"", clipped(text, 40)),
        DeValue::Integer(number) => clipped(&number.to_string(), 40),
        DeValue::Float(number) => clipped(number.as_str(), 40),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) => "a date".into(),
        DeValue::Array(_) => "a list".into(),
        DeValue::Table(_) => "a table".into(),
    }
}

fn number(node: &Node, key: &str) -> Option<i64> {
    match node.get_ref() {
        DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok(),
        DeValue::Float(n) => typed_number(n.as_str()),
        DeValue::String(text) if key.ends_with("gp") => typed_number(text),
        DeValue::String(text) if !text.contains(char::is_alphabetic) => typed_number(text),
        _ => None,
    }
}
