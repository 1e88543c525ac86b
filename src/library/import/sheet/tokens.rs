//! Cuts a text into words, known terms, numbers and marks.

use std::ops::Range;

use super::terms::{self, Term};
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Term(Term),
    Number(i32),
    Signed(i32),
    Ordinal(i32),
    /// The 3 of "3d8".
    Dice(i32),
    /// Every dash is a hyphen, and every bracket is round.
    Mark(char),
    Cell,
    Line,
    /// A blank line, or either end of the text.
    Gap,
}

impl Kind {
    pub fn number(self) -> Option<i32> {
        match self {
            Kind::Number(value) | Kind::Signed(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Kind::Word | Kind::Term(_))
    }

    pub fn is_label(self) -> bool {
        matches!(self, Kind::Term(term) if term.is_label())
    }

    pub fn ends_line(self) -> bool {
        matches!(self, Kind::Line | Kind::Gap)
    }
}

/// A token, and where it stands.
#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub place: Range<usize>,
    /// The first token of its line, and how many cells of that line are before its own.
    pub line: usize,
    pub cell: usize,
    pub in_brackets: bool,
    /// For an opening bracket, the token that closes it.
    pub close: Option<usize>,
}

/// A text's tokens. The first and the last are gaps, and any place past the end is the last.
pub struct Tokens<'a> {
    pub text: &'a str,
    all: Vec<Token>,
}

const DASHES: [char; 4] = ['-', '−', '–', '—'];
/// A bracket that stays open for more tokens than this was never closed.
const LONGEST_BRACKET: usize = 60;

fn run(text: &str, is_in: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_in(c)).unwrap_or(text.len())
}

/// "38,200", "-2", "30.5k", "8th" or "3d8", and its length.
fn number(text: &str) -> Option<(Kind, usize)> {
    let digits = |from: usize| run(&text[from..], |c| c.is_ascii_digit());
    let sign = text
        .chars()
        .next()
        .filter(|c| *c == '+' || DASHES.contains(c));
    let start = sign.map_or(0, char::len_utf8);
    let mut end = Some(start + digits(start)).filter(|end| *end > start)?;
    while text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    let value: i32 = text[start..end]
        .replace(',', "")
        .parse()
        .unwrap_or(i32::MAX)
        .min(100_000_000);
    let fraction = end
        + if text[end..].starts_with('.') {
            1 + digits(end + 1)
        } else {
            0
        };
    let suffix =
        |from: usize| text[from..][..run(&text[from..], char::is_alphabetic)].to_lowercase();
    Some(match (suffix(end).as_str(), sign) {
        ("d", _) if digits(end + 1) > 0 => (Kind::Dice(value), end + 1 + digits(end + 1)),
        ("st" | "nd" | "rd" | "th", _) => (Kind::Ordinal(value), end + 2),
        (_, None) if text[fraction..].starts_with(['k', 'K']) && suffix(fraction) == "k" => {
            let thousands: f64 = text[..fraction].parse().unwrap_or_default();
            (
                Kind::Number((thousands.min(1e5) * 1000.0).round() as i32),
                fraction + 1,
            )
        }
        (_, None) => (Kind::Number(value), end),
        (_, Some(sign)) => (Kind::Signed(if sign == '+' { value } else { -value }), end),
    })
}

fn first(text: &str) -> Option<(Kind, usize)> {
    Some(match text.chars().next()? {
        _ if let Some(number) = number(text) => number,
        '\n' if text.starts_with("\n\n") => (Kind::Gap, run(text, |c| c == '\n')),
        '\n' => (Kind::Line, 1),
        '\t' => (Kind::Cell, 1),
        c if c.is_alphabetic() => (
            Kind::Word,
            run(text, |c| c.is_alphabetic() || "'’".contains(c)),
        ),
        c if DASHES.contains(&c) => (Kind::Mark('-'), c.len_utf8()),
        '[' => (Kind::Mark('('), 1),
        ']' => (Kind::Mark(')'), 1),
        c => (Kind::Mark(c), c.len_utf8()),
    })
}

/// The longest term that `pieces` begin with, and how many of them it takes. A line may break inside it.
fn phrase(text: &str, pieces: &[(Kind, Range<usize>)]) -> Option<(Term, usize)> {
    let (mut letters, mut longest, mut words) = (String::new(), None, 0);
    for (at, (kind, place)) in pieces.iter().enumerate().take(2 * terms::LONGEST) {
        match kind {
            Kind::Word if words < terms::LONGEST => {
                letters.extend(text[place.clone()].chars().flat_map(char::to_lowercase));
                words += 1;
                longest = terms::term(&letters).map(|term| (term, at + 1)).or(longest);
            }
            Kind::Mark('&') if at > 0 => letters.push('&'),
            Kind::Mark('.' | '-' | '_') if at > 0 => {}
            Kind::Line
                if at > 0
                    && longest
                        .is_none_or(|(term, _)| !matches!(term, Term::Other | Term::Name))
                    && pieces
                        .get(at + 1)
                        .is_none_or(|next| !text[next.1.clone()].eq_ignore_ascii_case("name")) => {}
            _ => break,
        }
    }
    longest
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut pieces, mut from) = (vec![(Kind::Gap, 0..0)], run(text, |c| c == ' '));
        while let Some((kind, length)) = first(&text[from..]) {
            pieces.push((kind, from..from + length));
            from += length + run(&text[from + length..], |c| c == ' ');
        }
        pieces.push((Kind::Gap, from..from));
        let (mut all, mut open) = (Vec::<Token>::new(), Vec::new());
        let (mut at, mut line, mut cell) = (0, 0, 0);
        while let Some((kind, place)) = pieces.get(at) {
            let (kind, length) = phrase(text, &pieces[at..])
                .map_or((*kind, 1), |(term, length)| (Kind::Term(term), length));
            at += length;
            let here = all.len();
            all.push(Token {
                kind,
                place: place.start..pieces[at - 1].1.end,
                line,
                cell,
                in_brackets: false,
                close: None,
            });
            match kind {
                Kind::Mark('(') => open.push(here),
                Kind::Mark(')')
                    if let Some(start) = open.pop()
                        && here - start <= LONGEST_BRACKET =>
                {
                    all[start].close = Some(here);
                    all[start + 1..here]
                        .iter_mut()
                        .for_each(|token| token.in_brackets = true);
                }
                Kind::Cell => cell += 1,
                Kind::Line | Kind::Gap => (line, cell) = (here + 1, 0),
                _ => {}
            }
        }
        let mut tokens = Self { text, all };
        tokens.spell_out(
            SaveKind::ALL
                .iter()
                .map(|kind| (kind.label(), Term::Save(*kind)))
                .collect(),
        );
        tokens.spell_out(
            Ability::ALL
                .iter()
                .map(|own| (own.full_name(), Term::Score(*own)))
                .collect(),
        );
        tokens
    }

    /// Initials are labels where the whole set stands in order, as in "F +8 R +4 W +10".
    fn spell_out(&mut self, set: Vec<(&str, Term)>) {
        let words: Vec<usize> = (0..self.len())
            .filter(|at| self.kind(*at).is_word())
            .collect();
        for window in words.windows(set.len()) {
            let begins = |(at, (name, _)): (&usize, &(&str, Term))| {
                let (word, mut letters) = (self.words(*at..at + 1), name.chars());
                word.get(..1)
                    .is_some_and(|first| first.eq_ignore_ascii_case(&name[..1]))
                    && word
                        .chars()
                        .all(|c| letters.any(|own| own.eq_ignore_ascii_case(&c)))
            };
            if window.iter().zip(&set).all(begins) {
                window
                    .iter()
                    .zip(&set)
                    .for_each(|(at, own)| self.all[*at].kind = Kind::Term(own.1));
            }
        }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn at(&self, at: usize) -> &Token {
        &self.all[at.min(self.len() - 1)]
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.at(at).kind
    }

    pub fn place(&self, tokens: Range<usize>) -> Range<usize> {
        let start = self.at(tokens.start).place.start;
        start..self.at(tokens.end.saturating_sub(1)).place.end.max(start)
    }

    pub fn words(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.place(tokens)]
    }

    /// Whether a token is one of `words`, which have spaces between them.
    pub fn is(&self, at: usize, words: &str) -> bool {
        words
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(self.words(at..at + 1)))
    }

    /// The next token, or the one after a whole bracket.
    pub fn after(&self, at: usize) -> usize {
        self.at(at).close.unwrap_or(at) + 1
    }

    /// The first token from `at` on that is none of `kinds`.
    pub fn past(&self, at: usize, kinds: &[Kind]) -> usize {
        (at..at + 8)
            .find(|at| !kinds.contains(&self.kind(*at)))
            .unwrap_or(at)
    }

    /// From `at` to the end of its line, or as much of that as could matter.
    pub fn rest_of_line(&self, at: usize) -> Range<usize> {
        at..(at..at + 120)
            .find(|at| self.kind(*at).ends_line())
            .unwrap_or(at + 120)
    }

    pub fn has(&self, tokens: Range<usize>, is_it: impl Fn(Kind) -> bool) -> bool {
        tokens.map(|at| self.kind(at)).any(is_it)
    }

    /// Whether a line, a cell or a sentence begins here.
    pub fn opens(&self, at: usize) -> bool {
        matches!(
            self.kind(at - 1),
            Kind::Line | Kind::Gap | Kind::Cell | Kind::Mark(';' | '.' | '|' | '•' | '·')
        )
    }

    pub fn is_indented_under(&self, at: usize, above: usize) -> bool {
        let indent = |at: usize| {
            let line = self.at(at).line;
            self.at(self.past(line, &[Kind::Cell])).place.start
                - self.at(line.saturating_sub(1)).place.end
        };
        indent(at) > indent(above)
    }
}
