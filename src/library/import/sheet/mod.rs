//! Reads a character from a stat block: a table, a run-in paragraph, sections, or a builder's text.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use super::plain::{first_number, has_open_bracket, number, split_outside};
use crate::library::import::remarks::Remarks;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::limits::{MAX_HP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::skill::{self, Ability};
use crate::rules::core::words::{Word, listing, only_if};
use crate::rules::party::Party;
use crate::rules::party::character::Character;

/// Where the part of a sheet's notes begins that a later paste replaces.
const PASTED_NOTES: &str = "From the stat block:";

const BONUS: &str = r"((?:\+|-|–|−|—) ?\d+|\d+)";

fn abilities() -> &'static Regex {
    pattern!(&{
        let one = |ability: &Ability| {
            format!(
                r"\b{}(?:{})?\b[:\s]*(\d+|(?:-|–|—|−|Ø)+)",
                ability.label(),
                &ability.full_name()[3..]
            )
        };
        format!(
            "(?i){}",
            listing(Ability::ALL.iter().map(one), "[^A-Za-z]{1,20}")
        )
    })
}

fn saves() -> &'static Regex {
    pattern!(&format!(
        r"(?i)\bFort(?:itude)?:?\s*{BONUS}[^;]{{0,120}}?;?\s*\bRef(?:lex)?:?\s*{BONUS}[^;]{{0,120}}?;?\s*\bWill:?\s*{BONUS}"
    ))
}

pub(super) fn is_stat_block(text: &str) -> bool {
    abilities().is_match(text) || saves().is_match(text)
}

/// A sheet while it is being filled in from a stat block.
struct CharacterReader<'a> {
    text: &'a str,
    sheet: Character,
    remarks: Remarks,
    /// The parts of the text that have been read.
    used: Vec<Range<usize>>,
}

pub(super) fn read(text: &str) -> (Character, Remarks) {
    let mut reader = CharacterReader {
        text,
        sheet: Character::default(),
        remarks: Remarks::default(),
        used: Vec::new(),
    };
    reader.name();
    reader.level_and_hp();
    reader.saves();
    let statistics = reader.abilities();
    reader.skills_and_feats(statistics);
    reader.casting();
    reader.keep_the_rest();
    (reader.sheet, reader.remarks)
}

fn small(text: &str) -> Option<i32> {
    number(text).filter(|n| (-MAX_SMALL..=MAX_SMALL).contains(n))
}

impl<'a> CharacterReader<'a> {
    fn guess(&mut self, words: &str) {
        self.remarks.guessed.push(words.to_owned());
    }

    /// A pattern's first match, which is then counted as read.
    fn take(&mut self, pattern: &Regex) -> Option<Captures<'a>> {
        let found = pattern.captures(self.text)?;
        self.used.push(found.get(0)?.range());
        Some(found)
    }

    fn name(&mut self) {
        let line = self.text.lines().next().unwrap_or_default();
        let named = pattern!(r"(?i)^(?:character )?name:\s*")
            .find(line)
            .map_or(0, |label| label.end());
        let end = pattern!(r"(?i)\t|[:;]|\s\(?CR\s+\d|\sCR\d+$|,\s*(?:fe)?male\b|\s{3}")
            .find(&line[named..])
            .map_or(line.len(), |end| named + end.start());
        let name = line[named..end].trim().trim_end_matches(',');
        if name.is_empty()
            || name.len() > 200
            || is_stat_block(name)
            || name.eq_ignore_ascii_case("size/type")
        {
            self.sheet.name = "Pasted character".into();
            return self.guess("It has no name, and is called Pasted character.");
        }
        self.sheet.name = name.to_owned();
        self.used.push(0..end);
    }

    fn level_and_hp(&mut self) {
        let hp = pattern!(r"(?i)\b(?:hp|hit points):?[ \t]*(\d[\d,]*\d|\d)|\((\d[\d,]*) hp\)");
        self.sheet.hp = first_number(hp, self.text).filter(|hp| (1..=MAX_HP).contains(hp));
        self.take(hp);
        let hit_dice = pattern!(
            r"(?i)(?:\bHit Dice|\bHD):?\s*(\(?[\d/]+ ?d\d[^;\n]*)|\bhp:? [\d,]+(?: each)? \(([^)\n]*)\)"
        );
        let dice = hit_dice
            .captures(self.text)
            .and_then(|found| found.get(1).or(found.get(2)))
            .map_or("", |dice| dice.as_str());
        let counts = pattern!(r"(\d+)(?:/\d+)? ?d\d")
            .captures_iter(dice)
            .filter_map(|found| small(&found[1]));
        let level = first_number(pattern!(r"^(\d+) ?HD"), dice)
            .or(Some(counts.take(50).sum()).filter(|sum| *sum > 0));
        let stated = || {
            first_number(
                pattern!(r"(?i)(?:^|\n|character |, |; )level:?\s*(\d+)\b|\b(\d+) ?HD\b"),
                self.text,
            )
        };
        match level.or_else(stated) {
            Some(level) => self.sheet.level = level.clamp(1, MAX_SMALL),
            None => self.guess("No level or Hit Dice are given, so the level is 1."),
        }
    }

    fn saves(&mut self) {
        let Some(found) = saves().captures(self.text) else {
            return;
        };
        for (at, kind) in SaveKind::ALL.iter().enumerate() {
            *self.sheet.saves.at(*kind) = small(&found[at + 1]);
        }
        // One with a condition in brackets is kept in the notes too.
        self.used.extend(
            found
                .get(0)
                .filter(|whole| !whole.as_str().contains('('))
                .map(|whole| whole.range()),
        );
    }

    /// Gives where they stand, since the skills that count come after them.
    fn abilities(&mut self) -> usize {
        let Some(found) = self.take(abilities()) else {
            self.guess("No ability scores are given, so they are all 10.");
            return 0;
        };
        for (at, &ability) in Ability::ALL.iter().enumerate() {
            match small(&found[at + 1]) {
                Some(score) => *self.sheet.abilities.at(ability) = score,
                None => self.guess(&format!(
                    "{} is a dash, and is taken as 10.",
                    ability.label()
                )),
            }
        }
        found.get(0).map_or(0, |whole| whole.end())
    }

    /// The list after a label, to the end of its paragraph.
    fn list_after(&self, label: &Regex, from: usize) -> Option<(Range<usize>, &'a str)> {
        let found = label
            .find_at(self.text, from)
            .or_else(|| label.find(self.text))?;
        let next_label = pattern!(
            r"^(?:Possessions|Languages?|SQ|Feats|Skills|Traits|Tricks|(?:Combat |Other )?Gear|Special|Spell[s-]|Environment|Equipment|[A-Z][A-Za-z ]{1,30}:|[A-Z ]{5,}$)"
        );
        let (mut end, mut last) = (found.end(), "");
        for line in self.text[found.end()..].split_inclusive('\n').take(40) {
            let is_open = last.ends_with(',')
                || has_open_bracket(last)
                || !line.starts_with(char::is_uppercase)
                || (last.len() > 55 && last.ends_with(char::is_alphabetic) && line.contains(','));
            if end > found.end()
                && (!is_open || line.trim().is_empty() || next_label.is_match(line.trim_end()))
            {
                break;
            }
            (end, last) = (end + line.len(), line.trim_end());
        }
        let list = split_outside(&self.text[found.end()..end], &[". ", ".\n"])
            .first()
            .copied()?;
        let length = self.text[found.end()..].find(list)? + list.len();
        Some((found.start()..found.end() + length, list))
    }

    fn skills_and_feats(&mut self, from: usize) {
        let mut feats = String::new();
        if let Some((range, list)) = self.list_after(
            pattern!(r"(?m)(?:^|[.;] )(?:Skills(?: and Feats| & Feats|/Feats)?|SKILLS):?\s*"),
            from,
        ) {
            let has_feats = self.text[range.clone()]
                .get(..20)
                .is_some_and(|label| label.contains("Feats"));
            let list = list.replace('\n', " ");
            let parts = split_outside(&list, &[";"]);
            for skill in split_outside(parts[0], &[","]) {
                self.skill(skill);
            }
            let rest = listing(&parts[1..], "; ");
            if has_feats {
                feats = rest;
            } else if !rest.is_empty() {
                self.remarks.unread.push(rest);
            }
            self.used.push(range);
        }
        if feats.is_empty()
            && let Some((range, list)) =
                self.list_after(pattern!(r"(?m)(?:^|[.;] )(?:Feats|FEATS):?\s*"), from)
        {
            feats = list.replace('\n', " ");
            self.used.push(range);
        }
        for feat in split_outside(&feats, &[",", ";"]).into_iter().take(200) {
            // A bonus feat's B, or the book that it is from.
            let feat = pattern!(r"([a-z)]) ?(?:B|\(B\)|\[\w+\]|\*)+\.?$|\.$").replace(feat, "$1");
            if feat.contains(char::is_alphabetic) {
                name::add(&mut self.sheet.feats, &feat);
            }
        }
    }

    fn skill(&mut self, entry: &str) {
        let parts = pattern!(r"^(?:and )?([A-Za-z][A-Za-z' ]{1,40}?)\s*(?:\(([^()]{1,120})\))?\*?\s*((?:\+|-|–|−|—) ?\d+)(.*)").captures(entry);
        let read = parts.as_ref().and_then(|parts| {
            Some((
                parts.get(1)?.as_str(),
                parts.get(2).map(|own| own.as_str()),
                small(&parts[3])?,
            ))
        });
        let names: Vec<String> = match read {
            _ if self.sheet.skills.len() >= 200 => Vec::new(),
            Some((skill, None, _)) if !skill.contains(" or ") => vec![skill.to_owned()],
            Some((skill, Some(kinds), _))
                if skill::has_specialties(skill)
                    && !skill.contains(" or ")
                    && !pattern!(r"(?i)^(any|all)\b").is_match(kinds) =>
            {
                kinds
                    .split(',')
                    .map(|kind| format!("{skill} ({})", kind.trim().trim_start_matches("and ")))
                    .collect()
            }
            _ => Vec::new(),
        };
        for name in &names {
            self.sheet.set_skill(name, read.map(|(.., bonus)| bonus));
        }
        let says_more = parts.is_some_and(|parts| parts[4].contains(char::is_alphanumeric));
        if (names.is_empty() || says_more) && entry.contains(char::is_alphanumeric) {
            self.remarks.unread.push(format!("Skill: {entry}"));
        }
    }

    /// Only the level at which spells are cast counts, and not that of spell-like abilities or items.
    fn casting(&mut self) {
        let casts = pattern!(
            r"(?im)(?:\w+ ){0,2}(?:\([\w ]{1,40}\) )?(?:Spells|Extracts)(?: Prepared| Known| per Day)? ?\([^()\n]{0,120}?\b(?:CL|caster level):? ?(\d+)|^[a-z ]{3,30} \(CL (\d+)\):|\bcasts? (?:\w+ ){0,3}spells[\w ,]{0,30}? as (?:an? )?(\d+)\w\w[- ]level \w+"
        );
        let is_of_spells =
            |found: &Captures| !pattern!(r"(?i)like|innate|racial|scroll|wand").is_match(&found[0]);
        let level = |found: &Captures| {
            found
                .iter()
                .skip(1)
                .flatten()
                .next()
                .and_then(|level| small(level.as_str()))
        };
        let best = casts
            .captures_iter(self.text)
            .filter(is_of_spells)
            .min_by_key(|found| std::cmp::Reverse(level(found)));
        self.sheet.caster_level = best.as_ref().and_then(level).unwrap_or(0);
        if best.is_none() && pattern!(r"Spells (Prepared|Known)").is_match(self.text) {
            self.guess("They cast spells, but no caster level is given: set it on the sheet.");
        }
        let is_pathfinder = self.text.contains("CMB");
        let top = &self.text[..self.text.floor_char_boundary(160)];
        let by_class = best
            .as_ref()
            .and_then(|found| casting_ability(&found[0], is_pathfinder))
            .or_else(|| casting_ability(top, is_pathfinder));
        if let Some(ability) = by_class {
            self.sheet.casting_ability = ability;
            self.guess(&format!(
                "The casting ability is {}, by class.",
                ability.label()
            ));
        }
    }

    fn keep_the_rest(&mut self) {
        self.used.sort_by_key(|range| range.start);
        let (mut rest, mut from) = (String::new(), 0);
        for range in &self.used {
            rest += &self.text[from..range.start.max(from)];
            rest += only_if(self.text[range.clone()].ends_with('\n'), "\n").as_str();
            from = from.max(range.end);
        }
        rest += &self.text[from..];
        let is_heading = pattern!(
            r"(?i)^(defense|offense|statistics|tactics|abilities|saves|special abilities)$"
        );
        let lines = rest.lines().map(|line| {
            line.trim_matches([' ', '\t', ',', ';', ':'])
                .replace('\t', " ")
        });
        self.remarks.unread.extend(lines.filter(|line| {
            line.contains(char::is_alphanumeric) && !(line.len() < 20 && is_heading.is_match(line))
        }));
        if !self.remarks.unread.is_empty() {
            self.sheet.notes = format!("{PASTED_NOTES}\n{}", self.remarks.unread.join("\n"));
        }
    }
}

fn casting_ability(words: &str, is_pathfinder: bool) -> Option<Ability> {
    let classes = pattern!(
        r"(?i)\b(?:(wizard|wiz|magus|witch|alchemist|arcanist|abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter)|(cleric|clr|druid|drd|ranger|rgr|adept|adp|inquisitor|warpriest|hunter)|(sorcerer|sor|bard|brd|oracle|summoner|skald|bloodrager))s?\d*\b"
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

/// Adds a pasted character, or brings their sheet up to date. What happened in play, and what was added by hand, stays.
pub fn enter(party: &mut Party, pasted: &Character) {
    let Some(sheet) = party.named_mut(&pasted.name) else {
        return party.characters.push(pasted.clone());
    };
    (sheet.level, sheet.abilities, sheet.hp) =
        (pasted.level, pasted.abilities, pasted.hp.or(sheet.hp));
    for &kind in SaveKind::ALL {
        *sheet.saves.at(kind) = pasted.saves.get(kind).or(sheet.saves.get(kind));
    }
    if pasted.caster_level > 0 {
        // An ability chosen by hand outranks a guess from the class.
        if sheet.caster_level == 0 {
            sheet.casting_ability = pasted.casting_ability;
        }
        sheet.caster_level = pasted.caster_level;
    }
    for (skill, bonus) in &pasted.skills {
        sheet.set_skill(skill, Some(*bonus));
    }
    for feat in &pasted.feats {
        name::add(&mut sheet.feats, feat);
    }
    let own = sheet
        .notes
        .split(PASTED_NOTES)
        .next()
        .unwrap_or_default()
        .trim();
    sheet.notes = listing([own, &pasted.notes], "\n\n");
}
