//! How each typed question is put, and what its answer leads to.

use super::{chosen_spell, several, sheet_form};
use crate::library::fs::folder::{self, new_campaign};
use crate::library::{Change, Item, OnClash};
use crate::report::format::text::pad;
use crate::report::gold;
use crate::rules::casting::series::Until;
use crate::rules::casting::{Caster, MAX_CASTINGS, Move};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::dice::{Dice, Purpose, Roller};
use crate::rules::core::limits::{MAX_GP, MAX_HP, MAX_LEVEL, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::design::{Design, SkillNeed};
use crate::rules::party::health::Rest;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::solo::ritualist;
use crate::rules::solo::scene::Scene;
use crate::rules::spell::Spell;
use crate::rules::systems::profile::Part;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{BookEffect, CastEffect, Effect, FollowUp};
use crate::tui::state::question::{OwnEffect, Question};
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::input::InputError;
use crate::tui::widgets::rows::{needed, number_in};

/// A question as its box shows it.
pub struct Wording {
    pub title: String,
    /// What the field holds to begin with.
    pub text: String,
    pub kind: Kind,
    pub help: &'static str,
    /// Lines under the field, to answer by.
    pub guide: Vec<String>,
}

impl Wording {
    fn new(title: impl Into<String>, help: &'static str) -> Self {
        Self {
            title: title.into(),
            text: String::new(),
            kind: Kind::Words,
            help,
            guide: Vec::new(),
        }
    }

    fn holding(self, text: &str, kind: Kind) -> Self {
        Self {
            text: text.to_owned(),
            kind,
            ..self
        }
    }
}

impl Question {
    pub fn wording(&self, cx: &Context) -> Wording {
        let plain = |title: &str| Wording::new(title, "");
        match self {
            Self::CampaignName => plain("The new campaign's name"),
            Self::Clock => Wording::new(
                "Set the clock",
                "Such as 21:40, or day 12, or day 12, 21:40.",
            ),
            Self::Purse => Wording::new(
                format!(
                    "The purse: {}",
                    cx.party.gp.map_or("not counted".into(), gold)
                ),
                "A sum of gold, or +50 or -50 to change it. Left empty, gold is not counted.",
            ),
            Self::DaysInBed => plain("Days in bed"),
            Self::BookTitle(_) => plain("The book's title"),
            Self::BookAuthor { .. } => Wording::new(
                "The book's author",
                "It goes on the title page and in the copyright line.",
            ),
            Self::CharacterName(_) => plain("The new character's name"),
            Self::ImportPath(typed) => Wording::new(
                "Import",
                "Type the path of a file or a folder. Text from a book can also just be pasted.",
            )
            .holding(typed, Kind::Words),
            Self::RitualName(item) => plain("Rename").holding(item.ritual.name(), Kind::Words),
            Self::Tags(items) => Wording::new(
                format!(
                    "Tags of {}: {}",
                    several::named(items),
                    several::tags(items)
                ),
                "Tags to add, with commas between. One after a minus is taken off: dark, -old",
            ),
            Self::Folder(items) => Wording::new(
                format!("Move {} to", several::named(items)),
                "A folder inside rituals/, such as curses/old. Left empty, rituals/ itself.",
            ),
            Self::Notes { notes, .. } => plain("Your notes").holding(notes, Kind::Prose),
            Self::JournalEntry => plain("A new entry"),
            Self::Thread => Wording::new(
                "A thread of your own",
                "A loose end, such as: the miller knows who set the fire",
            ),
            Self::RitualistLevel => Wording::new(
                "The ritualist's level",
                "From 1 to 20. They come with a purse and two rituals.",
            )
            .holding("3", Kind::Words),
            Self::OwnEffectName(own) if own.system.has(Part::Feat) => {
                plain("The feat, in a few words")
            }
            Self::OwnEffectName(_) => plain("The effect, in a few words"),
            Self::OwnEffectLevel(own) => Wording {
                guide: nearest_spells(cx, own),
                ..Wording::new(
                    format!("The level of {}", own.facts.name),
                    "From 0 to 9, or higher if the GM judges so. The other facts can wait.",
                )
            },
            Self::Damage { caster, .. } => Wording::new(
                format!("Damage to {}", caster.name),
                "A number, or dice such as 1d8+2. A Concentration check may follow.",
            ),
            Self::MissingDc { skill, request } => {
                let label = request.ritual.skills().get(*skill).map(SkillNeed::label);
                Wording::new(
                    format!("The DC for {}", label.unwrap_or_default()),
                    "None is printed. This is for one casting; the designer keeps one for good.",
                )
            }
            Self::FollowersFallen => plain("How many followers fall?"),
            Self::Times(_) => plain("How many times?"),
            Self::Rewording(text) => plain("In your own words").holding(text, Kind::Prose),
            Self::PauseRounds => plain("Rounds of pause"),
            Self::DisruptionDamage { .. } => plain("Damage taken"),
            Self::DisruptionDc { .. } => plain("DC"),
        }
    }

    /// An error keeps the question open.
    pub fn answer(&self, cx: &Context, typed: &str) -> Result<Effect, InputError> {
        let number = |least| number_in(typed, &(least..=MAX_SMALL));
        let disrupt = |member, dc| Effect::play("disruption", Move::Disrupt { member, dc });
        Ok(match self.clone() {
            Self::CampaignName => Effect::all([
                Effect::OpenCampaign(Some(new_campaign(typed)?)),
                Effect::write_for_good(Change::StartCampaign, FollowUp::Nothing),
            ]),
            Self::Clock => Effect::SetClock(cx.clock().amended(typed)?),
            Self::Purse => set_purse(cx, typed)?,
            Self::BookTitle(rituals) => Effect::ask(Question::BookAuthor {
                title: needed(typed)?,
                rituals,
            }),
            Self::BookAuthor { title, rituals } => Effect::Book(BookEffect::Start {
                title,
                author: typed.trim().to_owned(),
                rituals,
            }),
            Self::DaysInBed => Effect::Pass(Downtime::Rest(Rest::DaysInBed(number(1)?))),
            Self::CharacterName(ritual) => {
                sheet_form::add_character(cx, needed(typed)?, ritual.map(|ritual| *ritual))?
            }
            Self::ImportPath(_) => Effect::Import(needed(typed)?),
            Self::RitualName(item) => rename(cx, &item, needed(typed)?)?,
            Self::Tags(items) => several::retag(&items, &needed(typed)?),
            Self::Folder(items) => several::move_to(&items, folder::subfolder(typed)?),
            Self::Notes { entry_id, .. } => Effect::write(
                "notes",
                Change::Annotate {
                    id: entry_id,
                    notes: typed.to_owned(),
                },
                FollowUp::Nothing,
            ),
            Self::JournalEntry => {
                cx.record("entry", Activity::Remark(needed(typed)?), FollowUp::Nothing)
            }
            Self::Thread => cx.record_scene(
                "thread",
                Scene::OpenThread(needed(typed.trim_end_matches('.'))?),
            ),
            Self::RitualistLevel => {
                let level = number_in(typed, &(1..=MAX_LEVEL))?;
                Effect::all([
                    cx.record_scene(
                        "new game",
                        ritualist::beginning(level, cx.party, cx.ids.seed(), cx.rules()),
                    ),
                    Effect::BeginSeason,
                ])
            }
            Self::OwnEffectName(mut own) => {
                own.facts.name = needed(typed)?;
                Effect::ask(Self::OwnEffectLevel(own))
            }
            Self::OwnEffectLevel(mut own) => {
                own.facts.level = Some(number_in(typed, &(0..=MAX_LEVEL))?);
                chosen_spell::take(cx, own.facts, own.system, own.replacing, own.need.as_ref())
            }
            Self::Damage {
                member,
                is_rolling,
                caster,
            } => wound(cx, member, is_rolling, &caster, &typed.parse()?),
            Self::FollowersFallen => Effect::play("blow", Move::CutDown(number(1)?)),
            Self::MissingDc { skill, mut request } => {
                let dc = number(0)?;
                request
                    .ritual
                    .design
                    .edit_skills(request.ritual.level, |skills| skills[skill].dc = Some(dc));
                Effect::Cast(CastEffect::Confirm(request))
            }
            Self::Times(repeated) => repeated
                .until(Until::Times(
                    number_in(typed, &(1..=MAX_CASTINGS as i32))? as usize
                )),
            Self::Rewording(_) => Effect::play("rewrite", Move::Rewrite(needed(typed)?)),
            Self::PauseRounds => Effect::play("pause", Move::Pause(number(1)?)),
            Self::DisruptionDamage { member, channel } => {
                disrupt(member, channel.disruption_dc(number(0)?))
            }
            Self::DisruptionDc { member } => disrupt(member, number(0)?),
        })
    }
}

fn set_purse(cx: &Context, typed: &str) -> Result<Effect, InputError> {
    let gp = match typed.chars().next() {
        None => None,
        Some('+' | '-') => Some(
            (cx.party.gp.unwrap_or(0) + number_in(typed, &(-MAX_GP..=MAX_GP))?).clamp(0, MAX_GP),
        ),
        Some(_) => Some(number_in(typed, &(0..=MAX_GP))?),
    };
    if gp == cx.party.gp {
        return Ok(Effect::None);
    }
    Ok(cx.record(
        "purse",
        Activity::ByHand(ByHand::Purse(gp)),
        FollowUp::Nothing,
    ))
}

/// The spells that are most like an effect of the user's own, with their levels.
fn nearest_spells(cx: &Context, own: &OwnEffect) -> Vec<String> {
    if !own.system.has(Part::Spell) {
        return Vec::new();
    }
    let line = |spell: &Spell| {
        format!(
            "Level {}  {} {}",
            spell.usual_level(),
            pad(&spell.name, 22),
            spell.summary()
        )
    };
    let lines: Vec<String> = cx
        .search
        .spells_like(&own.facts.name)
        .into_iter()
        .take(6)
        .map(line)
        .collect();
    [
        vec![if lines.is_empty() {
            "No spell is much like it. Fireball is level 3, Raise Dead 5 and Wish 9.".into()
        } else {
            "The spells that are nearest to it:".into()
        }],
        lines,
    ]
    .concat()
}

fn rename(cx: &Context, item: &Item, name: String) -> Result<Effect, InputError> {
    let design = &item.ritual.design;
    if !name::same(&name, &design.name) && !cx.shelf.called(&name).is_empty() {
        return Err(InputError::RitualExists);
    }
    if name == design.name {
        return Ok(Effect::None);
    }
    let change = Change::to_ritual(
        item.source(),
        design.clone(),
        Design {
            name,
            ..design.clone()
        },
        OnClash::Ask,
    );
    Ok(Effect::write("rename", change, FollowUp::Show))
}

/// Damage to a member in the middle of a casting, which goes in its log and on their sheet.
fn wound(cx: &Context, member: usize, is_rolling: bool, caster: &Caster, dice: &Dice) -> Effect {
    let damage = dice
        .roll(&mut Roller::new(cx.ids.seed(), Purpose::Consequence, 0))
        .clamp(0, MAX_HP);
    let in_the_log = Effect::play(
        "wound",
        Move::Hurt {
            member,
            damage,
            is_rolling,
        },
    );
    let Some(sheet) = caster.sheet_in(cx.party) else {
        return in_the_log;
    };
    let rolls = ConsequenceRolls::of_damage(damage, sheet.as_recipient(&cx.house.harm));
    Effect::all([
        in_the_log,
        cx.record(
            "wound",
            Activity::HarmOrHealing(Box::new(rolls)),
            FollowUp::Nothing,
        ),
    ])
}
