//! `ritual tune`.

use serde::Serialize;

use super::Call;
use super::args::TuneArgs;
use super::output::{CommandError, CommandResult};
use crate::report::format::{Page, Piece};
use crate::report::percent;
use crate::report::ritual::tuning;
use crate::rules::advice::stretch::{self, Stretch};
use crate::rules::advice::tuner::{self, Advice, Budget, Cap, Merit, Tuning};
use crate::rules::core::words::{Word, capital, listing};
use crate::rules::design::Timing;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::circle::Circle;
use crate::rules::pricing::Price;
use crate::rules::systems::profile::Tunable;

#[derive(Serialize)]
struct TuneJson<T> {
    options: Vec<T>,
    /// When nothing reaches the odds.
    best: Option<T>,
    caps_in_the_way: Vec<Cap>,
    message: Option<String>,
}

#[derive(Serialize)]
struct Levers {
    gp: i32,
    materials_gp: i32,
    focus_gp: i32,
    helpers: i32,
    toll_points: i32,
    toll: String,
    timing: Timing,
    hour_per_check: bool,
    dc: i32,
    success: f64,
    labels: Vec<Merit>,
    warning: Option<String>,
}

#[derive(Serialize)]
struct Stretched {
    most: Stretch,
    extra_duration: i32,
    extra_area: i32,
    extra_targets: i32,
    spell_damage: i32,
    words: String,
}

impl Call {
    pub fn tune(&self, args: &TuneArgs) -> CommandResult {
        let (ritual, context) = (self.ritual(&args.ritual)?, self.library.context());
        let (_, circle) = self.circle(&ritual, &args.circle)?;
        if ritual.system().profile().tuning == Tunable::Stretch {
            return self.stretch(&ritual, &circle, args.max_toll);
        }
        let odds = args.odds.ok_or(CommandError::WrongCall(
            "Say what odds you want, such as --odds 80.".into(),
        ))?;
        let budget = Budget {
            odds,
            gp: args.max_gp,
            helpers: args.max_helpers,
            toll: args.max_toll,
            timing: args.max_timing,
        };
        let advice = tuner::tune(&ritual, &circle, &budget, context);
        let mut page = Page(vec![Piece::Title(format!(
            "{}: ways to {}",
            ritual.name(),
            percent(odds)
        ))]);
        let mut answer = TuneJson {
            options: Vec::new(),
            best: None,
            caps_in_the_way: Vec::new(),
            message: tuning::obstacle(&advice, &context.rules.casting),
        };
        page.text(answer.message.clone().unwrap_or_default());
        let levers = |tuning: &Tuning, labels: Vec<Merit>| {
            let Tuning {
                materials_gp,
                focus_gp,
                helpers,
                toll_points,
                hour_per_check,
                timing,
                dc,
                success,
            } = *tuning;
            let (toll, crowd) = tuning::toll(tuning, &circle, context);
            let warning = tuning
                .danger(&circle, context.rules)
                .into_iter()
                .chain(crowd)
                .reduce(|a, b| format!("{a} {b}"));
            Levers {
                gp: tuning.gp(),
                materials_gp,
                focus_gp,
                helpers,
                toll_points,
                toll,
                timing,
                hour_per_check,
                dc,
                success,
                labels,
                warning,
            }
        };
        match advice {
            Advice::NoLeader => {
                return Err(CommandError::WrongCall(
                    "Say who leads, with --leader NAME or --bonus N.".into(),
                ));
            }
            Advice::PrintedDc => {}
            Advice::OutOfReach { best, caps } => {
                (answer.best, answer.caps_in_the_way) =
                    (best.map(|best| levers(&best, Vec::new())), caps)
            }
            Advice::Options(options) => {
                for (option, merits) in options {
                    let named = capital(&listing(merits.iter().map(|merit| merit.word()), ", "));
                    let own = levers(&option, merits);
                    let words = format!(
                        "{} at DC {}: {} ({}).",
                        percent(own.success),
                        own.dc,
                        tuning::levers(&option, &context.rules.casting),
                        own.toll
                    );
                    page.add(Piece::Bullet(listing(
                        [
                            listing([named, words], ". "),
                            own.warning.clone().unwrap_or_default(),
                        ],
                        " ",
                    )));
                    answer.options.push(own);
                }
            }
        }
        self.output.page(|| answer, || page)
    }

    fn stretch(&self, ritual: &Ritual, circle: &Circle, most_damage: Option<i32>) -> CommandResult {
        let most = most_damage.ok_or(CommandError::WrongCall(
            "Give the most spell damage to take, such as --max-toll 3.".into(),
        ))?;
        let context = self.library.context();
        let stretched = |(most, ritual): (Stretch, Ritual)| Stretched {
            most,
            extra_duration: ritual.design.effects.extra_duration,
            extra_area: ritual.design.effects.extra_area,
            extra_targets: ritual.design.effects.extra_targets,
            spell_damage: Price::of(&ritual, circle, context).ledger().total(),
            words: tuning::stretched(most, &ritual, circle, context),
        };
        let options: Vec<Stretched> = stretch::stretch(ritual, circle, most, context)
            .into_iter()
            .map(stretched)
            .collect();
        let message = options.is_empty().then(|| tuning::NO_STRETCH.to_owned());
        let mut page = Page(vec![Piece::Title(format!(
            "{}: the most within {most} spell damage",
            ritual.name()
        ))]);
        page.text(message.clone().unwrap_or_default());
        options
            .iter()
            .for_each(|option| page.fact(option.most.word(), &option.words));
        self.output.page(
            || TuneJson {
                options,
                best: None,
                caps_in_the_way: Vec::new(),
                message,
            },
            || page,
        )
    }
}
