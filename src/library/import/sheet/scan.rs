//! Goes through a text once, and gathers every clue to a sheet's values.

use std::ops::Range;

use super::classes::{self, Levels};
use super::clue::{Clue, Detail, Doubt, Key, Value, Weight};
use super::figures::{self, Figure, Measure};
use super::tables::Heading;
use super::terms::{Column, List, Section, Term};
use super::tokens::Kind::{self, Cell, Gap, Line, Mark, Number, Ordinal, Signed};
use super::tokens::Tokens;
use super::{lists, names, skills};
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

/// All that a text says, in its own order. Ranges are of tokens.
#[derive(Default)]
pub struct Gathered {
    pub clues: Vec<Clue>,
    pub details: Vec<(Range<usize>, Detail)>,
    /// What seems to be about a familiar, a companion or a mount.
    pub companions: Vec<Range<usize>>,
}

/// Where the scan has got to.
struct Scan<'a> {
    t: &'a Tokens<'a>,
    found: Gathered,
    section: Option<Section>,
    heading: Option<Heading>,
    /// Figures before this token hold only some of the time.
    aside_until: usize,
    /// The token after the last clue.
    taken: usize,
}

pub fn scan(t: &Tokens) -> Gathered {
    let mut scan = Scan {
        t,
        found: Gathered::default(),
        section: None,
        heading: None,
        aside_until: 0,
        taken: 0,
    };
    let mut at = 0;
    while at + 1 < t.len() {
        at = scan.step(at).unwrap_or_default().max(at + 1);
    }
    // Scores or saves that stand together outweigh any that stand alone.
    let is_beside = |a: &Clue, b: &Clue| {
        matches!(
            (&a.key, &b.key),
            (Key::Score(_), Key::Score(_)) | (Key::Save(_), Key::Save(_))
        ) && a.key != b.key
            && b.tokens.start < a.tokens.end + 30
    };
    for clue in scan
        .found
        .clues
        .chunk_by_mut(is_beside)
        .filter(|row| row.len() >= 3)
        .flatten()
    {
        clue.weight = match clue.weight {
            Weight::Hint => Weight::Plain,
            Weight::Aside => Weight::Aside,
            _ => Weight::Listed,
        };
    }
    scan.found
}

impl Scan<'_> {
    /// Reads what begins at a token, and gives the token after it.
    fn step(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let term = match t.kind(at) {
            Line | Gap => return self.new_line(at + 1),
            Kind::Word if t.is(at, "casts cast") => return self.casts_as(at),
            // Alone, and so not Raise Dead or a dead father.
            Kind::Word if t.is(at, "dead deceased") && self.stands_alone(at) => {
                self.found.details.push((at..at + 1, Detail::Dead));
                return None;
            }
            Kind::Word => return self.unknown_skill(at),
            Ordinal(level) => return self.nth_level(at, level),
            Kind::Term(term) => term,
            _ => return None,
        };
        match term {
            Term::Score(_) | Term::Save(_) | Term::Skill(_) | Term::Family(_) | Term::Lore(_) => {
                return self.totals(at);
            }
            Term::Scores => {
                return self.row(
                    at,
                    Ability::ALL.iter().map(|own| Key::Score(*own)).collect(),
                );
            }
            Term::Saves => {
                return self.row(
                    at,
                    SaveKind::ALL.iter().map(|own| Key::Save(*own)).collect(),
                );
            }
            Term::Name if t.opens(at) || t.is(at + 1, ":") && !t.kind(at - 1).is_word() => {
                let name = names::labelled(t, at + 1)?;
                self.found.clues.push(Clue {
                    tokens: at..name.tokens.end,
                    ..name
                });
                return self.found.clues.last().map(|name| name.tokens.end);
            }
            Term::HitPoints => return self.hit_points(at),
            Term::HitDice => return self.hit_dice(at),
            Term::Xp => return self.xp(at),
            Term::Level => return self.level(at),
            Term::Classes | Term::Class(_) => return self.classes(at),
            Term::CasterLevel | Term::CastingAbility | Term::ArtLevel => {
                return self.magic(at, term);
            }
            Term::Section(section) => self.enter(at, section),
            Term::Companion
                if !t.at(at).in_brackets
                    && (at.saturating_sub(2).max(1)..=at).any(|at| t.opens(at)) =>
            {
                self.companion(at)
            }
            Term::Aside if !t.at(at).in_brackets => {
                self.aside_until = self.aside_until.max(if at <= t.at(at).line + 2 {
                    self.block(at)
                } else {
                    t.rest_of_line(at).end
                })
            }
            Term::Challenge if figures::start(t, at + 1, Measure::Amount).is_some() => {
                self.found.details.push((at..at, Detail::Challenge))
            }
            _ => {}
        }
        None
    }

    fn new_line(&mut self, start: usize) -> Option<usize> {
        let t = self.t;
        // A blank line straight under a heading ends nothing.
        let above = t.at(start - 1).line..start;
        let is_prose = above.clone().filter(|at| t.kind(*at) == Kind::Word).count() > 5;
        if t.kind(start - 1) == Gap && (is_prose || t.has(above, |kind| kind.number().is_some())) {
            (self.section, self.heading) = (None, None);
        }
        if let Some(heading) = Heading::of(t, t.rest_of_line(start)) {
            self.heading = Some(heading);
        }
        if !t.at(start).in_brackets && !t.is(start.saturating_sub(2), ",") {
            self.found
                .clues
                .extend(names::title(t, t.past(start, &[Cell])));
        }
        None
    }

    fn add(&mut self, key: Key, start: usize, figure: &Figure, weight: Weight) -> Option<usize> {
        let weight = if start < self.aside_until {
            weight.min(Weight::Aside)
        } else {
            weight
        };
        let clue = |value: &i32| Clue {
            key: key.clone(),
            value: Value::Number(*value),
            tokens: start..figure.end,
            weight,
            doubt: figure.doubt,
        };
        self.found.clues.extend(figure.values.iter().map(clue));
        self.taken = figure.end;
        Some(figure.end)
    }

    fn weight(&self, at: usize) -> Weight {
        if self.t.at(at).in_brackets {
            Weight::Hint
        } else {
            Weight::Plain
        }
    }

    fn stands_alone(&self, at: usize) -> bool {
        let t = self.t;
        !self.is_elsewhere()
            && (t.opens(at)
                || t.is(at - 1, ", ( currently condition status")
                || t.is(at - 1, ":") && t.is(at.saturating_sub(2), "condition status"))
            && (t.kind(at + 1).ends_line() || t.is(at + 1, ", ; . )"))
    }

    fn in_skills(&self) -> bool {
        matches!(
            self.section,
            Some(Section::Skills | Section::SkillsAndFeats)
        )
    }

    /// Whether this part of the sheet is about things other than its owner's figures.
    fn is_elsewhere(&self) -> bool {
        !self.in_skills() && !matches!(self.section, None | Some(Section::Figures))
    }

    /// The first token of a number that stands before its label, as in "14 Str" or "27/38 hp".
    fn number_before(&self, label: usize, end: usize) -> Option<usize> {
        let t = self.t;
        t.kind(label - 1).number()?;
        let start = if label > 3 && t.is(label - 2, "/") && t.kind(label - 3).number().is_some() {
            label - 3
        } else {
            label - 1
        };
        let is_led = t.opens(start)
            || start == self.taken
            || t.is(start - 1, ", : ( has with and are at")
            || matches!(
                t.kind(start - 1),
                Kind::Term(Term::Scores | Term::Saves | Term::Section(_))
            );
        let next = t.past(end, &[Mark(':'), Mark('='), Cell]);
        let has_its_own = t.kind(next).number().is_some()
            && (next > end
                || !t.kind(next + 1).is_word()
                || t.kind(next + 2).number().is_some() && !t.opens(start) && start != self.taken);
        (start >= self.taken && is_led && !has_its_own).then_some(start)
    }

    /// The keys of a score's, a save's or a skill's label, and the token after it.
    fn label(&self, at: usize) -> Option<(Vec<Key>, usize)> {
        match self.t.kind(at) {
            Kind::Term(Term::Score(ability)) => Some((vec![Key::Score(ability)], at + 1)),
            Kind::Term(Term::Save(kind)) => Some((vec![Key::Save(kind)], at + 1)),
            _ => skills::at(self.t, at)
                .map(|(skills, end)| (skills.into_iter().map(Key::Skill).collect(), end)),
        }
    }

    /// One label and its number, or several, as in "Hide/Move Silently +9/+7" and "Listen and Spot +4".
    fn totals(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let (first, mut end) = self.label(at)?;
        let mut labels = vec![first];
        while labels.len() < 6
            && t.is(end, "/ & and")
            && let Some((next, after)) = self.label(end + 1)
        {
            labels.push(next);
            end = after;
        }
        let (measure, mut weight) = match t.kind(at) {
            Kind::Term(Term::Score(_)) if t.is(at - 1, "bull's bear's") => return None,
            Kind::Term(Term::Score(_)) if self.in_skills() && !t.opens(at) => {
                (Measure::Score, Weight::Hint)
            }
            Kind::Term(Term::Score(_)) => (Measure::Score, self.weight(at)),
            Kind::Term(Term::Save(_)) => (Measure::Bonus, self.weight(at)),
            _ if t.at(at).in_brackets || t.is(at - 1, "or") => return Some(end),
            _ if self.in_skills() => (Measure::Bonus, Weight::Listed),
            Kind::Term(Term::Lore(_)) if t.kind(at - 1).is_word() || t.words(at..end).len() < 5 => {
                return None;
            }
            _ if self.is_elsewhere() => (Measure::Bonus, Weight::Hint),
            _ => (Measure::Bonus, Weight::Plain),
        };
        let (start, figure) = if let Some(start) = self.number_before(at, end) {
            let is_a_list = t.kind(t.at(at).line).number().is_some() || self.in_skills();
            if !is_a_list || labels[0].iter().any(Key::is_figure) {
                weight = Weight::Hint;
            }
            if measure == Measure::Score && matches!(t.kind(at - 1), Signed(_)) {
                return None;
            }
            (start, Figure::sure(t.kind(at - 1).number()?, end))
        } else if labels.len() > 1
            && let (values, end) = figures::numbers(
                t,
                figures::start(t, t.past(end, &[Mark(')')]), measure)?,
                |kind| matches!(kind, Mark('/' | ',')),
            )
            && values.len() == labels.len()
        {
            for (keys, value) in labels.into_iter().zip(values) {
                for key in keys {
                    self.add(key, at, &Figure::sure(value, end), weight);
                }
            }
            return Some(end);
        } else {
            // A row with a blank total has its key ability in it, which is no score.
            let row_end = if self.heading.is_some() && self.in_skills() {
                t.rest_of_line(end).end
            } else {
                end
            };
            let Some(figure) = figures::total(t, end, measure, self.heading.as_ref()) else {
                return Some(row_end);
            };
            (at, figure)
        };
        for key in labels.into_iter().flatten() {
            self.add(key, start, &figure, weight);
        }
        Some(figure.end)
    }

    /// "Saves +8/+2/+2", or the six scores after one label. A score may be missing, as the undead's Con is.
    fn row(&mut self, at: usize, keys: Vec<Key>) -> Option<usize> {
        let t = self.t;
        let start = t.past(at + 1, &[Mark(':'), Mark('('), Cell]);
        let is_missing = |at: usize| t.is(at, "none null - – —");
        let end = (start..start + 20)
            .find(|at| t.kind(*at).number().is_none() && !is_missing(*at) && !t.is(*at, "/ ,"))?;
        let values: Vec<usize> = (start..end).filter(|at| !t.is(*at, "/ ,")).collect();
        if values.len() != keys.len() {
            return None;
        }
        for (key, value) in keys.into_iter().zip(values) {
            t.kind(value)
                .number()
                .and_then(|value| self.add(key, at, &Figure::sure(value, end), Weight::Plain));
        }
        Some(end)
    }

    /// A name in the list of skills that is no term: a slip, or a skill of the table's own.
    fn unknown_skill(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let is_listed = t.opens(at)
            || t.is(at - 1, ", :")
            || matches!(t.kind(at - 1), Kind::Term(Term::Section(_)));
        if !self.in_skills() || !is_listed || t.at(at).in_brackets {
            return None;
        }
        let end = at
            + (at..at + 3)
                .take_while(|at| t.kind(*at) == Kind::Word && !t.is(*at, "and"))
                .count();
        let end = if t.is(end, "(") && t.kind(end + 1).is_word() {
            t.after(end)
        } else {
            end
        };
        if end == at || t.kind(end).is_word() {
            return None;
        }
        let mut figure = figures::total(t, end, Measure::Bonus, self.heading.as_ref())?;
        let written = t.words(at..end).replace('\n', " ");
        let skill = skills::standard(&written).or_else(|| {
            figure.doubt = Some(Doubt::UnknownSkill);
            (written.starts_with(char::is_uppercase) && matches!(t.kind(figure.end - 1), Signed(_)))
                .then_some(written)
        })?;
        self.add(Key::Skill(skill), at, &figure, Weight::Listed)
    }

    /// The most, and never the hit points of the moment.
    fn hit_points(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let before = t.past(at, &[]) - 1 - usize::from(t.is(at - 1, "."));
        let beside = |term| {
            t.kind(before) == Kind::Term(term) && before >= self.taken
                || t.kind(t.past(at + 1, &[Mark('('), Mark('_')])) == Kind::Term(term)
        };
        let (is_most, is_passing) = (beside(Term::Column(Column::Total)), beside(Term::Passing));
        let (start, figure, weight) = match self.number_before(at, at + 1) {
            Some(start) => {
                let is_prose = t.kind(start - 1).is_word()
                    || (t.at(at).in_brackets
                        && !t.has(start.saturating_sub(4)..start, |kind| {
                            matches!(kind, Kind::Dice(_))
                        }));
                (
                    start,
                    Figure {
                        end: at + 1,
                        ..figures::hit_points(t, start)?
                    },
                    if is_prose {
                        Weight::Hint
                    } else {
                        Weight::Plain
                    },
                )
            }
            None if let Some(start) = figures::start(t, at + 1, Measure::Amount) => {
                let figure = figures::hit_points(t, start)?;
                if is_passing && figure.end == start + 1 {
                    return Some(figure.end);
                }
                (
                    at,
                    figure,
                    if is_most {
                        Weight::Listed
                    } else {
                        self.weight(at)
                    },
                )
            }
            None => return None,
        };
        // Hit Dice stand in a bracket on either side of the number.
        let bracket = [at + 1, figure.end, figure.end + 1]
            .into_iter()
            .find(|at| t.is(*at, "("));
        let end = self.add(Key::HitPoints, start, &figure, weight);
        if let Some(open) = bracket
            && !t.has(open..t.after(open), |kind| {
                kind == Kind::Term(Term::HitDice)
            })
        {
            self.dice(open..t.after(open), weight.min(Weight::Plain));
        }
        end
    }

    fn dice(&mut self, tokens: Range<usize>, weight: Weight) -> Option<usize> {
        let counts = tokens.clone().filter_map(|at| {
            if let Kind::Dice(count) = self.t.kind(at) {
                Some(count.min(1000))
            } else {
                None
            }
        });
        let (level, taken) = (
            Some(counts.sum::<i32>()).filter(|sum| *sum > 0)?,
            self.taken,
        );
        self.add(
            Key::Level,
            tokens.start,
            &Figure::sure(level, tokens.end),
            if level > 1 {
                weight
            } else {
                weight.min(Weight::Aside)
            },
        );
        self.taken = taken;
        None
    }

    /// A monster's Hit Dice count its class levels and more.
    fn hit_dice(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let start = figures::start(t, at + 1, Measure::Amount);
        match (t.kind(at - 1), start.map(|start| t.kind(start))) {
            (_, Some(Kind::Dice(_))) => {
                let ends = |own: &usize| {
                    t.is(*own, "; ,") || t.kind(*own).is_label() || t.kind(*own) == Gap
                };
                self.dice(
                    at..(at + 1..at + 30).find(ends).unwrap_or(at + 30),
                    Weight::Listed,
                )
            }
            (Number(level), _) if t.is(at - 2, "(") => self.add(
                Key::Level,
                at - 1,
                &Figure::sure(level, at + 1),
                Weight::Listed,
            ),
            (_, Some(Number(level))) => self.add(
                Key::Level,
                at,
                &Figure::sure(level, start? + 1),
                self.weight(at),
            ),
            _ => None,
        }
    }

    fn xp(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let before = self
            .number_before(at, at + 1)
            .or((t.kind(at - 1).number().is_some()
                && at > self.taken
                && t.kind(at + 1).number().is_none())
            .then(|| at - 1));
        match before {
            _ if t.kind(at - 1) == Kind::Term(Term::Next) => None,
            Some(start) => self.add(
                Key::Xp,
                start,
                &Figure {
                    end: at + 1,
                    ..figures::xp(t, start)?
                },
                if t.kind(start - 1).is_word() {
                    Weight::Hint
                } else {
                    self.weight(at)
                },
            ),
            None => self.add(
                Key::Xp,
                at,
                &figures::xp(t, figures::start(t, at + 1, Measure::Amount)?)?,
                self.weight(at),
            ),
        }
    }

    fn level(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let start = figures::start(t, at + 1, Measure::Amount)?;
        let (Number(level) | Ordinal(level)) = t.kind(start) else {
            return None;
        };
        if t.is(at - 1, "at per to negative manifester /")
            && t.kind(at.saturating_sub(2)) != Kind::Term(Term::Classes)
            || t.is(start + 1, ": spell spells")
        {
            return None;
        }
        let is_plain = !self.is_elsewhere() || t.is(at + 1, ":");
        self.add(
            Key::Level,
            at,
            &Figure::sure(level, start + 1),
            if is_plain {
                self.weight(at)
            } else {
                Weight::Hint
            },
        )
    }

    /// "A 9th-level human cleric".
    fn nth_level(&mut self, at: usize, level: i32) -> Option<usize> {
        let t = self.t;
        let word = t.past(at + 1, &[Mark('-'), Line]);
        let is_a_class = |at: usize| matches!(t.kind(at), Kind::Term(Term::Class(_)));
        let is_theirs = t.kind(word) == Kind::Term(Term::Level)
            && (word + 1..word + 5)
                .take_while(|at| t.kind(*at).is_word())
                .any(is_a_class);
        is_theirs.then(|| {
            self.add(
                Key::Level,
                at,
                &Figure::sure(level, word + 1),
                if self.is_elsewhere() {
                    Weight::Hint
                } else {
                    self.weight(at)
                },
            )
        })?
    }

    /// "Casts spells as an 8th-level druid".
    fn casts_as(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let nth = (at..at + 14)
            .take_while(|at| !t.is(*at, "."))
            .find(|at| matches!(t.kind(*at), Ordinal(_)))?;
        let Ordinal(level) = t.kind(nth) else {
            return None;
        };
        (t.words(at..nth).contains("spells") && (at..nth).any(|at| t.is(at, "as"))).then(|| {
            self.add(
                Key::CasterLevel,
                at,
                &Figure::sure(level, nth + 1),
                Weight::Plain,
            )
        })?
    }

    fn classes(&mut self, at: usize) -> Option<usize> {
        let t = self.t;
        let start = match t.kind(at) {
            Kind::Term(Term::Classes) => t.past(
                (at + 1..at + 5).find(|at| t.is(*at, ": = \t"))?,
                &[Mark(':'), Mark('='), Cell],
            ),
            _ => at,
        };
        let weight = if self.is_elsewhere() && start == at {
            Weight::Hint
        } else {
            self.weight(at)
        };
        let Some((all, tokens)) = classes::chain(t, start) else {
            let Kind::Term(Term::Class(class)) = t.kind(at) else {
                return None;
            };
            self.found.details.push((
                at..at,
                Detail::Classes(vec![Levels {
                    class: Some(class),
                    count: None,
                }]),
            ));
            return None;
        };
        let level = all.iter().filter_map(|own| own.count).sum();
        self.found
            .details
            .push((tokens.clone(), Detail::Classes(all)));
        self.add(
            Key::Level,
            tokens.start,
            &Figure::sure(level, tokens.end),
            weight,
        )
    }

    /// Only the level at which spells are cast counts, and not that of spell-like abilities or items.
    fn magic(&mut self, at: usize, term: Term) -> Option<usize> {
        let t = self.t;
        let start = figures::start(t, at + 1, Measure::Amount);
        let ability = t.past(
            start.map_or(at, |start| start) + 1,
            &[Mark(':'), Mark(','), Cell],
        );
        if let Kind::Term(Term::Score(own)) = t.kind(ability)
            && (t.kind(ability + 1).ends_line() || start.is_none() && term == Term::CastingAbility)
        {
            self.found
                .details
                .push((ability..ability + 1, Detail::CastingAbility(own)));
        }
        let (Number(level) | Ordinal(level)) = t.kind(start?) else {
            return None;
        };
        if term == Term::ArtLevel {
            let line = t.rest_of_line(start?);
            let named = line
                .filter(|at| t.is(at - 1, "with and"))
                .filter_map(|at| skills::at(t, at)?.0.pop());
            self.found.details.push((
                at..start? + 1,
                Detail::Art {
                    level,
                    skills: named.collect(),
                },
            ));
            return None;
        }
        let of_spells = t.has(at.saturating_sub(8)..at, |kind| {
            matches!(
                kind,
                Kind::Term(
                    Term::Class(_)
                        | Term::Section(Section::SpellsPrepared | Section::List(List::Spells))
                )
            )
        });
        let is_own_line = at == t.at(at).line && t.is(at + 1, ":");
        let is_own = is_own_line
            || (self.section != Some(Section::SpellLike)
                && (of_spells || !(t.at(at).in_brackets || self.section == Some(Section::Rest))));
        is_own.then(|| {
            self.add(
                Key::CasterLevel,
                at,
                &Figure::sure(level, start? + 1),
                Weight::Plain,
            )
        })?
    }

    fn enter(&mut self, at: usize, section: Section) {
        let t = self.t;
        let follows_a_class =
            (at.saturating_sub(4)..at).any(|at| matches!(t.kind(at), Kind::Term(Term::Class(_))));
        let is_of_magic = section == Section::SpellLike || (follows_a_class && t.is(at + 1, "( :"));
        let is_a_word = t.is(at, "skill weapon focus path combat special attack spells")
            && t.kind(at + 1) == Kind::Word
            && t.at(at + 1).place.start == t.at(at).place.end + 1;
        if t.at(at).in_brackets
            || is_a_word
            || !(t.opens(at) || is_of_magic || t.is(at + 1, ":") && section == Section::Skills)
        {
            return;
        }
        if section != Section::Skills && Heading::of(t, t.rest_of_line(t.at(at).line)).is_some() {
            return;
        }
        self.section = Some(section);
        if section != Section::Skills {
            self.heading = None;
        }
        let (from, list) = match section {
            Section::List(list) => (at + 1, list),
            Section::SkillsAndFeats
                if let Some(end) =
                    (at..at + 400).find(|at| t.is(*at, ";") && !t.at(*at).in_brackets) =>
            {
                (end + 1, List::Feats)
            }
            _ => return,
        };
        let (names, end) = lists::after(t, from, list);
        self.found.details.push((
            if from == at + 1 { at } else { from }..end,
            Detail::Listed(list, names),
        ));
    }

    /// The end of what a word governs: its own line if that has figures, and otherwise what stands under it.
    fn block(&self, at: usize) -> usize {
        let t = self.t;
        let mut end = t.rest_of_line(at).end;
        let has_figures = t.has(at..end, |kind| {
            matches!(
                kind,
                Kind::Term(Term::HitPoints | Term::Score(_) | Term::Save(_) | Term::Skill(_))
            )
        });
        let is_nested = t.is_indented_under(end + 1, at);
        let is_whole = has_figures
            || (end > at + 2 && matches!(t.kind(end + 1), Kind::Term(Term::Section(_))));
        let first_end = end;
        while end < at + 1000 && end + 1 < t.len() {
            let goes_on = match t.kind(end) {
                Gap => end == first_end && !is_whole && end <= at + 8,
                _ if is_nested => t.is_indented_under(end + 1, at),
                _ => !is_whole || t.is(end - 1, ", ;") || t.kind(end - 1).is_label(),
            };
            if !goes_on {
                break;
            }
            end = t.rest_of_line(end + 1).end;
        }
        end
    }

    fn companion(&mut self, at: usize) {
        if self
            .found
            .companions
            .last()
            .is_none_or(|last| last.end <= at)
        {
            self.found.companions.push(at..self.block(at));
        }
    }
}
