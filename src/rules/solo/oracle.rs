//! The oracle: a yes or a no, a few words of inspiration, and free dice.

use super::draw::{Draw, DrawKind};
use crate::rules::casting::drawing;
use crate::rules::core::dice::{BadDice, Dice, Roller};
use crate::rules::core::words::{listing, sentence};
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::TablePick;
use crate::rules::party::Party;

words! {
    /// How likely the one who asks thinks a yes is.
    #[derive(Default)]
    Likelihood {
        AlmostCertain = "almost certain",
        Likely = "likely",
        #[default]
        Even = "even odds",
        Unlikely = "unlikely",
        LongShot = "a long shot",
    }
}

impl Likelihood {
    pub fn percent(self) -> i32 {
        match self {
            Self::AlmostCertain => 90,
            Self::Likely => 75,
            Self::Even => 50,
            Self::Unlikely => 25,
            Self::LongShot => 10,
        }
    }
}

/// What the oracle was asked, and what it said.
#[derive(Clone, Debug, PartialEq)]
pub struct Consultation {
    pub draw: Draw,
    /// The question, or the dice.
    pub asked: String,
    /// How likely a yes was said to be.
    pub likelihood: String,
    pub answer: String,
    pub twist: String,
}

/// The oracle of one campaign.
pub struct Oracle<'a> {
    pub party: &'a Party,
    /// Used only if the campaign has no seed yet.
    pub fresh_seed: u64,
    pub context: RulesContext<'a>,
}

impl Oracle<'_> {
    fn begin(&self, kind: DrawKind, asked: &str) -> (Consultation, Roller) {
        let draw = self.party.story.next_draw(kind, self.fresh_seed);
        let consultation = Consultation {
            draw,
            asked: asked.to_owned(),
            likelihood: String::new(),
            answer: String::new(),
            twist: String::new(),
        };
        (consultation, draw.roller())
    }

    fn text(&self, table: TablePick, roller: &mut Roller) -> &str {
        roller
            .pick(self.context.table(table))
            .map_or("", |entry| &entry.text)
    }

    /// One answer in five has an "and", and one in five a "but".
    pub fn ask(&self, question: &str, likelihood: Likelihood) -> Consultation {
        let (blank, mut roller) = self.begin(DrawKind::Questions, question);
        let verdict = if roller.percent(likelihood.percent()) {
            "Yes"
        } else {
            "No"
        };
        let rider = match roller.die(5) {
            1 => ", and…",
            2 => ", but…",
            _ => ".",
        };
        Consultation {
            likelihood: likelihood.to_string(),
            answer: format!("{verdict}{rider}"),
            twist: self.twist(&mut roller),
            ..blank
        }
    }

    fn twist(&self, roller: &mut Roller) -> String {
        if !roller.percent(self.context.rules.solo.twist_percent) {
            return String::new();
        }
        match roller.pick(&self.party.threads) {
            Some(thread) => drawing::fill(
                self.text(|t| &t.thread_twists, roller),
                &[
                    ("thread", &thread.text),
                    ("Thread", &sentence(&thread.text)),
                ],
            ),
            None => self.text(|t| &t.twists, roller).to_owned(),
        }
    }

    pub fn inspire(&self, about: &str) -> Consultation {
        let (blank, mut roller) = self.begin(DrawKind::Inspirations, about);
        let tables: [TablePick; 3] = [
            |t| &t.oracle_actions,
            |t| &t.oracle_qualities,
            |t| &t.oracle_subjects,
        ];
        let words = tables.map(|table| self.text(table, &mut roller));
        Consultation {
            answer: listing(words, ", "),
            ..blank
        }
    }

    pub fn roll(&self, typed: &str) -> Result<Consultation, BadDice> {
        let typed = typed.trim().to_lowercase().replace("d%", "d100");
        let (mut said, mut roller) = self.begin(DrawKind::Rolls, &typed);
        // "4d6kh3+1" is four dice, of which the highest three are kept.
        let picked = ["kh", "kl", "dh", "dl", "k"]
            .into_iter()
            .find_map(|mark| Some((mark, typed.split_once(mark)?)));
        let Some((mark, (pool, rest))) = picked else {
            said.answer = typed.parse::<Dice>()?.roll(&mut roller).to_string();
            return Ok(said);
        };
        let (number, more) = rest.split_at(
            rest.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(rest.len()),
        );
        let (count, number) = (
            pool.parse::<Dice>()?.leading_count(),
            number.parse().unwrap_or(1),
        );
        let die: Dice = pool
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .parse()?;
        if !(1..=count).contains(&number)
            || !pool.trim_matches(|c: char| c.is_ascii_digit()).eq("d")
        {
            return Err(BadDice::Free);
        }
        let mut faces: Vec<i32> = (0..count).map(|_| die.roll(&mut roller)).collect();
        faces.sort_by_key(|face| {
            if matches!(mark, "kl" | "dh") {
                *face
            } else {
                -face
            }
        });
        let kept = if mark.starts_with('k') {
            number
        } else {
            count - number
        };
        let more = if more.is_empty() {
            0
        } else {
            more.parse::<Dice>()?.roll(&mut roller)
        };
        said.answer = (faces[..kept as usize].iter().sum::<i32>() + more).to_string();
        Ok(said)
    }
}

/// Whether it is meant for dice, and is no question.
pub fn looks_like_dice(typed: &str) -> bool {
    let after_count = typed
        .trim()
        .trim_start_matches(|c: char| c.is_ascii_digit() || "(+- ".contains(c));
    let sides = after_count.strip_prefix(['d', 'D']).map(str::trim_start);
    sides.is_some_and(|sides| {
        sides.starts_with(|c: char| c.is_ascii_digit() || c == '%')
            || sides.eq_ignore_ascii_case("f")
    })
}
