//! The panel beside the designer and the circle: the DC, the odds, the cost and what results.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::report::format::text::{Tone, cut, pad};
use crate::report::format::{Page, Piece};
use crate::report::players::Audience;
use crate::report::ritual::method::{self, dc_words, times};
use crate::report::ritual::stat_block;
use crate::report::{gold, percent};
use crate::rules::core::time::span;
use crate::rules::core::words::{capital, count, listing, only_if, signed};
use crate::rules::core::{odds, skill};
use crate::rules::design::context::RulesContext;
use crate::rules::pricing::Method;
use crate::rules::pricing::channel::Channel;
use crate::rules::pricing::checks::Task;
use crate::rules::pricing::review::Case;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::figures::{bar, big, curve, odds_style};
use crate::tui::widgets::surface::{ACCENT, QUIET, STRONG, Surface, lines_of, padded, toned};

/// What the panel puts first.
#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    /// What the design comes to. Its problems are beside their rows, so here they are only counted.
    Design,
    /// Who does what, and what could go wrong.
    Circle,
}

/// What a priced design comes to, at a glance.
pub struct OddsPanel<'a> {
    pub priced: &'a PricedDesign<'a>,
    pub audience: Audience,
    pub context: RulesContext<'a>,
    pub emphasis: Emphasis,
}

impl OddsPanel<'_> {
    pub fn title(&self) -> String {
        let (price, system) = (&self.priced.assessment.price, self.priced.ritual.system());
        let total = match &price.method {
            Method::Checks(checks) => only_if(self.audience.sees_dc(), dc_words(checks)),
            Method::Channel(channel) => format!("Energy {}", channel.energy()),
        };
        capital(&listing(
            [
                total,
                if self.priced.dc_unlearned.is_some() {
                    "once mastered".into()
                } else {
                    method::standing(system, price)
                },
            ],
            " · ",
        ))
    }

    pub fn view(&self, surface: &mut Surface, area: Rect) {
        let inside = surface.panel(area, &self.title());
        let (width, assessment) = (padded(inside).width, &self.priced.assessment);
        let mut lines = self.figures(width, surface.ascii);
        let mut rule_notes = Page::default();
        rule_notes.rule_notes(&assessment.rule_notes);
        let (facts, rollers) = (lines_of(&self.facts(), width), self.rollers(width));
        let height = |parts: &[Vec<Line>]| parts.iter().map(Vec::len).sum::<usize>();
        let mut parts = match self.emphasis {
            Emphasis::Design => vec![self.tally(), facts, rollers],
            Emphasis::Circle => vec![lines_of(&rule_notes, width), rollers, facts],
        };
        if let Some(checks) = self
            .audience
            .gm_only(assessment.price.checks())
            .filter(|checks| !checks.lacks_a_dc())
        {
            let spare = usize::from(inside.height).saturating_sub(lines.len() + height(&parts) + 5);
            match assessment.odds {
                None => lines.extend(curve(checks, width, spare.clamp(3, 8))),
                Some(_) if spare >= 5 => parts.push(curve(checks, width, spare.min(8))),
                Some(_) => {}
            }
        }
        parts.retain(|part| !part.is_empty());
        let mut spare = usize::from(inside.height).saturating_sub(lines.len() + height(&parts));
        for part in parts {
            if spare > 0 && !lines.is_empty() {
                spare -= 1;
                lines.push(Line::default());
            }
            lines.extend(part);
        }
        if lines.len() > inside.height.into() {
            surface.caption(inside, "b reads it all");
        }
        surface.lines(padded(inside), lines);
    }

    fn figures(&self, width: u16, ascii: bool) -> Vec<Line<'static>> {
        let assessment = &self.priced.assessment;
        let price = &assessment.price;
        if price
            .checks()
            .is_some_and(|checks| !self.audience.is_gm() || checks.lacks_a_dc())
        {
            return Vec::new();
        }
        let total = format!(
            "{} {}",
            self.priced.ritual.system().terms().total,
            price.ledger().total()
        );
        let mut lines = big(&total, ACCENT, ascii).to_vec();
        match (
            self.audience.gm_only(price.chance_at_risk()),
            price.checks(),
        ) {
            (Some(success), _) => {
                let chance = big(&percent(success), odds_style(success), ascii);
                if let Some(gap) =
                    usize::from(width).checked_sub(lines[0].width() + chance[0].width())
                {
                    for (line, part) in lines.iter_mut().zip(chance) {
                        line.push_span(" ".repeat(gap.min(8)));
                        line.spans.extend(part.spans);
                    }
                }
                let failure = capital(self.priced.ritual.system().terms().failure);
                let (won, lost) = (
                    format!("Success {}", percent(success)),
                    percent(odds::failure(success)),
                );
                let rest = usize::from(width).saturating_sub(won.len());
                lines.push(
                    vec![
                        won.into(),
                        Span::styled(format!("{:>rest$}", format!("{failure} {lost}")), QUIET),
                    ]
                    .into(),
                );
                match price.checks() {
                    Some(checks) if success < 0.005 => {
                        lines.push(Line::styled(
                            format!("50% needs a bonus of {}", signed(checks.bonus_for(0.5))),
                            STRONG,
                        ));
                        let can_tune =
                            self.emphasis == Emphasis::Design && !self.priced.ritual.is_printed();
                        lines.extend(
                            can_tune.then(|| Line::styled("t finds ways to get there", ACCENT)),
                        );
                    }
                    _ => lines.push(bar(success, width, odds_style(success))),
                }
                lines.extend(
                    self.priced
                        .dc_unlearned
                        .map(|dc| Line::styled(format!("Not learned yet: DC {dc}"), QUIET)),
                );
            }
            (None, Some(checks)) => {
                let needs = |chance| Span::styled(signed(checks.bonus_for(chance)), STRONG);
                lines.push(
                    vec!["50% at ".into(), needs(0.5), ", 90% at ".into(), needs(0.9)].into(),
                );
            }
            _ => {}
        }
        lines
    }

    fn tally(&self) -> Vec<Line<'static>> {
        let rule_notes = &self.priced.assessment.rule_notes;
        let tally = |tone, mark: &str, n: usize, noun| {
            (n > 0).then(|| toned(tone, format!("{mark} {} ", count(n as i64, noun))))
        };
        let problems = tally(Tone::Problem, "✗", rule_notes.problems.len(), "problem");
        let line: Line = problems
            .into_iter()
            .chain(tally(
                Tone::Warning,
                "!",
                rule_notes.warnings.len(),
                "warning",
            ))
            .collect();
        if line.spans.is_empty() {
            Vec::new()
        } else {
            vec![line]
        }
    }

    fn facts(&self) -> Page {
        let PricedDesign {
            ritual, assessment, ..
        } = self.priced;
        let (design, price, reach) = (&ritual.design, &assessment.price, &assessment.reach);
        let mut page = Page::default();
        let gp = |gp, what: &str| only_if(gp > 0, format!("{} {what}", gold(gp)));
        let spent = listing(
            [
                gp(design.casting.materials_gp, "used up"),
                gp(design.casting.focus_gp, "kept"),
            ],
            "\n",
        );
        match &price.method {
            Method::Checks(checks) => {
                page.fact(
                    "Time",
                    listing(times(checks, self.audience.gm_only(assessment.odds)), "\n"),
                );
                page.fact("Toll", design.toll.words());
            }
            Method::Channel(channel) => self.channel_facts(&mut page, channel),
        }
        page.fact(
            "Does",
            cut(
                &self
                    .audience
                    .told(&stat_block::does(ritual, price, self.audience.dcs())),
                52,
            ),
        );
        page.fact(
            "Gold",
            if spent.is_empty() {
                "none".into()
            } else {
                spent
            },
        );
        page.fact("Range", cut(&reach.range, 34));
        page.fact("Lasts", cut(&reach.duration, 34));
        let effects = &design.effects;
        page.fact(
            "Area",
            only_if(effects.area != 0 || effects.extra_area > 0, &reach.area),
        );
        page.fact("Target", only_if(effects.extra_targets > 0, &reach.targets));
        page.fact(
            "Aura",
            price
                .channel()
                .and(price.aura(ritual))
                .map(|l| format!("level {l}"))
                .unwrap_or_default(),
        );
        let save = self
            .audience
            .dc(price.save_dc)
            .map(|dc| format!("save {dc}"));
        let level = price
            .caster_level
            .map(|level| format!("Caster level {level}"));
        page.text(listing(level.into_iter().chain(save), ", "));
        page
    }

    fn channel_facts(&self, page: &mut Page, channel: &Channel) {
        let PricedDesign {
            ritual,
            circle,
            assessment,
            ..
        } = self.priced;
        let case = Case {
            ritual,
            circle,
            price: &assessment.price,
            context: self.context,
        };
        page.text(ritual.system().rules().note_on_helpers(&case));
        page.text(format!(
            "Spell damage: {} each, or {} if it is lost.",
            channel.energy(),
            channel.spell_damage_if_lost
        ));
        page.add(Piece::Gap);
        page.fact(
            "Time",
            format!(
                "{}, up to {} preparing",
                span(channel.seconds()),
                span(channel.preparation_seconds)
            ),
        );
    }

    /// Who rolls what, and their chance on each check.
    fn rollers(&self, width: u16) -> Vec<Line<'static>> {
        let PricedDesign {
            circle, assessment, ..
        } = self.priced;
        let mut lines = Vec::new();
        for (at, member) in circle.members().enumerate() {
            let mut name = Some(member.name());
            for (skill, bonus, dc) in self.checks_of(at, &assessment.price.method) {
                let chance = only_if(
                    self.audience.is_gm(),
                    format!(" {:>4}", percent(odds::chance(bonus, dc))),
                );
                let room = usize::from(width.min(44)).saturating_sub(chance.len() + 5);
                lines.extend(
                    name.take()
                        .map(|name| Line::styled(name.to_owned(), STRONG)),
                );
                let figures = format!(" {}{:>4}", pad(&skill, room), signed(bonus));
                lines.push(vec![figures.into(), Span::styled(chance, QUIET)].into());
            }
            for (condition, counts) in circle.conditions_of(member) {
                if counts && name.is_none() {
                    lines.push(Line::styled(
                        format!("  with {} {}", condition.name, signed(condition.checks)),
                        QUIET,
                    ));
                }
            }
        }
        lines
    }

    /// Each of a member's checks, with its bonus and its DC.
    fn checks_of(&self, member: usize, method: &Method) -> Vec<(String, i32, i32)> {
        match method {
            Method::Checks(checks) => {
                let own = checks
                    .tasks
                    .iter()
                    .enumerate()
                    .filter(|(_, task)| task.roller == member && !task.lacks_dc);
                let words = |task: &Task| {
                    format!(
                        "{}× {}",
                        task.successes,
                        skill::short(task.skill_of(member))
                    )
                };
                own.filter_map(|(at, task)| Some((words(task), task.bonus()?, checks.dc_of(at))))
                    .collect()
            }
            Method::Channel(channel) => match channel.concentration.get(member) {
                Some(bonus) if self.emphasis == Emphasis::Circle => vec![(
                    skill::CONCENTRATION.into(),
                    *bonus,
                    channel.concentration_dc,
                )],
                _ => Vec::new(),
            },
        }
    }
}
