//! Finds a character's level, from a label, their classes or their Hit Dice.

use super::figures;
use crate::library::import::plain::{first_number, number};
use crate::rules::core::limits::MAX_SMALL;

/// Classes and their usual short forms. A prestige class is found by standing beside one of these.
pub const CLASSES: &str = "barbarian|bbn|barb|bard|brd|cleric|clr|cle|druid|drd|fighter|ftr|monk|mnk|paladin|pal|ranger|rgr|rng|rogue|rog|sorcerer|sorceress|sorc|sor|wizard|wiz|adept|adp|aristocrat|commoner|expert|warrior|warlock|warmage|beguiler|duskblade|favou?red soul|spirit shaman|shaman|wu jen|shugenja|scout|ninja|samurai|swashbuckler|hexblade|spellthief|knight|marshal|healer|archivist|dread necromancer|necromancer|binder|factotum|crusader|swordsage|warblade|psion|psychic warrior|soulknife|wilder|ardent|artificer|dragon shaman|totemist|incarnate|abjurer|conjurer|diviner|enchanter|evoker|illusionist|transmuter|alchemist|cavalier|gunslinger|inquisitor|magus|oracle|summoner|witch|arcanist|bloodrager|brawler|hunter|investigator|skald|slayer|warpriest|kineticist|medium \\(|mesmerist|occultist|psychic|spiritualist|vigilante";

pub fn level(text: &str) -> Option<i32> {
    let stated = stated(text).max(by_classes(text));
    // A monster's Hit Dice count its class levels and more.
    let is_a_stat_block =
        figures::has_a_challenge_rating(text) || pattern!(r"Hit\s+Dice:|\bHD\b").is_match(text);
    let level = if is_a_stat_block {
        by_hit_dice(text).or(stated)
    } else {
        stated.or_else(|| by_hit_dice(text))
    };
    level.filter(|level| *level > 0)
}

fn stated(text: &str) -> Option<i32> {
    let labelled =
        pattern!(r"(?i)(\w+ )?\b(?:level|lvl|lv|ecl)\.?[ \t:=]*\n?(\d{1,2})\b(,\d| spell)?");
    let is_their_own = |found: &regex_lite::Captures| {
        found.get(3).is_none()
            && found.get(1).is_none_or(|word| {
                !pattern!(r"(?i)^(caster|spell|next|at|manifester|per|to|negative) ")
                    .is_match(word.as_str())
            })
    };
    let by_label = labelled
        .captures_iter(text)
        .find(is_their_own)
        .and_then(|found| number(&found[2]));
    by_label.or_else(|| first_number(pattern!(&format!(r"(?i)\b(\d{{1,2}})(?:st|nd|rd|th)[- ](?:level|lvl)\s+(?:[\w-]+\s+){{0,3}}?(?:{CLASSES})\b")), text))
}

/// The sum of "Wiz 3 / Clr 3 / Mystic Theurge 2".
fn by_classes(text: &str) -> Option<i32> {
    let numbered = pattern!(r"(?i)\bclass ?\d:?[ \t]+[a-z ]{3,30}[ \t]+(\d{1,2})\b");
    let sum: i32 = numbered
        .captures_iter(text)
        .take(9)
        .filter_map(|found| number(&found[1]))
        .sum();
    if sum > 0 {
        return Some(sum);
    }
    const LEVELS: &str =
        r"(?:\s*\([^()]{1,40}\))?[ \t]*\n?\(?(?:level |lvl |lv\.? ?|L)?(\d{1,2})\b\)?";
    let first = pattern!(&format!(r"(?i)(?:\b(?:{CLASSES})|\bclass(?:es)?(?:/levels?| ?(?:&|and) levels?)?[ \t]*[:=\t][ \t]*[a-z][a-z' -]{{2,30}}?){LEVELS}")).captures_iter(text).find(|found| found.get(0).is_some_and(|whole| !text[whole.end()..].starts_with(['d', '/']) || !text[whole.end() + 1..].starts_with(|c: char| c.is_ascii_digit())));
    let Some(first) = first else {
        return numbers_first(text);
    };
    let (mut sum, mut rest) = (number(&first[1])?, &text[first.get(0)?.end()..]);
    let line = text[..first.get(0)?.start()]
        .lines()
        .next_back()
        .unwrap_or_default();
    sum += first_number(pattern!(r"[a-z] ?(\d{1,2}) ?/ ?$"), line).unwrap_or(0);
    let next = pattern!(&format!(
        r"(?i)^\s*(?:/|,|\+|&|and\b)\s*([a-z][a-z'\s-]{{1,34}}?){LEVELS}"
    ));
    let is_no_class = pattern!(
        r"(?i)\b(?:level|lvl|hp|hit|ac|xp|exp|init|age|aged|str|speed|cr|ecl|bab|fort|hd|mythic|caster|cl|size|height|with|has|at)\b"
    );
    while let Some(found) = next.captures(rest)
        && !is_no_class.is_match(&found[1])
        && sum < MAX_SMALL
    {
        sum += number(&found[2])?;
        rest = &rest[found[0].len()..];
    }
    Some(sum)
}

/// "5 Fighter / 2 Rogue".
fn numbers_first(text: &str) -> Option<i32> {
    let classes = pattern!(&format!(
        r"(?i)\b(\d{{1,2}})(?:(?:st|nd|rd|th)[- ]level)? (?:{CLASSES})\b"
    ));
    let line = text.lines().find(|line| classes.is_match(line))?;
    Some(
        classes
            .captures_iter(line)
            .take(9)
            .filter_map(|found| number(&found[1]))
            .sum(),
    )
}

fn by_hit_dice(text: &str) -> Option<i32> {
    let hit_dice = pattern!(
        r"(?i)(?:\bHit[\s_]+Dice|\bHD):?\s*(\(?[\d/]+ ?d\d[^;:]{0,120}?)(?:[;:]|\bhp\b|\n[A-Z]|$)|\bhp:?\s+[\d,]+(?: each)?\s+\(([^)]*)\)"
    );
    let dice = hit_dice
        .captures(text)
        .and_then(|found| found.get(1).or(found.get(2)))
        .map_or("", |dice| dice.as_str());
    let counts = pattern!(r"(\d{1,3})(?:/\d+)? ?d\d")
        .captures_iter(dice)
        .filter_map(|found| number(&found[1]));
    let level = first_number(pattern!(r"^(\d+)\s*HD"), dice)
        .or(Some(counts.take(50).sum()).filter(|sum| *sum > 0));
    level.or_else(|| first_number(pattern!(r"\b(\d+) ?HD\b"), text))
}
