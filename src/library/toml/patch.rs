//! Changes only the values that changed in a TOML text, and keeps its comments and order.

use serde_json::Value as Json;
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

use super::shape::Shape;
use super::{comments, order};
use crate::rules::core::name;

const WIDTH: usize = 80;

/// `text`, which reads as `old`, made to read as `new` and rid of the `forbidden` dotted keys. A default is
/// not written.
pub fn patch(
    text: &str,
    old: &Json,
    new: &Json,
    shape: &Shape,
    forbidden: &[&str],
) -> Result<String, toml_edit::TomlError> {
    if !text.is_empty() && !text.ends_with('\n') {
        let patched = patch(&format!("{text}\n"), old, new, shape, forbidden)?;
        return Ok(patched.strip_suffix('\n').unwrap_or(&patched).to_owned());
    }
    let (title, body) = comments::split_title(text);
    let mut document: DocumentMut = body.parse()?;
    let reprinted = document.to_string();
    let had_values = !document.get_values().is_empty();
    table(document.as_table_mut(), old, new, shape, true);
    forbidden
        .iter()
        .for_each(|key| remove(document.as_table_mut(), key));
    let mut patched = order::restore(body, &reprinted, document.to_string());
    if !had_values && !document.get_values().is_empty() {
        patched = comments::part_from_first_table(&patched, body);
    }
    let patched = if body.starts_with('\n') {
        &patched
    } else {
        patched.trim_start_matches('\n')
    };
    Ok(comments::restore(text, format!("{title}{patched}")))
}

/// A key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let keys = || table.iter().map(|(own, _)| own);
    keys()
        .find(|own| own.trim() == key)
        .or_else(|| keys().find(|own| name::same(own, key)))
        .map(String::from)
}

fn remove(table: &mut dyn TableLike, dotted: &str) {
    let (key, rest) = dotted
        .split_once('.')
        .map_or((dotted, None), |(key, rest)| (key, Some(rest)));
    let Some(key) = spelling(table, key) else {
        return;
    };
    match (rest, table.get_mut(&key).and_then(Item::as_table_like_mut)) {
        (Some(rest), Some(inner)) => remove(inner, rest),
        (Some(_), None) => {}
        (None, _) => drop(table.remove(&key)),
    }
}

/// A table is printed where it was read, unless it forgets that place.
fn unplace(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => unplace(inner),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(unplace),
            _ => {}
        }
    }
}

/// A table that opened its file has no blank line above it.
fn set_apart(table: &mut Table) {
    let lead = table
        .decor()
        .prefix()
        .and_then(RawString::as_str)
        .unwrap_or_default();
    let lead = format!("\n{}", lead.trim_start_matches('\n'));
    table.decor_mut().set_prefix(lead);
}

fn table(table: &mut dyn TableLike, old: &Json, new: &Json, shape: &Shape, top: bool) {
    let keys = |json: &Json| {
        json.as_object()
            .into_iter()
            .flat_map(|map| map.keys().cloned())
            .collect::<Vec<_>>()
    };
    let gone = keys(old).into_iter().filter(|key| new.get(key).is_none());
    for key in gone.chain(keys(new)) {
        let (old, new) = (&old[&key], &new[&key]);
        if old == new {
            continue;
        }
        let Some((shape, default)) = shape.under(&key) else {
            continue;
        };
        let Some(written) = spelling(table, &key) else {
            if new != default && !new.is_null() {
                table.insert(&key, fresh_item(new, shape, top));
            }
            continue;
        };
        let Some(item) = table.get_mut(&written) else {
            continue;
        };
        let annotated = item
            .as_value()
            .is_some_and(|value| has_comment(value.decor().suffix()));
        if !new.is_null() {
            change(item, old, new, shape, top);
        }
        let says_more = item.as_table_like().is_some_and(|inner| !inner.is_empty());
        if new.is_null() || (new == default && !annotated && !says_more) {
            table.remove(&written);
        }
    }
}

fn has_comment(decor: Option<&RawString>) -> bool {
    text_of(decor).contains('#')
}

fn change(item: &mut Item, old: &Json, new: &Json, shape: &Shape, top: bool) {
    match (item, shape) {
        (Item::Table(inner), Shape::Table(_) | Shape::Map(_) | Shape::Either { .. }) => {
            table(inner, old, new, shape, false)
        }
        (Item::ArrayOfTables(tables), Shape::List { item: shape, .. }) => {
            let mut changed = ArrayOfTables::new();
            for (source, new) in pair_up(old, new) {
                changed.push(
                    match source.and_then(|i| tables.get(i).map(|kept| (i, kept.clone()))) {
                        Some((i, mut kept)) => {
                            table(&mut kept, &old[i], new, shape, false);
                            if i == 0 && !changed.is_empty() {
                                set_apart(&mut kept);
                            }
                            kept
                        }
                        None => fresh_table(new, shape),
                    },
                );
            }
            let first = tables.get(0).and_then(Table::position);
            if !changed.iter().filter_map(Table::position).is_sorted() {
                changed.iter_mut().for_each(unplace);
            }
            if let Some(table) = changed
                .get_mut(0)
                .filter(|table| table.position().is_none())
            {
                table.set_position(first);
            }
            *tables = changed;
        }
        (Item::Value(value), _) => change_value(value, old, new, shape),
        (item, _) => *item = fresh_item(new, shape, top),
    }
}

fn change_value(value: &mut Value, old: &Json, new: &Json, shape: &Shape) {
    match (value, shape) {
        _ if old == new => {}
        (Value::InlineTable(inner), Shape::Table(_) | Shape::Map(_) | Shape::Either { .. }) => {
            let keys = inner.len();
            table(inner, old, new, shape, false);
            if inner.len() != keys && !inner.to_string().trim().contains('\n') {
                inner.fmt();
            }
        }
        (Value::Array(items), Shape::List { item: shape, .. })
            if !items.is_empty() && old.as_array().is_some_and(|old| old.len() == items.len()) =>
        {
            change_array(items, old, new, shape);
        }
        (value, _) => {
            let decor = value.decor().clone();
            *value = fresh(new, shape);
            *value.decor_mut() = decor;
        }
    }
}

fn text_of(decor: Option<&RawString>) -> &str {
    decor.and_then(RawString::as_str).unwrap_or_default()
}

/// Takes what stands between a list's last entry and the line of its closing bracket.
fn take_last_comment(items: &mut Array) -> String {
    let mut tail = text_of(Some(items.trailing())).to_owned();
    if !items.trailing_comma()
        && let Some(last) = items.iter_mut().last()
    {
        tail.insert_str(0, text_of(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let (comment, closing) = tail.split_at(tail.rfind('\n').unwrap_or(0));
    items.set_trailing(closing);
    comment.to_owned()
}

fn change_array(items: &mut Array, old: &Json, new: &Json, shape: &Shape) {
    let is_laid_out = items.to_string().trim().contains('\n');
    let mut last_comment = take_last_comment(items);
    let was: Vec<Value> = items.iter().cloned().collect();
    let lead = was
        .last()
        .and_then(|last| last.decor().prefix()?.as_str()?.rsplit_once('\n'));
    let indent = lead.map(|(_, indent)| format!("\n{indent}"));
    items.clear();
    for (source, new) in pair_up(old, new) {
        items.push_formatted(
            match source.and_then(|i| was.get(i).map(|kept| (i, kept.clone()))) {
                Some((i, mut kept)) => {
                    change_value(&mut kept, &old[i], new, shape);
                    kept
                }
                None => fresh(new, shape).decorated(indent.as_deref().unwrap_or(" "), ""),
            },
        );
    }
    // The comment stays on its line, which now leads to another entry or else to the bracket.
    let last_kept = pair_up(old, new)
        .iter()
        .position(|pair| pair.0.is_some_and(|at| at + 1 == was.len()));
    if let Some(next) = last_kept.and_then(|at| items.get_mut(at + 1)) {
        let lead = text_of(next.decor().prefix()).to_owned();
        let lead = if last_comment.is_empty() || lead.contains('\n') {
            lead
        } else {
            format!("\n{lead}")
        };
        next.decor_mut()
            .set_prefix(std::mem::take(&mut last_comment) + &lead);
    }
    items.set_trailing(last_comment + text_of(Some(items.trailing())));
    if !is_laid_out && items.len() != was.len() {
        lay_out(items);
    }
}

/// Whether an old entry and a new one are the same, given whether they stand in the same place.
type Likeness<'a> = &'a dyn Fn(&Json, &Json, bool) -> bool;

/// For each new entry of a list, the old one that it continues: an equal one, one of the same name, or
/// else whichever stood in its place.
fn pair_up<'a>(old: &Json, new: &'a Json) -> Vec<(Option<usize>, &'a Json)> {
    let mut free: Vec<Option<&Json>> = old.as_array().into_iter().flatten().map(Some).collect();
    let mut pairs: Vec<(Option<usize>, &Json)> = new
        .as_array()
        .into_iter()
        .flatten()
        .map(|n| (None, n))
        .collect();
    let in_place = free.len() == pairs.len();
    let tests: [Likeness; 3] = [
        &|old, new, _| old == new,
        &|old, new, _| old.get("name").is_some() && old["name"] == new["name"],
        &|_, _, same_place| in_place && same_place,
    ];
    for test in tests {
        for (at, (source, new)) in pairs
            .iter_mut()
            .enumerate()
            .filter(|(_, pair)| pair.0.is_none())
        {
            *source =
                (0..free.len()).find(|i| free[*i].is_some_and(|old| test(old, new, *i == at)));
            if let Some(i) = *source {
                free[i] = None;
            }
        }
    }
    pairs
}

/// The entries of a table that are not at their defaults.
fn worth_writing<'a>(json: &'a Json, shape: &'a Shape) -> impl Iterator<Item = (&'a str, Value)> {
    json.as_object()
        .into_iter()
        .flatten()
        .filter_map(move |(key, value)| {
            let (shape, default) = shape.under(key)?;
            (value != default && !value.is_null()).then(|| (key.as_str(), fresh(value, shape)))
        })
}

fn fresh_table(json: &Json, shape: &Shape) -> Table {
    worth_writing(json, shape).collect()
}

/// At the top of a file, tables get a [header].
fn fresh_item(json: &Json, shape: &Shape, top: bool) -> Item {
    match (json, shape) {
        (Json::Object(_), _) if top => Item::Table(fresh_table(json, shape)),
        (Json::Array(items), Shape::List { item, .. })
            if top && items.first().is_some_and(Json::is_object) =>
        {
            Item::ArrayOfTables(items.iter().map(|json| fresh_table(json, item)).collect())
        }
        _ => Item::Value(fresh(json, shape)),
    }
}

pub fn fresh(json: &Json, shape: &Shape) -> Value {
    match (json, shape) {
        (Json::Bool(flag), _) => (*flag).into(),
        (Json::Number(number), _) => number.as_i64().unwrap_or(0).into(),
        (Json::Array(items), Shape::List { item, .. }) => {
            let mut array: Array = items.iter().map(|json| fresh(json, item)).collect();
            lay_out(&mut array);
            array.into()
        }
        (Json::Object(_), _) => {
            let table: InlineTable = worth_writing(json, shape).collect();
            match table.get("text") {
                Some(words) if table.len() == 1 && shape.is_prose() => words.clone(),
                _ => table.into(),
            }
        }
        _ => json.as_str().unwrap_or_default().into(),
    }
}

/// On one line if it fits, else an entry a line.
fn lay_out(array: &mut Array) {
    array.fmt();
    if array.to_string().len() > WIDTH {
        array
            .iter_mut()
            .for_each(|item| item.decor_mut().set_prefix("\n  "));
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::design::Design;

    fn patched(text: &str, change: impl FnOnce(&mut Design)) -> String {
        let mut design: Design = toml::from_str(text).unwrap();
        let old = serde_json::to_value(&design).unwrap();
        change(&mut design);
        patch(
            text,
            &old,
            &serde_json::to_value(&design).unwrap(),
            &Shape::of::<Design>(),
            &[],
        )
        .unwrap()
    }

    #[test]
    fn only_the_changed_value_is_touched() {
        let text = "# mine\nname = 'Ward'\n\n[toll]\nxp   = 5 # dear\n";
        assert_eq!(
            patched(text, |design| design.toll.xp = 7),
            text.replace('5', "7")
        );
    }

    #[test]
    fn a_new_table_has_only_what_is_not_at_its_default() {
        assert_eq!(
            patched("name = \"Ward\"\n", |design| design.toll.xp = 7),
            "name = \"Ward\"\n\n[toll]\nxp = 7\n"
        );
    }

    #[test]
    fn the_entries_that_stay_in_a_list_keep_their_comments() {
        let text = "name = \"Ward\"\ntags = [\n  \"a\", # first\n  \"b\", # second\n]\n";
        let after = patched(text, |design| drop(design.tags.remove(0)));
        assert!(
            after.contains("\"b\", # second") && !after.contains("\"a\""),
            "{after}"
        );
    }
}
