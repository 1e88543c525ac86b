//! Tables: which column holds the total, and labels that stand above their numbers.

use std::ops::Range;

use super::terms::{Column, Section, Term};
use super::tokens::{Kind, Tokens};

/// The line that names a table's columns.
#[derive(Clone)]
pub struct Heading {
    /// Each column of numbers, and the cell that it heads.
    columns: Vec<(Column, usize)>,
    /// The cells that head a column of labels.
    labels: Vec<usize>,
    has_cells: bool,
}

impl Heading {
    pub fn of(t: &Tokens, line: Range<usize>) -> Option<Self> {
        let mut heading = Self {
            columns: Vec::new(),
            labels: Vec::new(),
            has_cells: t.at(line.end).cell > 0,
        };
        let mut words = 0;
        for token in line.map(|at| t.at(at)) {
            match token.kind {
                Kind::Term(Term::Column(column)) => heading.columns.push((column, token.cell)),
                Kind::Term(Term::Scores | Term::Saves | Term::Section(Section::Skills)) => {
                    heading.labels.push(token.cell)
                }
                Kind::Word => words += 1,
                kind if kind.number().is_some() => return None,
                _ => {}
            }
        }
        let named = heading.columns.len() + heading.labels.len();
        (!heading.columns.is_empty() && named >= 2 && (heading.has_cells || words <= named + 2))
            .then_some(heading)
    }

    /// The place of the total among `columns`. Beside ranks, "Mod" may be the total or only the ability's part.
    fn total(columns: &[(Column, usize)], is_score: bool) -> Option<usize> {
        let worst = if is_score {
            Column::Score
        } else {
            Column::Bonus
        };
        (0..columns.len())
            .filter(|at| columns[*at].0 <= worst)
            .min_by_key(|at| columns[*at].0)
    }

    pub fn names_a_total(&self) -> bool {
        self.columns.iter().any(|own| own.0 < Column::Bonus)
            || self.columns.iter().all(|own| own.0 != Column::Ranks)
    }

    /// The cell that holds the total for a label in cell `own`. Two tables may stand side by side.
    pub fn cell_for(&self, own: usize, is_score: bool) -> Option<usize> {
        let above = self
            .labels
            .iter()
            .copied()
            .rfind(|cell| *cell <= own && own - cell <= 1)
            .unwrap_or(own);
        let right = &self.columns[self.columns.partition_point(|column| column.1 <= above)..];
        let nearest_total = Self::total(right, is_score)?;
        let next_table = self
            .labels
            .iter()
            .find(|cell| **cell > right[0].1 + 1 && is_score);
        let within = &right
            [..right.partition_point(|column| next_table.is_none_or(|cell| column.1 < *cell))];
        self.has_cells
            .then(|| right[Self::total(within, is_score).unwrap_or(nearest_total)].1 + own - above)
    }

    /// Which of a row's numbers is the total. Blank columns leave only the first and the last certain.
    pub fn pick(&self, numbers: usize, is_score: bool) -> Option<usize> {
        match Self::total(&self.columns, is_score)? {
            0 => Some(0),
            at if at + 1 == self.columns.len() && !is_score => Some(numbers - 1),
            at => (numbers == self.columns.len()).then_some(at),
        }
    }
}

/// Rewrites labels that stand in a row above their numbers, so that each number follows its label.
/// Several rows with a name each are several characters.
pub fn beside_their_labels(lines: &[String]) -> String {
    let in_cells = separated(lines);
    let lines = in_cells.as_deref().unwrap_or(lines);
    let (mut text, mut at) = (String::new(), 0);
    while let Some(line) = lines.get(at) {
        at += 1;
        let is_a_name = |label: &str| Tokens::of(label).kind(1) == Kind::Term(Term::Name);
        let from = at;
        while let Some(row) = lines.get(at).and_then(|row| under_headings(line, row))
            && (at == from || row.iter().any(|own| is_a_name(own.0)))
        {
            text.push('\n');
            text.extend(
                row.iter()
                    .map(|(label, value)| format!("{label}: {value}\n")),
            );
            at += 1;
        }
        if at == from {
            text.extend([line, "\n"]);
        }
    }
    text
}

/// The rows of a CSV file, with tabs between their cells.
fn separated(lines: &[String]) -> Option<Vec<String>> {
    let first = lines.iter().find(|line| !line.is_empty())?;
    let mark = [',', ';']
        .into_iter()
        .find(|mark| first.contains(*mark) && !first.contains(&format!("{mark} ")))?;
    let text = lines.join("\n");
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(mark as u8)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .map(|row| Some(Vec::from_iter(&row.ok()?).join("\t").trim_end().to_owned()))
        .collect()
}

fn under_headings<'a>(heading: &'a str, row: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let has_digits = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    if heading.len() > 2000 || has_digits(heading) || !has_digits(row) {
        return None;
    }
    let cut = |line: &'a str| -> Vec<&'a str> {
        if heading.contains('\t') {
            return line.split('\t').map(str::trim).collect();
        }
        pattern!(r"\S+(?: ?\([^()]*\))?")
            .find_iter(line)
            .map(|own| own.as_str())
            .collect()
    };
    let (labels, values) = (cut(heading), cut(row));
    if labels.len() != values.len() && !heading.contains('\t') {
        return None;
    }
    let pairs: Vec<_> = labels
        .into_iter()
        .zip(values)
        .filter(|(label, value)| !label.is_empty() && !value.is_empty())
        .collect();
    let fits = |(label, value): &&(&str, &str)| {
        let is_a_figure = |kind: Kind| {
            kind.is_label() && !matches!(kind, Kind::Term(Term::Section(_) | Term::Passing))
        };
        Tokens::of(label).has(1..3, is_a_figure) && Tokens::of(value).kind(1).number().is_some()
    };
    (pairs.iter().filter(fits).count() >= 2).then_some(pairs)
}
