//! Finds a character's skills by their names and usual short forms, wherever they stand.

use std::ops::Range;

use regex_lite::Captures;

use super::cells::{self, Figure, Found};
use crate::library::import::plain::number;
use crate::rules::core::words::listing;
use crate::rules::core::{name, skill};

/// Each skill that has short forms or is from another book, and a pattern for those.
const SHORT_FORMS: [(&str, &str); 27] = [
    ("Concentration", r"conc(?:en|entr)?"),
    ("Spellcraft", r"spell ?craft|splcraft|s\.?craft|spellcr"),
    (
        "Use Magic Device",
        r"umd|use mag(?:ic(?:al)?|\.)? dev(?:ices?)?",
    ),
    ("Diplomacy", r"dip(?:l|lo|lom)?"),
    ("Gather Information", r"gather ?info"),
    ("Intimidate", r"intim|intimidation"),
    ("Sense Motive", r"sense ?mot(?:ive)?|s\. ?motive"),
    ("Move Silently", r"move ?sil(?:ent)?|m\. ?silently"),
    ("Decipher Script", r"decipher(?: scr)?"),
    ("Disable Device", r"disable(?: dev)?"),
    ("Escape Artist", r"escape art|esc\.? artist"),
    ("Handle Animal", r"handle an(?:im|imals)?"),
    ("Open Lock", r"open locks"),
    ("Sleight of Hand", r"soh|sleight"),
    ("Survival", r"surv"),
    ("Perception", r"perc|percep"),
    ("Acrobatics", r"acro"),
    ("Linguistics", r"ling"),
    ("Appraise", r"appr"),
    ("Autohypnosis", "autohypnosis"),
    ("Psicraft", "psicraft"),
    ("Use Psionic Device", "upd|use psionic device"),
    ("Martial Lore", "martial lore"),
    ("Truespeak", "truespeak"),
    ("Tumble", "tumbling"),
    ("Heal", "healing"),
    ("Use Rope", "rope use"),
];

/// Each kind of Knowledge, after the letters that are enough for it.
const LORES: [(&str, &str); 12] = [
    ("arch", "architecture and engineering"),
    ("arc", "arcana"),
    ("rel", "religion"),
    ("nat", "nature"),
    ("the pl", "the planes"),
    ("pla", "planes"),
    ("his", "history"),
    ("geo", "geography"),
    ("loc", "local"),
    ("dun", "dungeoneering"),
    ("nob", "nobility"),
    ("psi", "psionics"),
];

const WORDS: &str = r"arc(?:ana|ane)?|rel(?:ig|igion)?|nat(?:ure)?|(?:the\s+)?planes?|hist(?:ory)?|geo(?:graphy)?|local|dung(?:eon(?:s|eering)?)?|nob(?:ility)?(?: (?:and|&) royalty)?|psionics|arch(?:itecture)?(?: (?:and|&) engineering)?|eng(?:ineering)?";

fn names() -> &'static regex_lite::Regex {
    pattern!(&{
        let plain = skill::families()
            .filter(|family| !skill::has_specialties(family))
            .map(|name| name.replace(' ', r"\s+"));
        let plain = listing(
            plain.chain(SHORT_FORMS.iter().map(|own| own.1.to_owned())),
            "|",
        );
        let family = r"(knowledge|knowl?|kno|knw|kn|k|craft|profession|prof|perform|perf)\.?";
        format!(
            r"(?i)\b(?:{family}(?:\s*[(\[]([^()\[\]\d]{{1,80}})[)\]]|\s*[:/,-]?\s*({WORDS})\b\.?|(?::\s*| - | )([a-z]{{3,20}}(?: [a-z]{{3,20}})?))|({plain})\b\.?|(arcana|religion|dungeoneering)\b)"
        )
    })
}

/// The skills that a match of [`names`] stands for.
fn named(found: &Captures) -> Vec<String> {
    let group = |at| {
        found
            .get(at)
            .map(|own| listing(own.as_str().split_whitespace(), " "))
    };
    if let Some(written) = group(5) {
        let is_it = |forms: &str| {
            regex_lite::Regex::new(&format!("(?i)^(?:{forms})$"))
                .is_ok_and(|forms| forms.is_match(&written))
        };
        let skill = skill::families()
            .find(|own| name::same(own, &written))
            .or_else(|| SHORT_FORMS.iter().find(|own| is_it(own.1)).map(|own| own.0));
        return Vec::from_iter(skill.map(String::from));
    }
    let written = group(1).unwrap_or("k".into()).to_lowercase();
    let family = ["Knowledge", "Craft", "Profession", "Perform"]
        .into_iter()
        .find(|own| written.starts_with('k') || own.to_lowercase().starts_with(&written))
        .unwrap_or_default();
    if family == "Knowledge" && written.len() < 4 && found.get(4).is_some() {
        return Vec::new();
    }
    let kinds = [2, 3, 4, 6]
        .into_iter()
        .find_map(group)
        .unwrap_or_default()
        .to_lowercase();
    let spelt = |kind: &str| {
        let lore = LORES.iter().find(|own| {
            family == "Knowledge"
                && kind.starts_with(own.0)
                && (own.1.starts_with(kind.trim_end_matches('.')) || kind == "arcane")
        });
        format!("{family} ({})", lore.map_or(kind, |own| own.1))
    };
    let kinds = kinds
        .split([',', '/'])
        .map(|kind| kind.trim().trim_start_matches("and "));
    kinds
        .filter(|kind| !kind.is_empty() && !pattern!(r"^(?:any|all)\b").is_match(kind))
        .map(spelt)
        .collect()
}

/// A character's skills, and whether a dash before a number was taken as a mere separator.
pub struct Skills {
    pub found: Vec<Found<(String, i32)>>,
    pub dashes_separate: bool,
}

/// `scores_end` is where a stat block's scores end, since its own list comes after them.
pub fn skills(text: &str, scores_end: usize) -> Skills {
    let label = pattern!(
        r"(?im)(?:^|[.;] |\t)[ \t]*(?:trained |key |notable )?(?:skills?(?: name)?|skillsaves)\b(?: points)?"
    );
    let labels = || {
        label
            .find_iter(text)
            .filter(|found| !found.as_str().to_lowercase().ends_with("points"))
    };
    let mut lists = labels()
        .filter(|found| found.start() >= scores_end)
        .chain(labels())
        .take(6)
        .map(|found| list_from(text, found.end()));
    let mut found = lists
        .find(|list| !list.is_empty())
        .unwrap_or_else(|| anywhere(text, 0..text.len()));
    let written = |own: &Found<(String, i32)>| &text[own.place.clone()];
    let is_dashed = |own: &Found<(String, i32)>| {
        own.value.1 < 0 && pattern!(r"[\w)](?:-|–|—) ?\d|\s(?:-|–|—) \d").is_match(written(own))
    };
    let dashes_separate =
        found.iter().any(is_dashed) && !found.iter().any(|own| written(own).contains('+'));
    for own in &mut found {
        if dashes_separate && is_dashed(own) {
            own.value.1 = -own.value.1;
        }
    }
    found.truncate(200);
    Skills {
        found,
        dashes_separate,
    }
}

/// The skills from a label to the next part of the sheet, those that no book has among them.
fn list_from(text: &str, start: usize) -> Vec<Found<(String, i32)>> {
    let next_part = pattern!(
        r"(?im)(?:^[ \t]*|[.;] )(?:possessions|languages?|sq|feats|traits|tricks|(?:combat |other )?gear|special|spells|spell-like|environment|equipment|inventory|racial\s+modifiers|weapons?|attacks|items?|loot)\b|\bRacial\s+Modifiers"
    );
    let span = start
        ..next_part
            .find_at(text, start)
            .map_or(text.len(), |found| found.start());
    let mut list = anywhere(text, span.clone());
    // A long stretch with none is the end of the list.
    let gap = |at: usize| {
        list[at].place.start
            - if at == 0 {
                start
            } else {
                list[at - 1].place.end.min(list[at].place.start)
            }
    };
    list.truncate(
        (0..list.len())
            .find(|at| gap(*at) > 400)
            .unwrap_or(list.len()),
    );
    let end = list.last().map_or(start, |last| last.place.end);
    let end = text[end..span.end.max(end)]
        .find('\n')
        .map_or(span.end.max(end), |at| end + at);
    let unknown = pattern!(r"(?:^[: ]*|,\s+)([A-Z][a-z]+(?:\s[A-Za-z]+){0,2})\s(\+\d+)");
    for own in unknown.captures_iter(&text[start..end]) {
        let (Some(name), Some(bonus), Some(whole)) = (own.get(1), number(&own[2]), own.get(0))
        else {
            continue;
        };
        let place = start + name.start()..start + whole.end();
        if !is_in_brackets(text, place.start)
            && list
                .iter()
                .all(|known| known.place.end <= place.start || known.place.start >= place.end)
        {
            list.push(Found {
                value: (name.as_str().replace('\n', " "), bonus),
                place,
            });
        }
    }
    list
}

fn is_in_brackets(text: &str, at: usize) -> bool {
    crate::library::import::plain::has_open_bracket(
        &text[text.floor_char_boundary(at.saturating_sub(120))..at],
    )
}

fn anywhere(text: &str, span: Range<usize>) -> Vec<Found<(String, i32)>> {
    let place = |label: &Captures| {
        let own = label.get(0).map_or(0..0, |whole| whole.range());
        span.start + own.start..span.start + own.end
    };
    let are_joined = |a: &Captures, b: &Captures| {
        pattern!(r"^\s?(?:/|&|and)\s?$").is_match(&text[place(a).end..place(b).start])
    };
    let labels: Vec<Captures> = names()
        .captures_iter(&text[span.clone()])
        .take(1000)
        .collect();
    let mut all: Vec<Found<(String, i32)>> = Vec::new();
    for group in labels.chunk_by(are_joined) {
        let names = place(&group[0]).start..place(&group[group.len() - 1]).end;
        let Some(bonus) = bonus(text, names.clone()) else {
            continue;
        };
        // "Hide/Move Silently +9/+7" gives each its own, and "Listen and Spot +4" gives both the same.
        let mut values: Vec<i32> = text
            .get(names.end..bonus.place.end)
            .unwrap_or_default()
            .split('/')
            .filter_map(|own| number(own.trim_matches([' ', ':', '\n'])))
            .collect();
        if group.len() == 1 || values.len() != group.len() {
            values = vec![bonus.value; group.len()];
        }
        for (label, value) in group.iter().zip(values) {
            for skill in named(label) {
                if all
                    .iter()
                    .all(|own| !name::same_skill(&own.value.0, &skill))
                {
                    all.push(Found {
                        value: (skill, value),
                        place: bonus.place.clone(),
                    });
                }
            }
        }
    }
    all
}

/// The number just before or after a label, unless the label is only part of a remark.
fn bonus(text: &str, label: Range<usize>) -> Option<Found<i32>> {
    let before = &text[text[..label.start].rfind('\n').map_or(0, |at| at + 1)..label.start];
    if is_in_brackets(text, label.start) || before.ends_with(" or ") {
        return None;
    }
    let number_first = pattern!(r"(?:^|[,:;] ?)([-+]\d{1,2}) $")
        .captures(before)
        .and_then(|own| number(&own[1]));
    let bonus = match number_first {
        Some(value) => Found {
            value,
            place: label.start - before.len().min(3)..label.end,
        },
        None => cells::after(text, label, Figure::Bonus)?,
    };
    (bonus.value.abs() < 200 && text.is_char_boundary(bonus.place.start)).then_some(bonus)
}
