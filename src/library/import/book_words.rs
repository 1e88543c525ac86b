//! Reads a book's "Backlash" and "Failure", where their words are plain.

use regex_lite::Regex;

use super::plain::number;
use crate::rules::consequence::{AbilityDice, Consequence, Fate, Hits, Weariness};
use crate::rules::core::dice::TollDice;
use crate::rules::core::formula::Formula;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, only_if};
use crate::rules::design::toll::{Toll, TollAbilityDamage};

/// What some words plainly do to a caster.
#[derive(Clone, Default, PartialEq)]
struct PlainHarm {
    does: Consequence,
    permanent_negative_levels: i32,
}

/// What a passage plainly does to the leader and to each helper.
#[derive(Default)]
struct StatedHarm {
    leader: PlainHarm,
    helpers: PlainHarm,
    /// It says something besides.
    says_more: bool,
    /// What it says besides sounds like harm.
    harms_more: bool,
}

/// Whom the words name: in its first group everyone, in its second the helpers, and else the leader.
fn subjects() -> &'static Regex {
    pattern!(
        r"(?i)\b(?:((?:the )?(?:primary(?: caster| performer)?|caster|performer) and (?:all |any |each |every |the |her |his |their )*secondary (?:caster|performer)s?|(?:all|each|every|both)(?: of)?(?: the)? (?:caster|performer|participant)s?|(?:the )?(?:casters|performers|participants))|((?:all |any |each |every |the )*(?:secondary|other) (?:caster|performer)s?)|(?:the )?(?:primary )?(?:caster|performer)|you)\b"
    )
}

/// Whom of the casters the words name, if they say.
pub fn falls_on(text: &str) -> Option<Hits> {
    if subjects()
        .captures_iter(text)
        .any(|found| found.get(1).or(found.get(2)).is_some())
    {
        return Some(Hits::Circle);
    }
    pattern!(r"(?i)\bprimary (caster|performer)")
        .is_match(text)
        .then_some(Hits::Leader)
}

/// Reads each sentence that is about the casters and hangs on nothing.
fn stated_harm(text: &str) -> StatedHarm {
    let unbracketed =
        pattern!(r"\s*\([^()]*\)").replace_all(&text[..text.floor_char_boundary(600)], "");
    let mut stated = StatedHarm {
        says_more: unbracketed.len() != text.len(),
        ..StatedHarm::default()
    };
    let is_conditional = pattern!(
        r"(?i)\b(if|unless|per|for (each|every)|each (fail\w*|round|day|hour|time)|when(ever)?|sav(e|es|ing)|chance|may|must|or|target|not|cannot|instead|otherwise)\b"
    );
    let mut last_subject = "the caster";
    for written in unbracketed.split(". ") {
        // "They" and "she" are whoever the sentence before was about.
        let sentence = &*pattern!(r"(?i)\b(?:they|s?he)\b").replace(
            written,
            if subjects().is_match(written) {
                ""
            } else {
                last_subject
            },
        );
        last_subject = subjects()
            .find(written)
            .map_or(last_subject, |own| own.as_str());
        if is_conditional.is_match(sentence) || !subjects().is_match(sentence) {
            stated.says_more = true;
            stated.harms_more |= names_harm(sentence);
            // What follows a condition may hang on it.
            if is_conditional.is_match(sentence) {
                stated.harms_more |= names_harm(&text[text.find(written).unwrap_or(0)..]);
                break;
            }
            continue;
        }
        let found: Vec<_> = subjects().captures_iter(sentence).collect();
        for (at, subject) in found.iter().enumerate() {
            // What stands before the first is theirs too, as in "5d6 points of fire damage to caster".
            let start = |at: usize| {
                found
                    .get(at)
                    .and_then(|own| own.get(0))
                    .map_or(sentence.len(), |own| own.start())
            };
            let clause = subjects().replace(
                &sentence[if at == 0 { 0 } else { start(at) }..start(at + 1)],
                " ",
            );
            let (is_everyone, is_helpers) = (subject.get(1).is_some(), subject.get(2).is_some());
            let harmed = [
                (!is_helpers, &mut stated.leader),
                (is_everyone || is_helpers, &mut stated.helpers),
            ];
            for rest in harmed
                .into_iter()
                .filter(|own| own.0)
                .map(|own| add_harm(own.1, &clause))
            {
                stated.says_more |= rest.contains(char::is_alphanumeric);
                stated.harms_more |= names_harm(&rest);
            }
        }
    }
    stated
}

fn names_harm(text: &str) -> bool {
    pattern!(r"(?i)\b(damage|drain\w*|negative level|exhaust|fatigue|dies?\b|death|dead|slain|kill|hit points?|blind|deaf|stun|sicken|nauseat|disease|curse)").is_match(&text[..text.floor_char_boundary(2000)])
}

/// Whether a passage names harm that is only kept as words.
pub fn has_unread_harm(text: &str) -> bool {
    stated_harm(text).harms_more || names_harm(&text[text.floor_char_boundary(600)..])
}

/// Gives what was not read of the clause.
fn add_harm(harm: &mut PlainHarm, clause: &str) -> String {
    let (does, mut rest) = (&mut harm.does, clause.to_owned());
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
        r"(?i)\b(\d+d\d+(?: ?\+ ?\d+)?|\d+|one|two|three|four) (?:(?:hit )?points? of )?(?:temporary )?(?:([a-z]+(?: energy)?) )?(?:and ([a-z]+) )?damage"
    )) {
        let abilities: Vec<Ability> = found[1..]
            .iter()
            .filter_map(|word| Ability::checked_by(word).or(Ability::parse(word)))
            .collect();
        abilities
            .iter()
            .for_each(|ability| *does.ability_damage.at(*ability) = amount(&found[0]));
        if abilities.is_empty() {
            (does.damage, does.damage_type) = (amount(&found[0]), found[1].replace("untyped", ""));
        }
    }
    if let Some(found) = take(pattern!(
        r"(?i)\b(?:is|are|becomes?|and|left|rendered) (?:also |both |each |then )?(exhausted|fatigued)"
    )) {
        does.weariness = Weariness::parse(&found[0]);
    }
    while let Some(found) = take(pattern!(
        r"(?i)\b(\d+d\d+|\d+|an?|one|two|three|four) (?:temporary |(permanent) )?negative levels?"
    )) {
        match number(&found[0]) {
            Some(levels) if !found[1].is_empty() => {
                harm.permanent_negative_levels = levels.min(MAX_SMALL)
            }
            _ => does.negative_levels = amount(&found[0]),
        }
    }
    if take(pattern!(
        r"(?i)\b(?:reduced|drops?) to (?:-|–|−)1 (?:hit points?|hp)"
    ))
    .is_some()
    {
        does.fate = Some(Fate::Dying);
    }
    if take(pattern!(
        r"(?i)\b(?:dies|die|(?:is|are) (?:killed|slain)|death of)\b"
    ))
    .is_some()
    {
        does.fate = Some(Fate::Dead);
    }
    let filler = pattern!(
        r"(?i)\b(the|all|each|and|to|while|takes?|gains?|suffers?|receives?|deals?|is|are|also|both|additionally|in addition)\b"
    );
    filler.replace_all(&rest, "").into_owned()
}

impl PlainHarm {
    /// As a toll, and whether a toll has a key for all of it.
    fn as_toll(&self) -> (Toll, bool) {
        let does = &self.does;
        let fixed = |formula: &Option<Formula>| {
            formula
                .as_ref()?
                .to_string()
                .parse::<i32>()
                .ok()
                .filter(|n| (0..=MAX_SMALL).contains(n))
        };
        let damage = match &does.damage {
            Some(dice) if does.damage_type != "nonlethal" => {
                dice.to_string().parse::<TollDice>().ok()
            }
            _ => None,
        };
        let only_con = AbilityDice {
            con: does.ability_damage.con.clone(),
            ..AbilityDice::default()
        };
        let ability_damage = match fixed(&does.ability_damage.con) {
            Some(points) if only_con == does.ability_damage => TollAbilityDamage::Points(points),
            _ if does.ability_damage == AbilityDice::default() => TollAbilityDamage::default(),
            _ => TollAbilityDamage::Dice(Box::new(does.ability_damage.clone())),
        };
        let levels = fixed(&does.negative_levels);
        let fits = damage.is_some() == does.damage.is_some()
            && levels.is_some() == does.negative_levels.is_some()
            && does.damage_type.is_empty();
        (
            Toll {
                damage: damage.unwrap_or_default(),
                ability_damage,
                weariness: does.weariness,
                negative_levels: levels.unwrap_or(0),
                permanent_negative_levels: self.permanent_negative_levels,
                fate: does.fate,
                ..Toll::default()
            },
            fits,
        )
    }
}

/// A book's "Backlash". What a toll has no key for stays as words.
pub fn toll(text: &str) -> Toll {
    let stated = stated_harm(text);
    let ((mut toll, leaders_fits), (theirs, theirs_fits)) =
        (stated.leader.as_toll(), stated.helpers.as_toll());
    if theirs == toll {
        toll.leader_only = (falls_on(text) == Some(Hits::Circle)).then_some(false);
    } else if theirs != Toll::default() {
        toll.helpers = Some(Box::new(theirs));
    }
    toll.other = only_if(stated.says_more || !leaders_fits || !theirs_fits, text);
    toll.in_words = !toll.other.is_empty();
    toll
}

/// A book's "Failure", and whom it falls on. Where the helpers' harm differs, the leader's is the one that lands.
pub fn failure(text: &str) -> (Consequence, Option<Hits>) {
    let StatedHarm {
        leader, helpers, ..
    } = stated_harm(text);
    let is_the_leaders = leader != helpers && leader != PlainHarm::default();
    let hits = if is_the_leaders {
        Some(Hits::Leader)
    } else {
        falls_on(text)
    };
    let is_unnamed = falls_on(text).is_none();
    let levels = Some(leader.permanent_negative_levels)
        .filter(|levels| *levels > 0)
        .and_then(|levels| levels.to_string().parse().ok());
    let secret = ["Falsehood", "Delusion", "Betrayal"]
        .iter()
        .any(|kind| text.starts_with(kind));
    (
        Consequence {
            text: text.to_owned(),
            secret,
            negative_levels: leader.does.negative_levels.clone().or(levels),
            ..leader.does
        },
        if is_unnamed { None } else { hits },
    )
}
