//! Reads a book's "Backlash" and "Failure", where their words are plain.

use regex_lite::Regex;

use super::plain::number;

use crate::rules::consequence::{AbilityDice, Consequence, Fate, Hits, Weariness};
use crate::rules::core::dice::D6s;
use crate::rules::core::formula::Formula;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, only_if};
use crate::rules::design::toll::Toll;

/// What a sentence plainly does to the casters.
#[derive(Default)]
struct Plain {
    does: Consequence,
    /// Nothing is said besides.
    is_whole: bool,
}

/// Whom of the casters the words name, if they say.
pub fn falls_on(text: &str) -> Option<Hits> {
    let everyone = pattern!(
        r"(?i)\b(all|each|every)( of)?( the)? (caster|performer|participant)|\b(the|secondary|both) (casters|performers)"
    );
    if everyone.is_match(text) {
        Some(Hits::Circle)
    } else {
        pattern!(r"(?i)\bprimary (caster|performer)")
            .is_match(text)
            .then_some(Hits::Leader)
    }
}

/// Types the first sentence, if it is about the casters and hangs on nothing.
fn plain(text: &str) -> Plain {
    let unbracketed = pattern!(r"\s*\([^()]*\)").replace_all(
        text.get(..text.floor_char_boundary(600))
            .unwrap_or_default(),
        "",
    );
    let (sentence, more) = unbracketed.split_once(". ").unwrap_or((&unbracketed, ""));
    let is_conditional = pattern!(r"(?i)\b(if|unless|per|for (each|every)|each (fail\w*|round|day|hour|time)|when(ever)?|sav(e|es|ing)|chance|may|must|or|target|not|cannot)\b").is_match(sentence);
    let is_about_casters =
        pattern!(r"(?i)\b(casters?|performers?|participants?|you)\b").is_match(sentence);
    let has_two_subjects = falls_on(sentence) == Some(Hits::Circle)
        && pattern!(r"(?i)primary caster (takes|is|becomes|gains|suffers)").is_match(sentence);
    let spares_leader = sentence.to_lowercase().contains("secondary")
        && !sentence.to_lowercase().contains("primary");
    if spares_leader || is_conditional || !is_about_casters || has_two_subjects {
        return Plain::default();
    }
    let mut does = Consequence::default();
    let mut rest = sentence.to_owned();
    let mut take = |pattern: &Regex| {
        let found = pattern.captures(&rest)?;
        let groups: Vec<String> = found
            .iter()
            .skip(1)
            .map(|own| own.map_or("", |own| own.as_str()).to_lowercase())
            .collect();
        rest = pattern.replace(&rest, " ").into_owned();
        Some(groups)
    };
    let amount = |text: &str| {
        number(text)
            .map_or(text.to_owned(), |n| n.to_string())
            .parse::<Formula>()
            .ok()
    };
    while let Some(found) = take(pattern!(
        r"(?i)\b(?:takes?|suffers?|and) (\d+d\d+(?:\+\d+)?|\d+|one|two) (?:points? of )?(?:([a-z]+) )?damage"
    )) {
        let ability = Ability::checked_by(&found[1]).or(Ability::parse(&found[1]));
        match ability {
            Some(ability) => *does.ability_damage.at(ability) = amount(&found[0]),
            None => (does.damage, does.damage_type) = (amount(&found[0]), found[1].clone()),
        }
    }
    if let Some(found) = take(pattern!(
        r"(?i)\b(?:is|are|becomes?|and|left|rendered) (exhausted|fatigued)"
    )) {
        does.weariness = Weariness::parse(&found[0]);
    }
    if let Some(found) = take(pattern!(
        r"(?i)\b(\d+d\d+|\d+|an?|one|two|three|four) (?:temporary )?negative levels?"
    )) {
        does.negative_levels = amount(&found[0]);
    }
    if take(pattern!(
        r"(?i)\b(?:reduced|drops?) to (?:-|–|−)1 (?:hit points?|hp)"
    ))
    .is_some()
    {
        does.fate = Some(Fate::Dying);
    }
    let filler = pattern!(
        r"(?i)\b(the|all|any|each|and|primary|secondary|casters?|performers?|you|takes?|gains?|suffers?|receives?|is|are|also|both)\b"
    );
    let is_whole = more.is_empty()
        && unbracketed.len() == text.len()
        && !filler
            .replace_all(&rest, "")
            .contains(char::is_alphanumeric);
    Plain { does, is_whole }
}

/// A book's "Backlash". What a toll has no key for stays as words.
pub fn toll(text: &str) -> Toll {
    let Plain { does, is_whole } = plain(text);
    let fixed = |formula: &Option<Formula>| {
        formula
            .as_ref()?
            .to_string()
            .parse::<i32>()
            .ok()
            .filter(|n| (0..=MAX_SMALL).contains(n))
    };
    let damage = match &does.damage {
        Some(dice) if does.damage_type != "nonlethal" => dice.to_string().parse::<D6s>().ok(),
        _ => None,
    };
    let (con, levels) = (
        fixed(&does.ability_damage.con),
        fixed(&does.negative_levels),
    );
    let only_con = AbilityDice {
        con: con.and(does.ability_damage.con.clone()),
        ..AbilityDice::default()
    };
    let fits = damage.is_some() == does.damage.is_some()
        && levels.is_some() == does.negative_levels.is_some()
        && only_con == does.ability_damage;
    Toll {
        damage: damage.unwrap_or_default(),
        ability_damage: con.unwrap_or(0),
        weariness: does.weariness,
        negative_levels: levels.unwrap_or(0),
        fate: does.fate,
        other: only_if(!(is_whole && fits), text),
        leader_only: (falls_on(text) == Some(Hits::Circle)).then_some(false),
        ..Toll::default()
    }
}

/// A book's "Failure".
pub fn failure(text: &str) -> Consequence {
    Consequence {
        text: text.to_owned(),
        ..plain(text).does
    }
}
