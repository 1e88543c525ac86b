//! Two rituals' differences, in words.

use serde_json::Value;

use crate::library::diff::{Diff, Difference};
use crate::report::format::{Page, Piece};
use crate::rules::core::words::{capital, count, listing, only_if, signed, thousands};
use crate::rules::modifiers::{self, toll};

/// A value of a file, without the parts that say nothing.
fn words(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::String(text) if text == "0d6" => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_i64().map_or(number.to_string(), thousands),
        Value::Array(items) => listing(items.iter().map(words), "; "),
        Value::Object(keys) => {
            let part = |(key, value): (&String, &Value)| match words(value) {
                own if own.is_empty() || own == "0" => String::new(),
                own if ["name", "text", "label"].contains(&key.as_str()) => own,
                _ if key == "successes" => count(value.as_i64().unwrap_or(0), "success"),
                own if key == "dc" => format!("DC {own}"),
                own => format!("{} {own}", key.replace('_', " ")),
            };
            listing(keys.iter().map(part), ", ")
        }
    }
}

/// These keys, left out, mean what the spell or the system has.
const INHERITED: [&str; 3] = ["effects.range", "effects.duration", "casting.skills"];

fn shown(key: &str, value: &Value) -> String {
    match words(value) {
        own if own.is_empty() && INHERITED.contains(&key) => "the usual".into(),
        own if own.is_empty() && value.is_boolean() => "no".into(),
        own if own.is_empty() => "none".into(),
        own => own,
    }
}

/// The designer's words for a key of the file.
fn label(key: &str) -> String {
    let name = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
    let rows = modifiers::all().map(|own| (own.row.key, own.row.label));
    let tolls = toll::USUAL
        .iter()
        .chain(toll::OF_BOOKS)
        .map(|own| (own.row.key, own.row.label));
    match key {
        "gm_notes" => "GM notes".into(),
        "printed_dc" => "Printed DC".into(),
        "success" => "On success".into(),
        "spell.name" => "Spell".into(),
        "spell.level" => "Level".into(),
        "spell.also_schools" => "Further schools".into(),
        "effects.area" => "Area doublings".into(),
        "effects.aura_reduction" => "Aura lowered by".into(),
        "limitations.limited_target_dc" => "Worth of the limited target".into(),
        "casting.materials_gp" => "Price of the materials".into(),
        "casting.focus_gp" => "Price of the focus".into(),
        "casting.min_helpers" => "Least helpers".into(),
        "casting.max_helpers" => "Most helpers".into(),
        "casting.learn_with" => "Skills to learn it with".into(),
        "casting.understanding" => "First skill".into(),
        "casting.save_dc" => "Save DC".into(),
        "toll.ability" => "Ability damage to".into(),
        "toll.xp" => "XP".into(),
        "toll.other" => "Other toll".into(),
        "toll.leader_only" => "The leader alone pays".into(),
        "toll.helpers" => "Each helper's toll".into(),
        "backlash.outcomes" => "Outcomes of failure".into(),
        "backlash.hits_helpers" => "Failure falls on the helpers too".into(),
        "backlash.hits" => "Failure falls on".into(),
        _ if let Some((_, label)) = rows.chain(tolls).find(|row| row.0 == key) => label.into(),
        _ if key.starts_with("spell.") => format!("The spell's own {name}"),
        _ => capital(&name),
    }
}

/// "Timing: any → rare".
pub fn line(own: &Difference) -> String {
    format!(
        "{}: {} → {}",
        label(&own.key),
        shown(&own.key, &own.before),
        shown(&own.key, &own.after)
    )
}

pub fn page(diff: &Diff) -> Page {
    let (from, to) = (diff.from, diff.to);
    let title = if from.name() == to.name() {
        format!("{}, against the original", to.name())
    } else {
        format!("From {} to {}", from.name(), to.name())
    };
    let [before, after] = diff.totals;
    let (old_total, total) = (from.system().terms().total, to.system().terms().total);
    let totals = format!("{old_total} {before} → {total} {after}, as mastered");
    let mut page = Page(vec![Piece::Title(title), Piece::Subtitle(totals)]);
    let (priced, others): (Vec<_>, Vec<_>) = diff
        .differences
        .iter()
        .partition(|own| own.change.is_some_and(|change| change != 0));

    if !priced.is_empty() {
        page.heading(&format!("What moves the {total}"));
    }
    for own in priced {
        page.fact(&signed(own.change.unwrap_or(0)), line(own));
    }
    if !others.is_empty() {
        page.heading("Other differences");
    }
    page.0
        .extend(others.into_iter().map(|own| Piece::Bullet(line(own))));
    page.text(only_if(diff.differences.is_empty(), "They are the same."));
    page
}
