//! Puts together what is found in a pasted text, one character at a time.

use std::ops::Range;

use regex_lite::Captures;

use super::cells::{self, Found};
use super::{Missing, PASTED_NOTES, PastedSheet, figures, level, names, skills};
use crate::library::import::plain::{number, split_outside};
use crate::library::import::remarks::Remarks;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::party::character::Character;

/// A character's numbers are looked for only this far into their text. The rest goes in their notes.
const LONGEST_SHEET: usize = 32 * 1024;

fn plain_text(lines: &[String]) -> String {
    let lines: Vec<String> = lines.iter().map(|line| line.replace("**", "")).collect();
    cells::beside_their_labels(&lines)
        .trim_start_matches(['\n', ' '])
        .to_owned()
}

/// Whether there is enough of a sheet in it to be sure that it is one.
pub fn has_a_character(sheet: &PastedSheet) -> bool {
    let lacking =
        |is_it: fn(&Missing) -> bool| sheet.missing.iter().filter(|own| is_it(own)).count();
    lacking(|own| matches!(own, Missing::Score(_))) <= 2
        || lacking(|own| matches!(own, Missing::Save(_))) == 0
        || (sheet.character.hp.is_some() && !sheet.character.skills.is_empty())
}

/// Up to `most` characters. The last has whatever text is left.
pub fn read_all(lines: &[String], most: usize) -> Vec<(PastedSheet, Remarks)> {
    let text = plain_text(lines);
    let (mut sheets, mut rest) = (Vec::new(), text.as_str());
    loop {
        let searched = names::without_companions(&rest[..rest.floor_char_boundary(LONGEST_SHEET)]);
        let next = if sheets.len() + 1 < most {
            names::next_character(&searched)
        } else {
            None
        };
        sheets.push(read(
            &rest[..next.unwrap_or(rest.len())],
            &searched[..next.unwrap_or(searched.len())],
        ));
        match next {
            Some(next) => rest = &rest[next..],
            None => return sheets,
        }
    }
}

/// `text` is the start of `whole`, with any familiar's numbers blanked out.
fn read(whole: &str, text: &str) -> (PastedSheet, Remarks) {
    let (mut sheet, mut remarks, mut used) =
        (PastedSheet::default(), Remarks::default(), Vec::new());
    fn value<T>(found: Option<Found<T>>, used: &mut Vec<Range<usize>>) -> Option<T> {
        found.map(|found| {
            used.push(found.place);
            found.value
        })
    }
    sheet.take(
        value(names::name(text), &mut used),
        level::level(text),
        value(figures::hit_points(text), &mut used),
    );
    sheet.take_scores(
        figures::scores(text).map(|found| value(found, &mut used)),
        figures::saves(text).map(|found| value(found, &mut used)),
    );
    sheet.character.xp = value(figures::xp(text), &mut used);
    let scores_end = figures::six_scores().find(text).map_or(0, |row| row.end());
    let skills = skills::skills(text, scores_end);
    if skills.found.is_empty() {
        sheet.missing.push(Missing::Skills);
    }
    for Found {
        value: (skill, bonus),
        place,
    } in skills.found
    {
        sheet.character.set_skill(&skill, Some(bonus));
        // One with a remark in brackets is kept in the notes too.
        if !pattern!(r"^\s*\((?:\+|-|–)\d+ [a-z]").is_match(&text[place.end..]) {
            used.push(place);
        }
    }
    sheet.character.feats = value(feats(text, scores_end), &mut used).unwrap_or_default();
    remarks.guessed = sheet.guesses();
    if skills.dashes_separate {
        remarks.guessed.push(
            "A dash between a skill and its number is taken as a separator, and not as a minus."
                .into(),
        );
    }
    casting(&text.replace('\n', " "), &mut sheet.character, &mut remarks);
    remarks.unread = unread(whole, used);
    if !remarks.unread.is_empty() {
        sheet.character.notes = format!("{PASTED_NOTES}\n{}", remarks.unread.join("\n"));
    }
    (sheet, remarks)
}

/// The list after the label, with commas between or one on each line.
fn feats(text: &str, from: usize) -> Option<Found<Vec<String>>> {
    let label = pattern!(
        r"(?im)(?:^[ \t]*|[.;] )(?:(skills(?:\s+and\s+| & |/)feats[^;]{0,2000};)|feats\b)[ \t:]*\n?"
    );
    let found = label
        .captures_at(text, from)
        .or_else(|| label.captures(text))?;
    let start = found.get(0)?.end();
    let next_part = pattern!(
        r"(?i)\.(?:\s|$)|\n[ \t]*(?:\n|$|(?:possessions|languages?|sq|skills?\b[^ ]|skills |traits|tricks|(?:combat |other )?gear|special\b|spells|spell-like|environment|equipment)|[a-z ]{2,30}:(?:\n|\t| \d))"
    );
    let end = next_part
        .find_at(text, start)
        .map_or(text.len(), |own| own.start());
    let list = &text[start..end].replace("-\n", "-");
    let list = if split_outside(list, &[","]).len() > 1 {
        list.replace('\n', " ")
    } else {
        list.replace('\n', ",")
    };
    let mut feats = Vec::new();
    for feat in split_outside(&list, &[",", ";"]).into_iter().take(200) {
        // A bonus feat's B, or the book that it is from.
        let feat = pattern!(r"([a-z)]) ?(?:B|\(B\)|\[\w+\]|\*)+$").replace(feat, "$1");
        if feat.contains(char::is_alphabetic) && feat.len() <= 80 {
            name::add(&mut feats, &feat);
        }
    }
    Some(Found {
        value: feats,
        place: if found.get(1).is_some() {
            start
        } else {
            found.get(0)?.start()
        }..end,
    })
}

/// Only the level at which spells are cast counts, and not that of spell-like abilities or items.
fn casting(text: &str, sheet: &mut Character, remarks: &mut Remarks) {
    let casts = pattern!(&format!(
        r"(?i)(?:\w+ ){{0,2}}(?:\([\w ]{{1,40}}\) )?(?:Spells|Extracts)(?: Prepared| Known| per Day)? ?\([^()]{{0,120}}?\b(?:CL|caster level):? ?(\d+)|\b(?:{}) \(CL (\d+)\):|\bcasts? (?:\w+ ){{0,3}}spells[\w ,]{{0,30}}? as (?:an? )?(\d+)\w\w[- ]+level \w+|\bcaster level[:\t] *(\d+)",
        level::CLASSES
    ));
    let is_of_spells =
        |found: &Captures| !pattern!(r"(?i)like|innate|racial|scroll|wand").is_match(&found[0]);
    let level = |found: &Captures| {
        number(found.iter().skip(1).flatten().next()?.as_str()).filter(|level| *level <= MAX_SMALL)
    };
    let best = casts
        .captures_iter(text)
        .filter(is_of_spells)
        .min_by_key(|found| std::cmp::Reverse(level(found)));
    sheet.caster_level = best.as_ref().and_then(level).unwrap_or(0);
    let is_pathfinder = text.contains("CMB");
    let by_class = best
        .as_ref()
        .and_then(|found| casting_ability(&found[0], is_pathfinder))
        .or_else(|| casting_ability(&text[..text.floor_char_boundary(400)], is_pathfinder));
    if let Some(ability) = by_class {
        sheet.casting_ability = ability;
        remarks.guessed.push(format!(
            "The casting ability is {}, by class.",
            ability.label()
        ));
    }
    if best.is_none() && (by_class.is_some() || pattern!(r"Spells (Prepared|Known)").is_match(text))
    {
        remarks
            .guessed
            .push("No caster level was found. Only channeled and occult rituals need one.".into());
    }
}

fn casting_ability(words: &str, is_pathfinder: bool) -> Option<Ability> {
    let classes = pattern!(
        r"(?i)\b(?:(wizard|wiz|magus|witch|alchemist|arcanist|archivist|beguiler|duskblade|abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter)|(cleric|clr|druid|drd|ranger|rgr|adept|adp|inquisitor|warpriest|hunter|shaman)|(sorcerer|sor|bard|brd|oracle|summoner|skald|bloodrager|warlock|warmage|favou?red soul|dread necromancer))s?\d*\b"
    );
    let Some(found) = classes.captures(words) else {
        let paladins = if is_pathfinder {
            Ability::Cha
        } else {
            Ability::Wis
        };
        return pattern!(r"(?i)\b(paladins?|pal\d)")
            .is_match(words)
            .then_some(paladins);
    };
    [Ability::Int, Ability::Wis, Ability::Cha]
        .into_iter()
        .zip(1..)
        .find(|(_, group)| found.get(*group).is_some())
        .map(|(ability, _)| ability)
}

/// The lines that still say something once all that was read is taken out.
fn unread(text: &str, mut used: Vec<Range<usize>>) -> Vec<String> {
    used.sort_by_key(|range| range.start);
    let (mut rest, mut from) = (String::new(), 0);
    for range in &used {
        rest += text.get(from..range.start.max(from)).unwrap_or_default();
        from = from.max(range.end);
    }
    rest += text.get(from..).unwrap_or_default();
    let is_heading = pattern!(
        r"(?i)^(defense|offense|statistics|tactics|abilities|saves|skills|name|special abilities)$"
    );
    let lines = rest.lines().map(|line| {
        pattern!(r"\s*([,;])(?:\s*[,;])*")
            .replace_all(line, "$1")
            .trim_matches([' ', '\t', ',', ';', ':'])
            .replace('\t', " ")
    });
    lines
        .filter(|line| {
            line.contains(char::is_alphabetic) && !(line.len() < 20 && is_heading.is_match(line))
        })
        .collect()
}
