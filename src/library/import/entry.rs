//! Cuts a book's entry into its labelled parts, however it is laid out.

use crate::rules::core::words::only_if;
use crate::rules::spell::SCHOOLS;

/// What a part of an entry is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    School,
    Sphere,
    Level,
    Skills,
    Components,
    OptionalComponents,
    Time,
    Range,
    Target,
    Area,
    Effect,
    Duration,
    Save,
    Resistance,
    Source,
    Helpers,
    Materials,
    Focus,
    Xp,
    Backlash,
    Failure,
    Description,
    /// A heading that has no place in a ritual's file.
    Other,
}

/// Longer spellings come before those that begin them.
const LABELS: &[(&str, Label)] = &[
    ("School", Label::School),
    ("Spheres", Label::Sphere),
    ("Sphere", Label::Sphere),
    ("Effective Level", Label::Level),
    ("Level", Label::Level),
    ("Skill Checks", Label::Skills),
    ("Skill Check", Label::Skills),
    ("Skills Checks", Label::Skills),
    ("Optional Components", Label::OptionalComponents),
    ("Optional Component", Label::OptionalComponents),
    ("Components", Label::Components),
    ("Component", Label::Components),
    ("Casting Time", Label::Time),
    ("Range", Label::Range),
    ("Targets", Label::Target),
    ("Target", Label::Target),
    ("Area", Label::Area),
    ("Effect", Label::Effect),
    ("Duration", Label::Duration),
    ("Saving Throws", Label::Save),
    ("Saving Throw", Label::Save),
    ("Save", Label::Save),
    ("Spell Resistance", Label::Resistance),
    ("SR", Label::Resistance),
    ("Source", Label::Source),
    ("Secondary Casters", Label::Helpers),
    ("Secondary Caster", Label::Helpers),
    ("Secondary Performers", Label::Helpers),
    ("Extra Casters", Label::Helpers),
    ("Material Components", Label::Materials),
    ("Material Component", Label::Materials),
    ("Materials", Label::Materials),
    ("Focus Component", Label::Focus),
    ("Focus", Label::Focus),
    ("XP Component", Label::Xp),
    ("XP Cost", Label::Xp),
    ("Experience Point Cost", Label::Xp),
    ("Backlash", Label::Backlash),
    ("Failure", Label::Failure),
    ("Description", Label::Description),
    ("Options", Label::Other),
    ("Option", Label::Other),
    ("Campaign Use", Label::Other),
    ("Escalation", Label::Other),
    ("Special", Label::Other),
];

impl Label {
    /// Whether it can head paragraphs below the description. The rest are stat lines above it.
    pub(super) fn is_section(self) -> bool {
        use Label::*;
        matches!(
            self,
            Helpers | Materials | Focus | Xp | Backlash | Failure | Description | Other
        )
    }
}

/// One labelled part.
pub struct LabelledPart {
    pub label: Label,
    /// The label as our list spells it.
    pub heading: &'static str,
    pub text: String,
}

/// An entry in parts, in the order in which they are printed.
#[derive(Default)]
pub struct BookEntry {
    /// The lines above the first label: the name, and perhaps the school, a source or a motto.
    pub top: Vec<String>,
    pub fields: Vec<LabelledPart>,
    /// The place in `fields` of the description, once it has begun.
    description: Option<usize>,
}

/// How a label is set off from its text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Alone,
    Colon,
    Space,
}

pub(super) fn label_at(line: &str) -> Option<(LabelledPart, Mark)> {
    LABELS.iter().find_map(|&(heading, label)| {
        let written = line
            .get(..heading.len())
            .filter(|written| written.eq_ignore_ascii_case(heading))?;
        let rest = line[heading.len()..].trim_start_matches(' ');
        let mark = match rest.chars().next() {
            _ if rest.trim_matches([':', '\t', ' ']).is_empty() => Mark::Alone,
            Some(':' | '\t') => Mark::Colon,
            _ if line[heading.len()..].starts_with(' ')
                && written.starts_with(char::is_uppercase) =>
            {
                Mark::Space
            }
            _ => return None,
        };
        Some((
            LabelledPart {
                label,
                heading,
                text: rest.trim_start_matches([':', '\t', ' ']).to_owned(),
            },
            mark,
        ))
    })
}

/// Gives a bold label a colon, and a semicolon before it, so that it reads like any run-in one.
pub(super) fn unbold(line: &str) -> String {
    let mut plain = String::new();
    for (at, part) in line.split("**").enumerate() {
        if at % 2 == 1 && label_at(part.trim()).is_some_and(|(_, mark)| mark == Mark::Alone) {
            plain += &format!(
                "{}{}:",
                only_if(!plain.is_empty(), "; "),
                part.trim_matches([':', ' '])
            );
        } else {
            plain += &part.replace('*', "");
        }
    }
    plain
}

/// Cuts a paste's paragraphs before the name of each ritual but the first.
pub fn split(paragraphs: &[String]) -> Vec<&[String]> {
    let label = |at: usize| label_at(paragraphs.get(at)?).map(|(part, _)| part.label);
    let is_a_name = |at: &usize| {
        let line = &paragraphs[*at];
        let is_a_school = SCHOOLS
            .iter()
            .any(|school| line.split([' ', '(', '[']).next() == Some(school))
            && (label(*at + 1).is_some());
        label(*at).is_none()
            && line.len() <= 80
            && !line.ends_with(['.', '!', '?', '”', '"'])
            && !is_a_school
    };
    let (mut entries, mut start, mut last_skills) = (Vec::new(), 0, None);
    for at in (0..paragraphs.len()).filter(|at| label(*at) == Some(Label::Skills)) {
        if let Some(last) = last_skills
            && let Some(name) = (at.saturating_sub(12).max(last + 1)..at).rfind(is_a_name)
            && (name + 1..at + 3)
                .any(|own| own != at && label(own).is_some_and(|label| !label.is_section()))
        {
            entries.push(&paragraphs[start..name]);
            start = name;
        }
        last_skills = Some(at);
    }
    entries.push(&paragraphs[start..]);
    entries
}

impl BookEntry {
    pub fn of(paragraphs: &[String]) -> Self {
        let mut entry = Self::default();
        for paragraph in paragraphs {
            let is_name = entry.top.is_empty() && entry.fields.is_empty();
            match label_at(paragraph).filter(|(field, mark)| {
                entry.takes(field, *mark)
                    && !(is_name && field.label != Label::School && *mark != Mark::Colon)
            }) {
                Some((field, mark)) => entry.add_labelled(field, mark),
                None => entry.add_prose(paragraph),
            }
        }
        for field in &mut entry.fields {
            field.text = field.text.trim_matches([';', ' ', '\t', '\n']).to_owned();
        }
        entry
    }

    /// The first part with this label.
    pub fn get(&self, label: Label) -> Option<&LabelledPart> {
        self.fields.iter().find(|field| field.label == label)
    }

    pub fn is_above_description(&self, label: Label) -> bool {
        self.fields
            .iter()
            .take(self.description.unwrap_or(usize::MAX))
            .any(|field| field.label == label)
    }

    /// Whether a word is a label here, and not the first of a sentence.
    fn takes(&self, field: &LabelledPart, mark: Mark) -> bool {
        const MOST_FIELDS: usize = 100;
        let in_prose = self.description.is_some();
        match mark {
            _ if self.fields.len() >= MOST_FIELDS => false,
            Mark::Space if self.get(field.label).is_some() => false,
            Mark::Space if field.label.is_section() => {
                !field.text.starts_with(char::is_lowercase)
                    || (!in_prose && field.label != Label::Other)
            }
            _ => {
                field.label.is_section()
                    || !in_prose
                    || (field.label == Label::Skills && self.get(Label::Skills).is_none())
            }
        }
    }

    fn add_labelled(&mut self, mut field: LabelledPart, mark: Mark) {
        // "Effect" is a stat line, and also the heading of the description.
        if field.label == Label::Effect
            && (mark == Mark::Alone || self.get(Label::Backlash).is_some())
        {
            field.label = Label::Description;
        }
        if field.label == Label::Description {
            self.description.get_or_insert(self.fields.len());
        }
        if self.description.is_some() {
            return self.fields.push(field);
        }
        let text = std::mem::take(&mut field.text);
        self.fields.push(field);
        for (at, part) in text.split(';').enumerate() {
            match label_at(part.trim())
                .filter(|(next, mark)| at > 0 && *mark != Mark::Alone && self.takes(next, *mark))
            {
                Some((next, _)) => self.fields.push(next),
                None => self.extend_last(if at > 0 { ";" } else { "" }, part),
            }
        }
    }

    fn extend_last(&mut self, separator: &str, text: &str) {
        if let Some(last) = self.fields.last_mut() {
            last.text += separator;
            last.text += text;
        }
    }

    fn add_prose(&mut self, paragraph: &str) {
        match self.fields.last() {
            None => self.top.push(paragraph.to_owned()),
            Some(last) if last.text.trim().is_empty() || self.description.is_some() => {
                self.extend_last("\n\n", paragraph)
            }
            // A line among the stat lines that we don't know is not yet the description.
            Some(_)
                if self.get(Label::Skills).is_none()
                    || ((paragraph.len() < 60
                        || paragraph
                            .split_once(": ")
                            .is_some_and(|own| own.0.len() < 25))
                        && !paragraph.ends_with(['.', '!', '”'])) =>
            {
                self.top.push(paragraph.to_owned())
            }
            Some(_) => {
                self.description = Some(self.fields.len());
                self.fields.push(LabelledPart {
                    label: Label::Description,
                    heading: "Description",
                    text: paragraph.to_owned(),
                });
            }
        }
    }
}
