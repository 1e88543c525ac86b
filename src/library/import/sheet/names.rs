//! Finds a character's name, and tells one character of a paste from the next and from their familiar.

use super::cells::Found;
use super::figures;
use super::level::CLASSES;

const PEOPLES: &str = r"(?:fe)?male|human|dwarf|dwarven|elf|elven|gnome|halfling|half-\w+|orc|tiefling|aasimar|lawful|chaotic|neutral|[LNC][GNE]|level|lvl";

fn label() -> &'static regex_lite::Regex {
    pattern!(
        r"(?im)(?:^|\t|\. )[ \t]*(?:char(?:acter)? name|name|character|pc)(?:[ \t]*[:=\t][ \t:]*|[ \t]*\n)([^\t\n]+)"
    )
}

pub fn name(text: &str) -> Option<Found<String>> {
    let found = |name: &str, start: usize| {
        Some(Found {
            value: name.to_owned(),
            place: start..start + name.len(),
        })
    };
    if let Some(labelled) = label()
        .captures_iter(text)
        .filter_map(|found| found.get(1))
        .next()
        && let Some(name) = head_of(labelled.as_str())
        && !is_a_heading(name)
    {
        return found(name, labelled.start());
    }
    if let Some(owner) = pattern!(r"(?m)^(.{3,40})['’]s page$|(?:playing|[Mm]eet|[Tt]his is|name is|named|called) ((?:[A-Z][\w'’-]+ ){1,2}[A-Z][\w'’-]+), ").captures(&text[..text.floor_char_boundary(120)]).and_then(|found| found.get(1).or(found.get(2))) {return found(owner.as_str(), owner.start());}
    let numbers = figures::all_scores(text, 0)
        .next()
        .map_or(text.len(), |(_, first)| first.place.start);
    let (mut start, mut in_lower_case) = (0, None);
    for line in text.split_inclusive('\n').take(40) {
        let indent = line.len() - line.trim_start().len();
        match head_of(line.trim()) {
            Some(name)
                if start <= numbers
                    && is_a_name(name)
                    && (is_in_capitals(name)
                        || (start == 0 && figures::has_a_challenge_rating(line)))
                    && !is_a_chat_line(line) =>
            {
                return found(name, start + indent);
            }
            Some(name)
                if start <= numbers
                    && is_a_name(name)
                    && !is_a_chat_line(line)
                    && !pattern!(r"(?i)\b(my|for|new|ok|here|hi|hey|this|and|is|so)\b")
                        .is_match(name) =>
            {
                in_lower_case = in_lower_case.or(found(name, start + indent));
            }
            _ => {}
        }
        start += line.len();
    }
    in_lower_case
}

/// A line up to where a name would end.
fn head_of(line: &str) -> Option<&str> {
    let end = pattern!(&format!(
        r"(?i)\t|[:;|]|[a-z]{{3}}\. |\s\(?CR(?:\s+\d|\d+\s*$|\s*$)|\s{{3}}|\s[-–—]\s|\s\(|\s(?:is|was) |,\s*(?:an? |the )?(?:{PEOPLES}|{CLASSES}|\d)\b|,?\s+(?:{CLASSES}) ?\d"
    ));
    let name = line[..end.find(line).map_or(line.len(), |end| {
        if end.as_str().ends_with(". ") {
            end.end() - 2
        } else {
            end.start()
        }
    })]
        .trim()
        .trim_end_matches(',')
        .trim_matches('*');
    (!name.is_empty() && name.len() <= 200).then_some(name)
}

fn is_a_heading(words: &str) -> bool {
    pattern!(r"(?i)^(?:(?:character|player|pc|npc|basic|base|my|the|and|&|sheet|record|stats?|statistics|statblock|info|information|details|summary|description|background|backstory|crunch|fluff|abilit(?:y|ies)|scores?|attributes|combat|defen[cs]es?|offen[cs]e|tactics|special|skills?|feats|saves|saving|throws|spells|gear|equipment|loot|notes|race|class(?:es)?|size/type|alignment|layout|strength|str|total|mod|value|name)\b\W*)+$").is_match(words)
}

fn is_a_name(words: &str) -> bool {
    let describes = pattern!(&format!(
        r"(?i)^(?:(?:{PEOPLES}|{CLASSES}|true|good|evil|small|medium|large|humanoid|wood|high|hill|[FM])\b\W*)+$"
    ));
    let has_a_number = pattern!(r"(?:^|[\s(])[-+]?\d|^\w+\d+\b").is_match(words);
    words.split(' ').count() <= 7
        && words.starts_with(char::is_alphabetic)
        && !words.ends_with(['.', '!', '?'])
        && !has_a_number
        && !is_a_heading(words)
        && !describes.is_match(words)
        && !pattern!(
            r"(?i)^(hi|hey|hello|dear|thanks|re|subject|from|to|posted|quote|originally)\b"
        )
        .is_match(words)
}

fn is_in_capitals(words: &str) -> bool {
    words.split(' ').all(|word| {
        !word.starts_with(char::is_lowercase)
            || word.contains(char::is_uppercase)
            || [
                "of", "the", "de", "du", "van", "von", "al", "ap", "son", "la",
            ]
            .contains(&word)
    })
}

fn is_a_chat_line(line: &str) -> bool {
    pattern!(r"\d:\d\d").is_match(line)
}

/// The text with a familiar's, a companion's or a mount's numbers blanked out, and of the same length.
pub fn without_companions(text: &str) -> String {
    let marker = pattern!(
        r"(?im)(?:^|[;.] )[ \t]*(?:(?:my|his|her|their|[a-z]+) )?(?:familiar|(?:animal )?companion|(?:special )?mount|cohort|eidolon|psicrystal)\b[ \t]*(?:[:(\t–—-]|is\b|$)"
    );
    let has_numbers =
        pattern!(r"(?i)\b(?:hp|hit points|str(?:ength)?|fort(?:itude)?)\b[\s:]*\+?\d|\d hp\b");
    let mut kept = text.to_owned();
    for found in marker.find_iter(text).take(20) {
        let (start, line) = (
            found.start(),
            text[found.start()..].lines().next().unwrap_or_default(),
        );
        let in_a_sentence = found.as_str().starts_with([';', '.']);
        let length = if in_a_sentence {
            line[1..].find(';').map_or(line.len(), |end| end + 1)
        } else if has_numbers.is_match(line) {
            line.len()
        } else {
            block_under(&text[start..])
        };
        let (own, others) = (
            &text[start..start + length],
            [&text[..start], &text[start + length..]],
        );
        // A sheet that only names its familiar goes on with the master's own numbers.
        let has_scores = |text: &str| figures::all_scores(text, 0).count() >= 4;
        if has_numbers.is_match(own)
            && (!has_scores(own) || others.into_iter().any(has_scores))
            && others
                .iter()
                .any(|other| figures::hit_points(other).is_some())
        {
            kept.replace_range(
                start..start + length,
                &own.bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
                    .collect::<String>(),
            );
        }
    }
    kept
}

/// The length of a line and what belongs under it: whatever is indented further, or else the next paragraph.
fn block_under(text: &str) -> usize {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let blank: usize = lines
        .clone()
        .take_while(|line| line.trim().is_empty())
        .map(str::len)
        .sum();
    let body = text[first.len() + blank..].split_inclusive('\n');
    let is_nested = body
        .clone()
        .next()
        .is_some_and(|line| indent(line) > indent(first));
    first.len()
        + blank
        + body
            .take_while(|line| {
                !line.trim().is_empty() && (!is_nested || indent(line) > indent(first))
            })
            .map(str::len)
            .sum::<usize>()
}

/// Where the second character of a text begins, if there is one. Companions must be blanked out first.
pub fn next_character(text: &str) -> Option<usize> {
    let mut seen = [0; 6];
    let (mut first_end, mut second_start) = (None, None);
    for (ability, found) in figures::all_scores(text, 0) {
        seen[ability] += 1;
        if first_end.is_none() && seen.iter().filter(|count| **count > 0).count() >= 5 {
            (first_end, seen) = (
                Some(found.place.end),
                seen.map(|count| if count > 0 { 1 } else { 0 }),
            );
        }
        if first_end.is_some() && seen[ability] == 2 {
            second_start = Some(found.place.start);
        }
        if first_end.is_some() && seen.iter().filter(|count| **count > 1).count() >= 5 {
            break;
        }
    }
    let (from, mut limit) = (first_end?, second_start?);
    if seen.iter().filter(|count| **count > 1).count() < 5 {
        return None;
    }
    // The second has hit points of their own. Where the first's came before their scores, so do the second's.
    let theirs = figures::hit_points(&text[from..])?.place.start + from;
    if figures::hit_points(&text[..from]).is_some() {
        limit = limit.min(theirs);
    } else {
        figures::hit_points(&text[theirs + 1..])?;
    }
    let (mut start, mut last, mut after_a_gap, mut any) = (0, "x", None, None);
    for line in text[..limit].split_inclusive('\n') {
        let is_named = label().is_match(line)
            || head_of(line.trim()).is_some_and(|name| {
                is_a_name(name)
                    && is_in_capitals(name)
                    && (!line[name.len()..].trim_start().starts_with([':', '\t'])
                        || figures::has_a_challenge_rating(line))
            });
        if start > from && is_named {
            if last.trim().is_empty()
                || label().is_match(line)
                || figures::has_a_challenge_rating(line)
            {
                after_a_gap = Some(start);
            }
            any = any.or(Some(start));
        }
        (start, last) = (start + line.len(), line);
    }
    after_a_gap.or(any)
}
