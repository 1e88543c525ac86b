//! The panel beside the designer and the circle: the DC, the odds, the cost and what results.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::report::layout::{Tone, cut, pad};
use crate::report::{Audience, Block, Page, gold, listing, only_if, percent, stat_block};
use crate::rules::channeled::Channel;
use crate::rules::odds::{self, Odds};
use crate::rules::price::{Method, Task};
use crate::rules::time::span;
use crate::rules::{Lore, capital, count, signed, skill};
use crate::tui::widgets::canvas::{ACCENT, Canvas, QUIET, STRONG, lines_of, padded, toned};
use crate::tui::widgets::figures::{bar, big, curve, odds_style};
use crate::tui::work::Appraisal;

#[derive(Clone, Copy, PartialEq)]
pub enum Stress {
    /// What the design comes to. Its problems are beside their rows, so here they are only counted.
    Design,
    /// Who does what, and what could go wrong.
    Circle,
}

pub struct Outlook<'a> {
    pub appraisal: &'a Appraisal<'a>,
    pub audience: Audience,
    pub lore: Lore<'a>,
    pub stress: Stress,
}

impl Outlook<'_> {
    pub fn title(&self) -> String {
        let (price, system) = (&self.appraisal.assessment.price, self.appraisal.ritual.system());
        let total = match &price.method {
            Method::Checks(checks) => only_if(self.audience.sees_dc(), format!("DC {}", checks.dc())),
            Method::Channel(channel) => format!("Energy {}", channel.energy()),
        };
        capital(&listing([total, stat_block::standing(system, price)], " · "))
    }

    pub fn view(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, &self.title());
        let (width, assessment) = (padded(inside).width, &self.appraisal.assessment);
        let mut lines = self.figures(width, canvas.ascii);
        let mut findings = Page::default();
        findings.findings(&assessment.findings);
        let (facts, rollers) = (lines_of(&self.facts(), width), self.rollers(width));
        let height = |parts: &[Vec<Line>]| parts.iter().map(Vec::len).sum::<usize>();
        let mut parts = match self.stress {
            Stress::Design => vec![self.tally(), facts, rollers],
            Stress::Circle => vec![lines_of(&findings, width), rollers, facts],
        };
        if let Some(checks) = assessment.price.checks().filter(|_| self.audience.is_gm()) {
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
            canvas.caption(inside, "b reads it all");
        }
        canvas.lines(padded(inside), lines);
    }

    fn figures(&self, width: u16, ascii: bool) -> Vec<Line<'static>> {
        let assessment = &self.appraisal.assessment;
        let (total, odds) = match &assessment.price.method {
            Method::Checks(_) if !self.audience.is_gm() => return Vec::new(),
            Method::Checks(checks) => (format!("DC {}", checks.dc()), assessment.odds),
            Method::Channel(channel) => (
                format!("Energy {}", channel.energy()),
                assessment.odds.filter(|_| channel.distraction > 0 && self.audience.is_gm()),
            ),
        };
        let mut lines = big(&total, ACCENT, ascii).to_vec();
        match (odds, assessment.price.checks()) {
            (Some(Odds { success, .. }), _) => {
                let chance = big(&percent(success), odds_style(success), ascii);
                if let Some(gap) = usize::from(width).checked_sub(lines[0].width() + chance[0].width()) {
                    for (line, part) in lines.iter_mut().zip(chance) {
                        line.push_span(" ".repeat(gap.min(8)));
                        line.spans.extend(part.spans);
                    }
                }
                let failure = capital(self.appraisal.ritual.system().terms().failure);
                let (won, lost) = (format!("Success {}", percent(success)), percent(odds::failure(success)));
                let rest = usize::from(width).saturating_sub(won.len());
                lines.push(
                    vec![won.into(), Span::styled(format!("{:>rest$}", format!("{failure} {lost}")), QUIET)]
                        .into(),
                );
                lines.push(bar(success, width, odds_style(success)));
            }
            (None, Some(checks)) => {
                let needs = |chance| Span::styled(signed(checks.bonus_for(chance)), STRONG);
                lines.push(vec!["50% at ".into(), needs(0.5), ", 90% at ".into(), needs(0.9)].into());
            }
            _ => {}
        }
        lines
    }

    fn tally(&self) -> Vec<Line<'static>> {
        let findings = &self.appraisal.assessment.findings;
        let tally = |tone, mark: &str, n: usize, noun| {
            (n > 0).then(|| toned(tone, format!("{mark} {} ", count(n as i64, noun))))
        };
        let problems = tally(Tone::Problem, "✗", findings.problems.len(), "problem");
        let line: Line = problems
            .into_iter()
            .chain(tally(Tone::Warning, "!", findings.warnings.len(), "warning"))
            .collect();
        if line.spans.is_empty() { Vec::new() } else { vec![line] }
    }

    fn facts(&self) -> Page {
        let Appraisal { ritual, assessment, .. } = self.appraisal;
        let (design, price, reach) = (&ritual.design, &assessment.price, &assessment.reach);
        let mut page = Page::default();
        let gp = |gp, what: &str| only_if(gp > 0, format!("{} {what}", gold(gp)));
        let spent =
            listing([gp(design.casting.materials_gp, "used up"), gp(design.casting.focus_gp, "kept")], "\n");
        match &price.method {
            Method::Checks(checks) => {
                let average = assessment
                    .odds
                    .filter(|_| self.audience.is_gm())
                    .map(|odds| checks.seconds_on_average(odds));
                let best = checks.seconds_at_best();
                // A failure ends it early, so a hard one can average less than its best.
                let average = average.filter(|average| span(*average) != span(best)).map(|average| {
                    format!(
                        "{} on average{}",
                        span(average),
                        only_if(average < best, ", as a failure ends it")
                    )
                });
                page.fact(
                    "Time",
                    listing([format!("{} at best", span(best)), average.unwrap_or_default()], "\n"),
                );
                page.fact("Toll", design.toll.words());
            }
            Method::Channel(channel) => self.channel_facts(&mut page, channel),
        }
        page.fact("Gold", if spent.is_empty() { "none".into() } else { spent });
        page.fact("Range", cut(&reach.range, 34));
        page.fact("Lasts", cut(&reach.duration, 34));
        let effects = &design.effects;
        page.fact("Area", only_if(effects.area != 0 || effects.extra_area > 0, &reach.area));
        page.fact("Target", only_if(effects.extra_targets > 0, &reach.targets));
        page.fact(
            "Aura",
            price
                .aura(ritual)
                .filter(|_| price.channel().is_some())
                .map(|l| format!("level {l}"))
                .unwrap_or_default(),
        );
        let save = price.save_dc.filter(|_| self.audience.sees_dc()).map(|dc| format!("save {dc}"));
        let level = price.caster_level.map(|level| format!("Caster level {level}"));
        page.text(listing(level.into_iter().chain(save), ", "));
        page
    }

    fn channel_facts(&self, page: &mut Page, channel: &Channel) {
        page.add(Block::Text(stat_block::freedom(channel, &self.appraisal.circle, self.lore)));
        page.text(format!(
            "Spell damage: {} each, or {} if it is lost.",
            channel.energy(),
            channel.spell_damage_if_lost
        ));
        page.add(Block::Gap);
        page.fact(
            "Time",
            format!("{}, up to {} preparing", span(channel.seconds()), span(channel.preparation_seconds)),
        );
    }

    /// Who rolls what, and their chance on each check.
    fn rollers(&self, width: u16) -> Vec<Line<'static>> {
        let Appraisal { circle, assessment, .. } = self.appraisal;
        let mut lines = Vec::new();
        for (at, member) in circle.members().enumerate() {
            let mut name = Some(member.name());
            for (skill, bonus, dc) in self.checks_of(at, &assessment.price.method) {
                let chance =
                    only_if(self.audience.is_gm(), format!(" {:>4}", percent(odds::chance(bonus, dc))));
                let room = usize::from(width.min(44)).saturating_sub(chance.len() + 5);
                lines.extend(name.take().map(|name| Line::styled(name.to_owned(), STRONG)));
                let figures = format!(" {}{:>4}", pad(&skill, room), signed(bonus));
                lines.push(vec![figures.into(), Span::styled(chance, QUIET)].into());
            }
        }
        lines
    }

    /// Each of a member's checks, with its bonus and its DC.
    fn checks_of(&self, member: usize, method: &Method) -> Vec<(String, i32, i32)> {
        match method {
            Method::Checks(checks) => {
                let own = checks.tasks.iter().filter(|task| task.roller == member);
                let words = |task: &Task| format!("{}× {}", task.successes, skill::short(&task.skill));
                own.filter_map(|task| Some((words(task), task.bonus()?, checks.dc()))).collect()
            }
            Method::Channel(channel) => {
                let bonus = channel.concentration.get(member).filter(|_| self.stress == Stress::Circle);
                Vec::from_iter(
                    bonus.map(|bonus| (skill::CONCENTRATION.into(), *bonus, channel.concentration_dc)),
                )
            }
        }
    }
}
