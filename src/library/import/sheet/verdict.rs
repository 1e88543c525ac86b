//! Weighs one character's clues. A value is sure only if it is plainly given, and nothing disagrees with it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::clue::{Clue, Detail, Doubt, Key, Value, Weight};
use super::terms::List;
use super::tokens::{Kind, Tokens};
use super::{Candidate, PASTED_NOTES, PastedSheet, classes, owners, scan, tables};
use crate::library::import::remarks::Remarks;
use crate::rules::consequence::Fate;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::words::listing;
use crate::rules::party::character::Character;

/// Up to `most` characters.
pub fn read_all(lines: &[String], most: usize) -> Vec<(PastedSheet, Remarks)> {
    let lines: Vec<String> = lines.iter().map(|line| line.replace("**", "")).collect();
    let text = tables::beside_their_labels(&lines);
    let t = Tokens::of(text.trim_start_matches('\n'));
    let mut found = scan::scan(&t);
    owners::without_companions(&mut found);
    let sheets = owners::sheets(&t, &found.clues).into_iter().take(most);
    sheets
        .map(|(tokens, clues)| {
            let details: Vec<_> = found
                .details
                .iter()
                .filter(|own| tokens.contains(&own.0.start))
                .collect();
            read(&t, tokens, clues, &details)
        })
        .collect()
}

/// In a text with no plus signs, "Concentration-6" is more likely 6 than -6.
fn with_dashes_doubted(t: &Tokens, clues: Vec<Clue>) -> Vec<Clue> {
    let is_a_skill = |clue: &Clue| matches!(clue.key, Key::Skill(_));
    let has_pluses = clues
        .iter()
        .any(|clue| is_a_skill(clue) && t.words(clue.tokens.clone()).contains('+'));
    let readings = |clue: Clue| {
        let last = clue.tokens.end - 1;
        let is_joined = matches!(t.kind(last), Kind::Signed(_))
            && t.at(last - 1).place.end == t.at(last).place.start;
        if has_pluses || !is_joined || clue.number() >= 0 || !is_a_skill(&clue) {
            return vec![clue];
        }
        [-clue.number(), clue.number()]
            .map(|value| Clue {
                value: Value::Number(value),
                doubt: Some(Doubt::Dash),
                ..clue.clone()
            })
            .into()
    };
    clues.into_iter().flat_map(readings).collect()
}

fn doubt(clues: &[Clue]) -> Option<Doubt> {
    let (best, rest) = clues.split_first()?;
    let is_under_the_most = |other: &Clue| {
        best.key == Key::HitPoints && other.weight < best.weight && other.number() < best.number()
    };
    let disagrees = |other: &Clue| {
        other.value != best.value && other.weight > Weight::Hint && !is_under_the_most(other)
    };
    best.doubt.or(match best.weight {
        _ if rest.iter().any(disagrees) => Some(Doubt::Disagrees),
        Weight::Hint | Weight::Aside => Some(Doubt::Unlabelled),
        Weight::Plain | Weight::Listed => None,
    })
}

fn read(
    t: &Tokens,
    tokens: Range<usize>,
    clues: Vec<Clue>,
    details: &[&(Range<usize>, Detail)],
) -> (PastedSheet, Remarks) {
    let is_a_stat_block = details.iter().any(|own| matches!(own.1, Detail::Challenge));
    let has_a_list = clues
        .iter()
        .any(|clue| matches!(clue.key, Key::Skill(_)) && clue.weight == Weight::Listed);
    let mut by_key: BTreeMap<Key, Vec<Clue>> = BTreeMap::new();
    for clue in with_dashes_doubted(t, clues) {
        let counts = match &clue.key {
            // A stat block's XP is what it is worth.
            Key::Xp => !is_a_stat_block,
            Key::Skill(_) => clue.weight > Weight::Hint || !has_a_list,
            Key::Score(_) => clue.weight > Weight::Hint || clue.number() > 5,
            _ => true,
        };
        if counts
            && super::can_be(&clue.key, &clue.value)
            && (by_key.len() < 200 || by_key.contains_key(&clue.key))
        {
            by_key.entry(clue.key.clone()).or_default().push(clue);
        }
    }
    // Figures that differ throughout, with no title between them, are two sheets run together.
    let mut used: Vec<Range<usize>> = details
        .iter()
        .filter(|own| !matches!(own.1, Detail::Classes(_)))
        .map(|own| own.0.clone())
        .collect();
    let is_twofold = |clues: &&Vec<Clue>| {
        clues.iter().any(|own| {
            own.key.is_figure() && own.weight >= Weight::Plain && own.value != clues[0].value
        })
    };
    let is_a_blend = by_key.values().filter(is_twofold).count() >= 4;
    let words =
        |tokens: &Range<usize>| listing(t.words(tokens.clone()).split_whitespace().take(16), " ");
    let mut sheet = PastedSheet::blank();
    for (key, mut clues) in by_key {
        clues.sort_by_key(|clue| {
            (
                Reverse(clue.weight),
                Reverse(if key == Key::CasterLevel {
                    clue.number()
                } else {
                    0
                }),
            )
        });
        // One with a remark in brackets is kept in the notes too.
        if !(t.is(clues[0].tokens.end, "(")
            && matches!(key, Key::Skill(_))
            && t.kind(clues[0].tokens.end + 2) == Kind::Word)
        {
            used.push(clues[0].tokens.clone());
        }
        let candidates = clues.iter().take(30).map(|clue| Candidate {
            value: clue.value.clone(),
            words: words(&clue.tokens),
        });
        sheet.take(
            key,
            candidates.collect(),
            doubt(&clues).or(is_a_blend.then_some(Doubt::Anothers)),
        );
    }
    let mut all_classes = details.iter().filter_map(|own| {
        if let Detail::Classes(all) = &own.1 {
            Some((all, &own.0))
        } else {
            None
        }
    });
    if let Some((all, tokens)) = all_classes
        .clone()
        .find(|own| own.0[0].count.is_some())
        .or(all_classes.next())
    {
        let (values, doubt, ability) = classes::caster_levels(all, sheet.character.level);
        if !sheet.has(&Key::CasterLevel) {
            let words = words(&(tokens.start..tokens.end.max(tokens.start + 1)));
            let candidates = values.into_iter().map(|value| Candidate {
                value: Value::Number(value),
                words: words.clone(),
            });
            let is_a_guess =
                sheet.found[&Key::Level].doubt.is_some() || (is_a_stat_block && tokens.is_empty());
            sheet.take(
                Key::CasterLevel,
                candidates.collect(),
                doubt.or(is_a_guess.then_some(Doubt::ByClasses)),
            );
        }
        sheet.character.casting_ability = ability.unwrap_or_default();
    }
    details
        .iter()
        .for_each(|own| add(&mut sheet.character, &own.1));
    details
        .iter()
        .for_each(|own| add_to_art(&mut sheet.character, &own.1));
    sheet.check();
    let unread = unread(t, tokens, used);
    if !unread.is_empty() {
        sheet.character.notes = format!("{PASTED_NOTES}\n{}", unread.join("\n"));
    }
    let remarks = Remarks {
        unread,
        ..sheet.remarks()
    };
    (sheet, remarks)
}

fn add(character: &mut Character, detail: &Detail) {
    match detail {
        Detail::CastingAbility(ability) => character.casting_ability = *ability,
        Detail::Dead => character.harm.fate = Some(Fate::Dead),
        Detail::Art { level, skills } => {
            let art = character.thaumaturge.get_or_insert_default();
            art.art_level = (*level).min(MAX_SMALL);
            if let [understanding, shaping] = skills.as_slice() {
                (art.understanding, art.shaping) = (understanding.clone(), shaping.clone());
            }
        }
        Detail::Listed(List::Feats, feats) => {
            for feat in feats {
                add_all(&mut character.feats, [feat]);
                let school = feat
                    .strip_prefix("Spellcasting")
                    .map(|school| school.trim_matches([' ', '(', ')', ':']).to_owned());
                add_all(
                    &mut character.schools,
                    school.iter().filter(|school| !school.is_empty()),
                );
            }
        }
        Detail::Listed(List::Spells, names) => add_all(&mut character.spells, names),
        Detail::Listed(List::Schools, names) => add_all(&mut character.schools, names),
        Detail::Listed(List::Learned, names) => add_all(&mut character.learned, names),
        Detail::Listed(List::Mastered, names) => add_all(&mut character.mastered, names),
        _ => {}
    }
}

/// A path and a focus mean something only to a thaumaturge.
fn add_to_art(character: &mut Character, detail: &Detail) {
    match (&mut character.thaumaturge, detail) {
        (Some(art), Detail::Listed(List::Path, names)) => add_all(&mut art.path, names),
        (Some(art), Detail::Listed(List::Focus, names)) => add_all(&mut art.focus, names),
        _ => {}
    }
}

pub(super) fn add_all<'a>(list: &mut Vec<String>, names: impl IntoIterator<Item = &'a String>) {
    for own in names.into_iter().take(400_usize.saturating_sub(list.len())) {
        name::add(list, own);
    }
}

/// The lines that still say something once all that was read is taken out.
fn unread(t: &Tokens, tokens: Range<usize>, mut used: Vec<Range<usize>>) -> Vec<String> {
    used.sort_by_key(|range| range.start);
    let whole = t.place(tokens);
    let (mut rest, mut from) = (String::new(), whole.start);
    for place in used
        .into_iter()
        .filter(|own| !own.is_empty())
        .map(|own| t.place(own))
        .chain(std::iter::once(whole.end..whole.end))
    {
        rest += &t.text[from..place.start.max(from)];
        from = from.max(place.end);
    }
    let tidy = |line: &str| {
        listing(
            line.split([',', ';'])
                .filter(|part| part.contains(char::is_alphanumeric))
                .map(|part| part.trim_end_matches([' ', ':'])),
            ",",
        )
        .trim()
        .replace('\t', " ")
    };
    let is_a_heading = |line: &String| {
        line.len() < 20
            && !Tokens::of(line).has(1..5, |kind| !matches!(kind, Kind::Term(_) | Kind::Gap))
    };
    rest.lines()
        .map(tidy)
        .filter(|line| line.contains(char::is_alphabetic) && !is_a_heading(line))
        .collect()
}
