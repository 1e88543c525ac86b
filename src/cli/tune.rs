//! `ritual tune`.

use serde::Serialize;

use super::Call;
use super::args::TuneArgs;
use super::output::{CommandError, CommandResult};
use crate::library::fs::error::FileError;
use crate::report::format::{Page, Piece};
use crate::report::ritual::{suggestions as worded, tuning};
use crate::report::{gold, percent};
use crate::rules::advice::search::Setting;
use crate::rules::advice::stretch::{self, Stretch};
use crate::rules::advice::tuner::{self, Advice, Budget, Cap, Merit};
use crate::rules::advice::way::{Way, WayLabel};
use crate::rules::advice::{starting, suggestions};
use crate::rules::core::identity::Identified;
use crate::rules::core::time::span;
use crate::rules::core::words::{Word, capital, listing, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SpellFacts, System, Timing};
use crate::rules::party::Party;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::standing::Standing;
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

/// A suggested way, which has the keys of any option and three more.
#[derive(Serialize)]
struct WayJson {
    #[serde(flatten)]
    levers: Levers,
    label: WayLabel,
    /// The names of its helpers.
    circle: Vec<String>,
    skills: Vec<super::json::Skill>,
    /// The ritual's whole file.
    text: String,
}

impl WayJson {
    fn of(
        way: &Way,
        ritual: &Ritual,
        party: &Party,
        context: RulesContext,
    ) -> Result<Self, FileError> {
        let Design {
            casting,
            toll,
            limitations,
            ..
        } = &way.design;
        let levers = Levers {
            gp: casting.materials_gp + casting.focus_gp,
            materials_gp: casting.materials_gp,
            focus_gp: casting.focus_gp,
            helpers: way.lineup.helpers.len() as i32 + way.lineup.crowd.unwrap_or(0),
            toll_points: toll.points(&ritual.prices(context.rules).toll),
            toll: toll.words(),
            timing: limitations.timing,
            hour_per_check: casting.hour_per_check,
            dc: way.dc,
            success: way.success,
            labels: Vec::new(),
            warning: None,
        };
        let text = super::output::file_text(&way.design)?;
        let circle = way
            .lineup
            .helpers
            .iter()
            .filter_map(|id| party.get(id))
            .map(|helper| helper.name.clone())
            .collect();
        let price = Ritual {
            design: way.design.clone(),
            ..ritual.clone()
        }
        .list_price(context);
        let skills = price
            .checks()
            .map(|checks| super::json::skills(&way.design, checks))
            .unwrap_or_default();
        Ok(Self {
            levers,
            skills,
            label: way.label,
            circle,
            text,
        })
    }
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
        let (ritual, context) = (self.ritual_or_spell(&args.ritual)?, self.library.context());
        let (lineup, circle) = self.circle(&ritual, &args.circle)?;
        if ritual.system().profile().tuning == Tunable::Stretch {
            return self.stretch(&ritual, &circle, args.max_toll);
        }
        let Some(odds) = args.odds else {
            return self.suggest(&ritual, lineup, args);
        };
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
        let levers = |tuning: &Setting, labels: Vec<Merit>| {
            let Setting {
                materials_gp,
                focus_gp,
                helpers,
                toll_points,
                hour_per_check,
                timing,
                dc,
                success,
            } = *tuning;
            let (toll, crowd) = tuning::toll(tuning, &ritual, &circle, context);
            let warning = tuning
                .danger(&circle, &ritual.prices(context.rules).toll, context.rules)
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

    /// A name that is no ritual's is taken as a spell's, with the design that the designer would start from.
    fn ritual_or_spell(&self, wanted: &str) -> Result<Ritual, CommandError> {
        let (library, context) = (&self.library, self.library.context());
        match (self.ritual(wanted), library.spells.named(wanted)) {
            (Err(CommandError::WrongCall(_)), Some(spell))
                if library.shelf.called(wanted).is_empty() =>
            {
                let design = starting::design(
                    SpellFacts::of(spell, spell.usual_level()),
                    System::default(),
                    &library.party,
                    context,
                );
                Ritual::resolve(design, &library.spells).map_err(CommandError::failed)
            }
            (ritual, _) => ritual,
        }
    }

    fn suggest(&self, ritual: &Ritual, mut lineup: Lineup, args: &TuneArgs) -> CommandResult {
        if lineup.leader.is_none() {
            return Err(CommandError::WrongCall(
                "Say who leads, with --leader NAME or --bonus N.".into(),
            ));
        }
        let (context, mut party) = (self.library.context(), self.library.party.clone());
        lineup.standing.get_or_insert(Standing::Mastered);
        lineup.targets.extend(
            args.target
                .as_deref()
                .map(|typed| self.target(typed))
                .transpose()?,
        );
        party.aim_at_likeliest(&mut lineup, ritual, &context.rules.harm);
        party.gp = [party.gp, args.max_gp].into_iter().flatten().min();
        if !lineup.helpers.is_empty() {
            party
                .characters
                .iter_mut()
                .for_each(|sheet| sheet.npc = !lineup.includes(&sheet.id()));
        }

        let found = suggestions::suggest(ritual, &lineup, &party, context);
        let message = listing(
            found
                .unaffordable
                .iter()
                .map(|price| worded::unaffordable(*price, &ritual.design)),
            " ",
        );
        let mut page = Page(vec![Piece::Title(format!(
            "{}: {}",
            ritual.name(),
            worded::title(&found, ritual, &party, context)
        ))]);
        page.text(&message);
        let mut options = Vec::new();
        for way in &found.ways {
            let gp = way.design.casting.materials_gp;
            page.heading(&listing(
                [
                    format!(
                        "{}: {} at DC {}",
                        worded::name(way),
                        percent(way.success),
                        way.dc
                    ),
                    span(way.seconds),
                    only_if(gp > 0, gold(gp)),
                ],
                ", ",
            ));
            page.text(worded::story(way, &found.ways[0], ritual, &party, context));
            options.push(WayJson::of(way, ritual, &party, context)?);
        }
        if let Some(standing) = lineup.standing.filter(|own| {
            ritual.system().profile().has_standing && Some(*own) != args.circle.standing
        }) {
            page.add(Piece::Gap);
            page.add(Piece::Aside(format!(
                "These odds are for a leader whose standing is \"{}\". --standing changes that.",
                standing.label(ritual.system())
            )));
        }
        let message = Some(message).filter(|message| !message.is_empty());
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

    fn stretch(&self, ritual: &Ritual, circle: &Circle, most_damage: Option<i32>) -> CommandResult {
        let most = most_damage.unwrap_or(
            Price::of(ritual, circle, self.library.context())
                .ledger()
                .total()
                .max(3),
        );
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
