//! Reads an entry's line of skill checks.

use super::plain::{COUNT, number, split_outside};
use super::sheet::skills;
use crate::rules::core::limits::{MAX_SKILLS, MAX_SMALL, MAX_SUCCESSES};
use crate::rules::core::{name, skill};
use crate::rules::design::SkillNeed;

/// The checks that a line asks for.
#[derive(Default)]
pub struct SkillLine {
    pub skills: Vec<SkillNeed>,
    pub in_order: bool,
    pub guessed: Vec<String>,
    /// It says more than the skills hold, and so is worth keeping as words.
    pub has_remarks: bool,
}

/// Until its count is read.
const UNCOUNTED: i32 = 0;

impl SkillLine {
    pub fn of(line: &str) -> Self {
        let in_order = pattern!(r"(?i)\(?\bin order\b\)?");
        let mut read = Self {
            in_order: in_order.is_match(line),
            ..Self::default()
        };
        if in_order.find(line).is_some_and(|found| {
            line[..found.start()].contains("DC") && line[found.end()..].contains("DC")
        }) {
            read.guessed
                .push("Only some checks are in order, and all are taken to be.".into());
            read.has_remarks = true;
        }
        let line = in_order.replace_all(line, ",");
        let figures = pattern!(&format!(
            r"(?i)\(?\bDC\s*:?\s*(\d+)\)?|\(?\b{COUNT}\s*(?:suc+es+(?:es)?|checks?)\b(\s+each)?"
        ));
        let mut from = 0;
        for found in figures.captures_iter(&line) {
            let Some(whole) = found.get(0) else { continue };
            read.add_names(&line[from..whole.start()]);
            from = whole.end();
            let value = |group| found.get(group).and_then(|own| number(own.as_str()));
            match value(1) {
                Some(_) if line[from..].trim_start().starts_with(['+', '×']) => {}
                Some(dc) => read.give_dc(dc),
                None => read.give_count(value(2).unwrap_or(1), found.get(3).is_some()),
            }
        }
        read.add_names(&line[from..]);
        read.finish();
        read
    }

    fn add_names(&mut self, text: &str) {
        for part in split_outside(text, &[";", " and "])
            .into_iter()
            .flat_map(checks_in)
        {
            let part = part.trim_matches(|c: char| c.is_whitespace() || ".:-–—".contains(c));
            let part = part
                .trim_start_matches("and ")
                .trim_start_matches("then ")
                .trim_end_matches(['(', ' ']);
            let part = part.trim_end_matches(" checks").trim_end_matches(" check");
            let label = pattern!(r"(?i)[;,] see \w+|\s*\((?:(?:and )?see \w+|(?:choose|pick|any) one|[\w'’ ]*choice)\)").replace_all(part, "");
            self.has_remarks |= label != part;
            let first = label.split(" or ").next().unwrap_or_default();
            let is_skill = label.len() <= 120
                && !label.starts_with("DC")
                && (label.starts_with(char::is_uppercase) || skill::key_ability(first).is_some());
            if is_skill && self.skills.len() < MAX_SKILLS {
                let mut need = SkillNeed::new(&label, UNCOUNTED);
                need.rename(&label);
                for name in std::iter::once(&mut need.name).chain(&mut need.or) {
                    match skills::standard(name) {
                        Some(right) if name::same_skill(&right, name) || skill::other_name(name).is_some() && skill::key_ability(name).is_some() => {}
                        Some(right) => {
                            self.guessed.push(format!("\"{name}\" is taken as {right}."));
                            *name = right;
                        }
                        None if skill::key_ability(name).is_some() => {}
                        None => self.guessed.push(format!("No rulebook has a skill called {name}, so a sheet must list it by that name.")),
                    }
                }
                self.skills.push(need);
            } else {
                self.has_remarks |= label.contains(char::is_alphanumeric);
            }
        }
    }

    /// One DC after several names is for them all.
    fn give_dc(&mut self, dc: i32) {
        for (back, need) in self.skills.iter_mut().rev().enumerate() {
            if need.dc.is_some() || (back > 0 && need.successes != UNCOUNTED) {
                break;
            }
            need.dc = Some(dc).filter(|dc| *dc <= MAX_SMALL);
        }
    }

    fn give_count(&mut self, count: i32, each: bool) {
        let uncounted = self
            .skills
            .iter_mut()
            .rev()
            .take_while(|need| need.successes == UNCOUNTED);
        let mut placed = false;
        for need in uncounted.take(if each { usize::MAX } else { 1 }) {
            need.successes = count.clamp(1, MAX_SUCCESSES);
            placed = true;
        }
        self.has_remarks |= !placed;
    }

    fn finish(&mut self) {
        for need in &mut self.skills {
            if need.successes == UNCOUNTED {
                need.successes = 1;
                self.guessed
                    .push(format!("{} has no count, and is taken once.", need.label()));
            }
        }
        while self.skills.iter().map(|need| need.successes).sum::<i32>() > MAX_SUCCESSES {
            self.skills.pop();
            self.has_remarks = true;
        }
    }
}

/// The checks between two figures. In "Climb, Swim, or Survival" the commas part the choices of one check.
fn checks_in(text: &str) -> Vec<String> {
    let text = text.trim_start_matches([',', ' ']);
    if !text.contains(" or ") {
        return split_outside(text, &[","])
            .into_iter()
            .map(String::from)
            .collect();
    }
    let (choices, remark) = text.split_at(
        pattern!(r"[;,] see \w+")
            .find(text)
            .map_or(text.len(), |found| found.start()),
    );
    vec![
        choices
            .trim_end_matches([',', ' '])
            .replace(", or ", " or ")
            .replace(", ", " or ")
            + remark,
    ]
}
