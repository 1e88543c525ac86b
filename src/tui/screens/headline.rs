//! The box at the top of the designer and the circle: the DC, the odds, the time and the cost.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use crate::report::format::text::{Tone, cut, wrap};
use crate::report::players::Audience;
use crate::report::ritual::method::{dc_words, time_words};
use crate::report::{gold, percent};
use crate::rules::consequence::Consequence;
use crate::rules::core::rule_note::{Problem, RuleNote, Topic, Warning};
use crate::rules::core::words::{capital, count, join, listing, only_if, signed};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::figures::odds_style;
use crate::tui::widgets::lines::Lines;
use crate::tui::widgets::surface::{ACCENT, BAD, GOOD, QUIET, STRONG, block, padded, toned};
use unicode_width::UnicodeWidthStr;

pub const HEIGHT: u16 = 5;

/// What a priced design comes to, at a glance.
pub struct Headline<'a> {
    pub priced: &'a PricedDesign<'a>,
    pub title: String,
    pub audience: Audience,
    /// How it compares with its spell.
    pub balance: String,
}

/// "DC 23, 62%", or "energy 3".
pub fn figures(priced: &PricedDesign) -> String {
    let price = &priced.assessment.price;
    let total = match price.checks() {
        Some(checks) => dc_words(checks),
        None => format!("energy {}", price.ledger().total()),
    };
    listing(
        [
            total,
            price.chance_at_risk().map(percent).unwrap_or_default(),
        ],
        ", ",
    )
}

impl Headline<'_> {
    fn odds(&self) -> String {
        let PricedDesign {
            circle,
            assessment,
            dc_unlearned,
            ..
        } = self.priced;
        let leader = circle
            .leader_sheet()
            .map_or("the leader", |leader| &leader.name);
        match (&assessment.price.method, assessment.price.chance_at_risk()) {
            (Method::Channel(channel), chance) => format!(
                "Energy {0}: everyone takes {0} spell damage{1}",
                channel.energy(),
                self.audience
                    .gm_only(chance)
                    .map(|chance| format!(", {}", percent(chance)))
                    .unwrap_or_default()
            ),
            _ if !self.audience.is_gm() => "The DC and the odds are hidden.".into(),
            (Method::Checks(checks), _) if checks.lacks_a_dc() => "A skill has no DC yet.".into(),
            (Method::Checks(checks), Some(chance)) => format!(
                "{}: {} for {}{}",
                dc_words(checks),
                percent(chance),
                cut(leader, 18),
                match dc_unlearned {
                    Some(dc) if *dc != checks.dc() =>
                        format!(", once {} (DC {dc} today)", assessment.price.standing),
                    Some(_) => format!(", once {}", assessment.price.standing),
                    None if self.priced.strict_need.is_some()
                        && assessment.price.standing == Standing::Faked =>
                        ", unlearned".into(),
                    None => String::new(),
                }
            ),
            (Method::Checks(checks), None) => format!(
                "{}: even odds take a bonus of {}",
                dc_words(checks),
                signed(checks.bonus_for(0.5))
            ),
        }
    }

    /// The first thing that is wrong with it, or else what it does.
    fn subject(&self) -> Line<'static> {
        let (ritual, notes) = (&self.priced.ritual, &self.priced.assessment.rule_notes);
        let is_grave = |code| {
            matches!(
                code,
                Warning::CouldKill
                    | Warning::CouldDrop
                    | Warning::ShortOfGold
                    | Warning::ShortOfXp
                    | Warning::DeadTooLong
                    | Warning::NoFocus
                    | Warning::IdleToll
                    | Warning::Blood
            )
        };
        // A demand that is not met has its cross here. Any other fault needs its words.
        let is_a_demand = |topic: &Topic| {
            matches!(
                topic,
                Topic::Range | Topic::Duration | Topic::Area | Topic::Targets
            )
        };
        let is_crossed = |problem: &RuleNote<Problem>| {
            problem.topics.iter().all(is_a_demand)
                && self.priced.demands.iter().any(|(is_met, _)| !is_met)
        };
        if let Some(need) = self.priced.strict_need
            && !self.priced.demands.is_empty()
            && notes.problems.iter().all(is_crossed)
            && !notes.warnings.iter().any(|note| is_grave(note.code))
        {
            let mark = |(is_met, words): &(bool, String)| {
                if *is_met {
                    Span::styled(format!("  ✓ {words}"), GOOD)
                } else {
                    Span::styled(format!("  ✗ {words}"), BAD.bold())
                }
            };
            let lead = match need.is_the_confrontation() {
                true => format!("To stop {}:", need.name),
                false => format!("{} needs it:", capital(&need.name)),
            };
            return [lead.into()]
                .into_iter()
                .chain(self.priced.demands.iter().map(mark))
                .collect();
        }
        match (
            notes.problems.first(),
            notes.warnings.iter().find(|note| is_grave(note.code)),
        ) {
            (Some(problem), _) => toned(Tone::Problem, format!("✗ {}", problem.message)).into(),
            (None, Some(warning)) => toned(Tone::Warning, format!("! {}", warning.message)).into(),
            (None, None)
                if let Some(does) = ritual.success()
                    && !does.revives
                    && (does.heal.is_some() || does.damage.is_some()) =>
            {
                let price = &self.priced.assessment.price;
                let level = price
                    .caster_level
                    .map(|level| format!(", at caster level {level}"))
                    .unwrap_or_default();
                let numbers = Consequence {
                    heal: does.heal.clone(),
                    damage: does.damage.clone(),
                    damage_type: does.damage_type.clone(),
                    ..Consequence::default()
                };
                format!(
                    "It {}{}{level}.",
                    only_if(does.heal.is_none(), "deals "),
                    numbers.at(price.levels(ritual.level)).words(None)
                )
                .into()
            }
            (None, None) => self
                .audience
                .told(
                    [
                        ritual.spell.summary(),
                        &crate::report::format::marks::plain(&ritual.design.description),
                    ]
                    .into_iter()
                    .find(|own| !own.is_empty())
                    .unwrap_or_default(),
                )
                .into(),
        }
    }

    /// "It takes 5 hours and 5,000 gp."
    fn cost(&self) -> Line<'static> {
        let (price, casting) = (
            &self.priced.assessment.price,
            &self.priced.ritual.design.casting,
        );
        let mut parts = Vec::from_iter(
            price
                .checks()
                .map(|checks| count(checks.successes(), "check")),
        );
        parts.push(time_words(price.seconds_at_best()));
        let gp = casting.materials_gp + self.priced.circle.wages();
        parts.extend((gp > 0).then(|| gold(gp)));
        let cost = format!("It takes {}.", join(parts));
        let is_poor = self
            .audience
            .gm_only(price.checks().and(price.chance_at_risk()))
            .is_some_and(|chance| chance < 0.5);
        vec![
            cost.into(),
            Span::styled(only_if(is_poor, " Press t for better odds."), ACCENT),
        ]
        .into()
    }
}

impl Widget for Headline<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let block = block(&self.title, QUIET, area.width);
        let inside = padded(block.inner(area));
        block.render(area, buffer);
        let price = &self.priced.assessment.price;

        let odds = Line::styled(self.odds(), STRONG);
        let [first, rest] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let [words, bar] = Layout::horizontal([Length(odds.width() as u16), Max(24)])
            .spacing(2)
            .areas(first);
        Lines(vec![odds]).render(words, buffer);
        if let Some(chance) = self.audience.gm_only(price.chance_at_risk()) {
            LineGauge::default()
                .ratio(chance.clamp(0.0, 1.0))
                .label("")
                .filled_symbol("█")
                .unfilled_symbol("░")
                .filled_style(odds_style(chance))
                .unfilled_style(QUIET)
                .render(bar, buffer);
        }
        let (mut subject, mut cost) = (self.subject(), self.cost());
        // A sentence that is too long for its line runs on into the next.
        if let [only] = &subject.spans[..]
            && let [first, tail] = &wrap(&only.content, rest.width.into())[..]
            && tail.width() + cost.spans[0].width() < rest.width.into()
        {
            cost.spans
                .insert(0, Span::styled(format!("{tail} "), only.style));
            subject = Span::styled(first.clone(), only.style).into();
            if cost.width() > rest.width.into() {
                cost.spans.pop();
            }
        }
        Lines(vec![subject, cost]).render(rest, buffer);
        let foot = Rect {
            y: area.bottom().saturating_sub(1),
            height: 1,
            ..inside
        }
        .intersection(area);
        if self.audience.is_gm() && !self.balance.is_empty() {
            Line::styled(format!(" {} ", self.balance), QUIET)
                .right_aligned()
                .render(foot, buffer);
        }
    }
}
