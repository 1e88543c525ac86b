//! Finds the number that a label stands for, in a line, a sum or a table.

use super::clue::Doubt;
use super::tables::Heading;
use super::terms::{Column, Term};
use super::tokens::Kind::{self, Cell, Line, Mark, Number, Signed};
use super::tokens::Tokens;
use crate::rules::core::skill::modifier;

/// The readings of a number, with the likeliest first, and the token after it.
pub struct Figure {
    pub values: Vec<i32>,
    pub end: usize,
    pub doubt: Option<Doubt>,
}

impl Figure {
    pub fn sure(value: i32, end: usize) -> Self {
        Self {
            values: vec![value],
            end,
            doubt: None,
        }
    }

    fn unsure(values: Vec<i32>, end: usize, doubt: Doubt) -> Self {
        Self {
            values,
            end,
            doubt: Some(doubt),
        }
    }
}

/// What a number measures, which decides what else may stand beside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// A save or a skill, which may have its parts and its key ability beside it.
    Bonus,
    /// An ability's score, which may have its modifier beside it.
    Score,
    Amount,
}

/// The first number after a label that ends at `from`. It may be on the next line.
pub fn start(t: &Tokens, from: usize, measure: Measure) -> Option<usize> {
    let (mut at, mut has_wrapped, mut bracketed) = (from, false, None);
    for _ in 0..16 {
        match t.kind(at) {
            Number(_) | Signed(_) | Kind::Ordinal(_) | Kind::Dice(_) => {
                let is_measured = (t.kind(at + 1) == Kind::Term(Term::Unit) && !t.is(at + 2, ":"))
                    || t.is(at + 1, "% '")
                    || (t.is(at + 1, "/") && t.is(at + 2, "day level"));
                let is_the_next_lines =
                    has_wrapped && t.kind(at + 1).is_word() && !t.is(at + 1, "and of");
                return if is_measured
                    || is_the_next_lines
                    || (measure == Measure::Score && bracketed.is_some())
                {
                    bracketed
                } else {
                    Some(at)
                };
            }
            Line if !has_wrapped && bracketed.is_none() => has_wrapped = true,
            Mark('(') if t.after(at) == at + 3 && t.kind(at + 1).number().is_some() => {
                bracketed = Some(at + 1)
            }
            Cell | Mark(':' | '=' | '*' | '-' | '+' | '|' | '(' | '_' | '■'..='◿') => {}
            _ if has_wrapped => break,
            Mark('.')
            | Kind::Term(
                Term::Saves | Term::Column(Column::Total | Column::Score | Column::Bonus),
            ) => {}
            Kind::Term(Term::Score(_)) if measure == Measure::Bonus => {}
            _ if t.is(at, "is are at now of") => {}
            _ => break,
        }
        at = t.after(at);
    }
    bracketed
}

/// The total of "8 = 6 + 2" or of "6 ranks + 2 Dex = 8".
fn sum(t: &Tokens, start: usize, measure: Measure) -> Option<Figure> {
    let (mut at, mut sides) = (start, vec![Vec::new()]);
    while at < start + 60 {
        match t.kind(at) {
            Mark('=') => sides.push(Vec::new()),
            kind @ (Number(_) | Signed(_) | Kind::Dice(_)) => sides.last_mut()?.push(kind.number()),
            Kind::Term(Term::Score(_)) if measure != Measure::Score => {}
            kind if kind.is_label() || kind.ends_line() || t.is(at, ", ; )") => break,
            _ => {}
        }
        at = t.after(at);
    }
    match (sides.first()?.as_slice(), sides.get(1)?.as_slice()) {
        ([total], _) | (_, [total]) => Some(Figure::sure((*total)?, at)),
        (_, rest) => Some(Figure::unsure(
            vec![(*rest.first()?)?],
            at,
            Doubt::NotTheTotal,
        )),
    }
}

/// The numbers that follow one another from `start`, with any of `between` among them.
pub fn numbers(t: &Tokens, start: usize, between: impl Fn(Kind) -> bool) -> (Vec<i32>, usize) {
    let (mut values, mut end) = (Vec::new(), start);
    for at in start..start + 24 {
        match t.kind(at) {
            kind if let Some(value) = kind.number()
                && t.kind(at + 1) != Kind::Term(Term::Unit) =>
            {
                values.push(value);
                end = at + 1;
            }
            kind if between(kind) => {}
            _ => break,
        }
    }
    (values, end)
}

/// A score, a save or a skill, whose label ends at `from`.
pub fn total(
    t: &Tokens,
    from: usize,
    measure: Measure,
    heading: Option<&Heading>,
) -> Option<Figure> {
    let is_score = measure == Measure::Score;
    let line = t.rest_of_line(from);
    let own = t.at(from - 1).cell;
    if let Some(heading) = heading
        && let Some(cell) = heading.cell_for(own, is_score)
        && t.at(line.end).cell > own
    {
        let value = t
            .kind(line.clone().find(|at| t.at(*at).cell == cell)?)
            .number()?;
        let end = line.clone().find(|at| {
            t.at(*at).cell > cell && t.kind(*at).is_label() && t.kind(at + 1) == Cell && is_score
        });
        let doubt = (!is_score
            && !heading.names_a_total()
            && line
                .clone()
                .filter(|at| t.kind(*at).number().is_some())
                .count()
                > 2)
        .then_some(Doubt::NotTheTotal);
        return Some(Figure {
            values: vec![value],
            end: end.unwrap_or(
                line.clone()
                    .find(|at| t.at(*at).cell > cell)
                    .unwrap_or(line.end),
            ),
            doubt,
        });
    }
    let start = start(t, from, measure)?;
    if let Some(sum) = sum(t, start, measure) {
        return Some(sum);
    }
    let is_between = |kind| {
        matches!(kind, Cell | Mark('/'))
            || (heading.is_some() && !is_score && matches!(kind, Kind::Term(Term::Score(_))))
    };
    let (values, end) = numbers(t, start, is_between);
    let (first, last, all) = (
        *values.first()?,
        *values.last()?,
        values.iter().map(|own| i64::from(*own)).sum::<i64>(),
    );
    let unsure = |values| Some(Figure::unsure(values, end, Doubt::NotTheTotal));
    let is_signed = matches!(t.kind(start), Signed(_));
    if is_score && is_signed {
        return (values.len() == 2 && modifier(last) == first).then(|| Figure::sure(last, end));
    }
    let value = match heading.and_then(|heading| heading.pick(values.len(), is_score)) {
        _ if values.len() == 1 => return Some(alone(t, start, measure, heading)),
        _ if is_score && values.len() == 2 && last == modifier(first) => first,
        Some(at) => values[at],
        None if is_score && values[1] == modifier(first) => first,
        None if values.len() > 2 && all == 2 * i64::from(first) => first,
        None if values.len() > 2 && all == 2 * i64::from(last) => last,
        None if last > first && (is_score || !is_signed) => return unsure(vec![last, first]),
        None => return unsure(vec![first, last]),
    };
    Some(Figure::sure(value, end))
}

/// A number with no other straight after it. What follows may still show that it is not the total.
fn alone(t: &Tokens, at: usize, measure: Measure, heading: Option<&Heading>) -> Figure {
    let (value, end) = (t.kind(at).number().unwrap_or_default(), at + 1);
    let is_signed = matches!(t.kind(at), Signed(_));
    let is_ranks = t.kind(end) == Kind::Term(Term::Column(Column::Ranks))
        || (t.is(end, "r") && t.kind(end) == Kind::Word);
    let next = t.past(
        end + usize::from(is_ranks),
        &[
            Mark('('),
            Mark(','),
            Mark('/'),
            Mark('-'),
            Mark('>'),
            Mark('→'),
            Kind::Term(Term::Column(Column::Total)),
        ],
    );
    let is_a_remark = !t.is(end, ",") && t.kind(next + 1) != Kind::Term(Term::Unit);
    let is_dashed = measure == Measure::Bonus && t.is(at - 1, "- – — −");
    match t.kind(next) {
        Signed(total) if is_ranks => Figure::sure(total, next + 1),
        Number(other)
            if measure == Measure::Score
                && is_a_remark
                && other > 6
                && other != modifier(value)
                && other != value =>
        {
            Figure::unsure(vec![value, other], end, Doubt::Disagrees)
        }
        Number(other) | Signed(other)
            if measure == Measure::Bonus
                && !is_signed
                && other > value
                && t.is(next + 1, ") ]") =>
        {
            Figure::unsure(vec![other, value], next + 1, Doubt::NotTheTotal)
        }
        _ if is_ranks
            || t.is(end, "+")
            || (measure == Measure::Bonus
                && !is_signed
                && heading.is_some_and(|own| !own.names_a_total())) =>
        {
            Figure::unsure(vec![value], end, Doubt::NotTheTotal)
        }
        _ if is_dashed
            && !is_signed
            && t.has(at.saturating_sub(8)..at + 8, |kind| {
                matches!(kind, Signed(_) | Mark('+'))
            }) =>
        {
            Figure::unsure(vec![value, -value], end, Doubt::Dash)
        }
        _ => Figure::sure(value, end),
    }
}

/// The most of "27/38", "27 of 38", "27 (max 38)", "5d8+10 (32)" or a sum.
pub fn hit_points(t: &Tokens, start: usize) -> Option<Figure> {
    if let Some(sum) = sum(t, start, Measure::Amount) {
        return Some(sum);
    }
    let Number(first) = t.kind(start) else {
        let open = (start..start + 8).find(|at| t.is(*at, "("))?;
        return Some(Figure::sure(t.kind(open + 1).number()?, open + 2));
    };
    let is_filler = |at: &usize| {
        t.is(*at, "/ ( , : of out current")
            || matches!(
                t.kind(*at),
                Signed(_) | Kind::Term(Term::Column(Column::Total))
            )
    };
    let next = (start + 1..start + 6)
        .find(|at| !is_filler(at))
        .unwrap_or(start + 1);
    Some(match t.kind(next) {
        Number(most) if (start + 1..next).any(|at| t.is(at, "/ of max maximum")) => {
            Figure::sure(first.max(most), next + 1)
        }
        _ if t.is(start + 1, "+") || matches!(t.kind(start + 1), Signed(_) | Number(_)) => {
            Figure::unsure(vec![first], start + 1, Doubt::NotTheTotal)
        }
        _ => Figure::sure(first, start + 1),
    })
}

/// "47 500" and "47.500" are one number.
pub fn xp(t: &Tokens, start: usize) -> Option<Figure> {
    let (first, next) = (t.kind(start).number()?, t.past(start + 1, &[Mark('.')]));
    sum(t, start, Measure::Amount).or(Some(match t.kind(next) {
        Number(rest)
            if first < 1000
                && t.words(next..next + 1).len() == 3
                && t.words(start..next + 1).len() <= 7 =>
        {
            Figure::sure(first * 1000 + rest, next + 1)
        }
        _ => Figure::sure(first, start + 1),
    }))
}
