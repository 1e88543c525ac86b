//! Reads a ritual as a book, a web page or a wiki prints it.

use super::amounts::{self, StatedPrice};
use super::book_words;
use super::entry::{BookEntry, Label, LabelledPart};
use super::plain::{COUNT, first_number, split_outside};
use super::skill_line::SkillLine;
use crate::library::import::remarks::Remarks;
use crate::rules::consequence::Fate;
use crate::rules::core::limits::{MAX_CROWD, MAX_LEVEL, MAX_XP};
use crate::rules::core::words::{capital, listing, thousands};
use crate::rules::design::toll::Toll;
use crate::rules::design::{Design, System};
use crate::rules::spell::SCHOOLS;
use crate::rules::systems::profile::Part;

/// Which of the books' systems an entry is of, if its shape tells.
pub fn system_of(entry: &BookEntry) -> Option<System> {
    let above = |label| entry.is_above_description(label);
    let says = |label, words: &str| {
        entry
            .fields
            .iter()
            .any(|field| field.label == label && field.text.to_lowercase().contains(words))
    };
    let is_incantation = entry.get(Label::Sphere).is_some()
        || entry
            .get(Label::Level)
            .is_some_and(|level| level.heading != "Level")
        || says(Label::Failure, "two consecutive")
        || says(Label::Skills, "in order");
    if is_incantation {
        Some(System::Incantation)
    } else {
        [Label::School, Label::Level, Label::Backlash, Label::Failure]
            .into_iter()
            .all(above)
            .then_some(System::Occult)
    }
}

/// A design while it is being filled in from an entry.
struct RitualReader {
    design: Design,
    remarks: Remarks,
}

pub fn read(entry: &BookEntry, system: System) -> (Design, Remarks) {
    let mut reader = RitualReader {
        design: Design {
            system,
            ..Design::default()
        },
        remarks: Remarks::default(),
    };
    if system == System::Occult {
        reader.design.casting.max_helpers = Some(0);
    }
    reader.top(&entry.top);
    for field in entry.fields.iter().filter(|field| !field.text.is_empty()) {
        if !reader.place(field) {
            reader
                .remarks
                .unread
                .push(format!("{}: {}", field.heading, field.text));
        }
    }
    let RitualReader {
        mut design,
        remarks,
    } = reader;
    design.gm_notes = remarks.unread.join("\n");
    design.casting.in_order &= system.has(Part::InOrder);
    let usual = system.rules().usual(&design);
    design.backlash.hits.take_if(|hits| *hits == usual.hits);
    (design, remarks)
}

/// Fills a fact that is still empty. Whether it did.
fn fill(fact: &mut Option<String>, text: &str) -> bool {
    let is_empty = fact.is_none();
    fact.get_or_insert_with(|| text.to_owned());
    is_empty
}

impl RitualReader {
    fn mark_unread_harm(&mut self, key: &str, text: &str) {
        if book_words::has_unread_harm(text) {
            self.remarks.doubt(
                key,
                format!(
                    "The {key} names harm that is kept only as words, so the GM must apply it."
                ),
            );
        }
    }

    fn top(&mut self, lines: &[String]) {
        // A web page's trail of links comes before the name.
        let (trail, lines) = lines.split_at(
            lines
                .iter()
                .take_while(|line| line.contains(" > ") || line.contains(" » "))
                .count(),
        );
        self.remarks.unread.extend_from_slice(trail);
        let Some((title, rest)) = lines.split_first().filter(|(title, _)| title.len() <= 200)
        else {
            self.design.name = "Pasted ritual".into();
            self.remarks.doubt(
                "name",
                "It has no name, and is called Pasted ritual.".into(),
            );
            self.remarks.unread.extend_from_slice(lines);
            return;
        };
        let (name, source) = title.split_once(" [").unwrap_or((title, ""));
        (self.design.name, self.design.source) = (
            name.trim().to_owned(),
            source.trim_end_matches(']').trim().to_owned(),
        );
        for line in rest {
            if line.len() > 100 || !self.school(line) {
                self.remarks.unread.push(line.clone());
            }
        }
    }

    /// "Conjuration (Calling) [Evil]".
    fn school(&mut self, line: &str) -> bool {
        let first = line.split([' ', '(', '[']).next().unwrap_or_default();
        let spell = &mut self.design.spell;
        let Some(school) = SCHOOLS
            .iter()
            .find(|school| school.eq_ignore_ascii_case(first) && spell.school.is_none())
        else {
            return false;
        };
        let between = |open, close| {
            Some(line.split_once(open)?.1.split(close).next()?.trim())
                .filter(|words| !words.is_empty())
        };
        spell.school = Some((*school).to_owned());
        spell.subschool = between('(', ')').map(capital);
        spell.descriptors = between('[', ']').map(|words| {
            words
                .split([',', ';'])
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .map(capital)
                .collect()
        });
        true
    }

    /// Whether all that the field says has found a place.
    fn place(&mut self, field: &LabelledPart) -> bool {
        let (design, text) = (&mut self.design, field.text.as_str());
        match field.label {
            Label::School => self.school(text),
            Label::Sphere => {
                design.tags.extend(
                    text.split(',')
                        .map(|sphere| sphere.trim().to_lowercase())
                        .filter(|tag| !tag.is_empty())
                        .take(10),
                );
                true
            }
            Label::Level => {
                design.spell.level =
                    first_number(pattern!(r"(\d+)"), text).filter(|level| *level <= MAX_LEVEL);
                design.spell.level.is_some() && text.len() <= 4
            }
            Label::Skills => design.casting.skills.is_empty() && self.skills(text),
            Label::Components => self.components(text),
            Label::OptionalComponents => {
                let least = design.casting.min_helpers;
                self.components(text);
                self.design.casting.min_helpers = least;
                true
            }
            Label::Time => self.time(text),
            Label::Range => fill(&mut design.spell.range, text),
            Label::Target => fill(&mut design.spell.target, text),
            Label::Area => fill(&mut design.spell.area, text),
            Label::Effect => fill(&mut design.spell.effect, text),
            // An occult ritual's caster level is its leader's character level.
            Label::Duration => fill(
                &mut design.spell.duration,
                &pattern!(r"(?:/| per )(?:character|caster) level(?: of (?:the )?primary caster)?")
                    .replace(text, "/level"),
            ),
            Label::Save => self.save(text),
            Label::Source => {
                design.source = listing([&design.source, text], "; ");
                true
            }
            Label::Helpers => self.helpers(text),
            Label::Materials => self.materials(text),
            Label::Focus => self.focus(text),
            Label::Xp => {
                design.toll.xp = first_number(pattern!(r"(?i)(\d[\d,]*)\s*XP"), text)
                    .unwrap_or(0)
                    .min(MAX_XP);
                design.toll.xp > 0 && text.len() <= 12
            }
            Label::Backlash if text.trim_end_matches('.').eq_ignore_ascii_case("none") => true,
            Label::Backlash => {
                let is_first = design.toll
                    == Toll {
                        xp: design.toll.xp,
                        ..Toll::default()
                    };
                self.mark_unread_harm("toll", text);
                let design = &mut self.design;
                if is_first {
                    design.toll = Toll {
                        xp: design.toll.xp,
                        ..book_words::toll(text)
                    };
                }
                is_first
            }
            Label::Failure => self.failure(text),
            Label::Description => {
                design.description = listing([&design.description, text], "\n\n");
                true
            }
            Label::Resistance | Label::Other => false,
        }
    }

    fn skills(&mut self, text: &str) -> bool {
        let line = SkillLine::of(text);
        let is_whole =
            !line.has_remarks && (!line.in_order || self.design.system.has(Part::InOrder));
        (self.design.casting.skills, self.design.casting.in_order) = (line.skills, line.in_order);
        line.guessed
            .into_iter()
            .for_each(|words| self.remarks.doubt("skills", words));
        is_whole
    }

    /// The bare letters, such as V and S, have no key.
    fn components(&mut self, text: &str) -> bool {
        let mut rest = Vec::new();
        for part in split_outside(text, &[",", ";"]) {
            let (letters, words) = part.split_once('(').unwrap_or((part, ""));
            let words = words.trim_end_matches('.');
            let words = words.strip_suffix(')').unwrap_or(words).trim();
            let placed = match letters
                .trim()
                .trim_start_matches("optional ")
                .trim_start_matches("optionally ")
            {
                "M" if !words.is_empty() => self.materials(words),
                "F" if !words.is_empty() => self.focus(words),
                "SC" => self.helpers(words),
                _ => false,
            };
            rest.extend((!placed).then_some(part));
        }
        if let Some(xp) = first_number(pattern!(r"XP \((\d[\d,]*)|(\d[\d,]*) XP"), text) {
            self.design.toll.xp = xp.min(MAX_XP);
        }
        let rest = listing(rest, ", ");
        self.remarks
            .unread
            .extend((!rest.is_empty()).then(|| format!("Components: {rest}")));
        true
    }

    fn time(&mut self, text: &str) -> bool {
        let time = amounts::time(text);
        self.design.casting.minutes = (time.minutes > 0).then_some(time.minutes);
        time.minutes > 0 && time.is_all_it_says
    }

    fn save(&mut self, text: &str) -> bool {
        let printed = pattern!(r"\s*\(DC (\d{1,3}) ?\+[^()]*\)|,? DC (\d{1,3}) ?\+[^();]*");
        self.design.casting.save_dc = first_number(printed, text).or(self.design.casting.save_dc);
        fill(&mut self.design.spell.save, &printed.replace(text, ""))
    }

    fn helpers(&mut self, text: &str) -> bool {
        let bound = |pattern| first_number(pattern, text).map(|n| n.min(MAX_CROWD));
        let most = bound(pattern!(&format!(
            r"(?i)(?:up to|at most|more than|maximum(?: of)?|\d ?(?:-|–|to)|between \w+ and) ?{COUNT}\b"
        )));
        let least = bound(pattern!(&format!(
            r"(?i)(?:^|at least |minimum(?: of)? |requires? |between |exactly ){COUNT}\b"
        )));
        let is_optional = pattern!(r"(?i)\boptional").is_match(text);
        let (least, most) = if is_optional {
            (None, most.or(least))
        } else {
            (least, most)
        };
        let needs = &mut self.design.casting;
        needs.min_helpers = least.unwrap_or(needs.min_helpers);
        needs.max_helpers = most
            .or(needs.max_helpers.filter(|most| *most > 0))
            .map(|most| most.max(needs.min_helpers));
        let says_more = text.split_whitespace().count() > 7 || text.contains("see ");
        (least.is_some() || most.is_some()) && !says_more
    }

    fn materials(&mut self, text: &str) -> bool {
        let gp = self.price("materials", text);
        let needs = &mut self.design.casting;
        (needs.materials, needs.materials_gp) = (
            listing([&needs.materials, text], "; "),
            gp.max(needs.materials_gp),
        );
        true
    }

    fn focus(&mut self, text: &str) -> bool {
        let gp = self.price("focus", text);
        let needs = &mut self.design.casting;
        (needs.focus, needs.focus_gp) =
            (listing([&needs.focus, text], "; "), gp.max(needs.focus_gp));
        true
    }

    fn price(&mut self, what: &str, text: &str) -> i32 {
        let StatedPrice { gp, may_vary } = amounts::price(text);
        if gp > 0 && may_vary {
            self.remarks.doubt(
                format!("{what}_gp"),
                format!(
                    "The price of the {what} may vary, and is taken as {} gp.",
                    thousands(gp)
                ),
            );
        }
        gp
    }

    /// A stat line names the kind of failure, and a paragraph below may tell it in full.
    fn failure(&mut self, text: &str) -> bool {
        if text.len() < 50 && text.to_lowercase().starts_with("two consecutive") {
            return true;
        }
        self.mark_unread_harm("backlash", text);
        let backlash = &mut self.design.backlash;
        let (mut outcome, hits) = book_words::failure(text);
        if let Some(earlier) = backlash.outcomes.pop() {
            outcome.text = format!("{}. {text}", earlier.text.trim_end_matches('.'));
            outcome.secret |= earlier.secret;
            outcome.fate = outcome.fate.or(earlier.fate);
        } else if text.trim_end_matches('.').eq_ignore_ascii_case("death") {
            outcome.fate = Some(Fate::Dead);
        }
        backlash.outcomes.push(outcome);

        backlash.hits = hits;
        true
    }
}
