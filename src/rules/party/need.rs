//! Needs and loose ends, as party.toml keeps them. Their rules are in `rules/solo`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::core::identity::Identity;
use crate::rules::core::limits::{MAX_GP, MAX_LEVEL, MAX_NEED_GP, MAX_SMALL};
use crate::rules::core::time::Moment;
use crate::rules::house::approach::Approach;
use crate::rules::spell::kind::EffectKind;

/// Someone at the door: what is wrong, by when, what they offer, and what follows if it is not met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Need {
    #[schemars(length(min = 1))]
    pub name: String,
    /// The workbench writes this, so that the journal can tell two of one name apart.
    #[serde(default)]
    pub id: Option<Identity>,
    /// Such as "a ferryman".
    #[serde(default)]
    pub who: String,
    /// What is wrong.
    #[serde(default)]
    pub text: String,
    /// Whom the ritual is cast on, if not on the one who asks.
    #[serde(default)]
    pub subject: String,
    pub kind: EffectKind,
    /// The lowest level of ritual that will do.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub level: i32,
    /// The least that the ritual must reach.
    #[serde(default)]
    pub demands: Demands,
    /// The built-in spells that the story allows. Left out, any of its kind will do.
    #[serde(default)]
    pub spells: Vec<String>,
    /// The lowest level at which an effect or a spell of your own can stand in for those.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_LEVEL))]
    pub own_level: i32,
    /// What a ritual for it may be limited to, such as "children".
    #[serde(default)]
    pub traits: Vec<String>,
    /// The story has an unwilling target who can be made helpless.
    #[serde(default)]
    pub helpless: bool,
    /// Given for the confrontation that ends a season, which can't be begun sooner.
    #[serde(default)]
    pub opens: Option<Moment>,
    /// The casting must end by then.
    pub deadline: Moment,
    /// Paid when it is met.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub gp: i32,
    /// A ritual that the leader learns when it is met, with no study.
    #[serde(default)]
    pub clue: String,
    /// When it is met, they stay to help with one casting.
    #[serde(default)]
    pub favour: Option<Favour>,
    /// When it is met, they tell what they know of the season's adversary.
    #[serde(default)]
    pub knows_of_adversary: bool,
    /// How gold would meet it, if gold would.
    #[serde(default)]
    pub bought: String,
    /// What that would cost.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub price: i32,
    /// How it is met with no ritual, if the oracle says so.
    #[serde(default)]
    pub other_way: String,
    /// The chance of that, in percent. Left out, it is even.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub other_way_percent: Option<i32>,
    /// What happens when it is met.
    #[serde(default)]
    pub met: String,
    /// What follows if it is not.
    #[serde(default)]
    pub missed: String,
    /// If it is not met, the caller is dead or gone, and is not heard from again.
    #[serde(default)]
    pub gone_if_missed: bool,
    /// What the adversary pays if the caller is turned away.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub bribe: i32,
    /// What the caller left out, and the ways to take the need given that.
    #[serde(default)]
    pub catch: String,
    #[serde(default)]
    #[schemars(length(max = 9))]
    pub approaches: Vec<Approach>,
    /// Which of them was chosen, from 0. Until then a casting takes the first.
    #[serde(default)]
    #[schemars(range(max = 8))]
    pub chosen: Option<usize>,
    /// What one of an approach's fees comes to.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_GP))]
    pub fee: i32,
    /// How many castings it has had in a season, so that each has dice of its own.
    #[serde(default)]
    #[schemars(range(max = MAX_SMALL))]
    pub tries: usize,
    /// Lost from the purse if the deadline passes.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_NEED_GP))]
    pub forfeit: i32,
    /// The loose end that it leaves if it is not met.
    #[serde(default)]
    pub thread: String,
    /// The id or the text of the open thread that it came of, which ends with it.
    #[serde(default)]
    pub from_thread: String,
}

/// How far, how long, how wide and how many. One that is left out is not asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Demands {
    /// In feet.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub range: Option<i64>,
    /// In minutes.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub duration: Option<i64>,
    /// In feet of radius.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub area: Option<i64>,
    /// In creatures.
    #[schemars(range(min = 1, max = 100_000_000))]
    pub targets: Option<i64>,
}

/// What a helper who owes a favour is good at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Favour {
    #[schemars(length(min = 1))]
    pub skill: String,
    #[schemars(range(min = -MAX_SMALL, max = MAX_SMALL))]
    pub bonus: i32,
}

/// A loose end, which may come back as a need, a complication or a twist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    /// A clause, such as "a rival has the method".
    #[schemars(length(min = 1))]
    pub text: String,
    /// The workbench writes this, so that the journal follows a change of words.
    #[serde(default)]
    pub id: Option<Identity>,
    /// What left it.
    #[serde(default)]
    pub from: String,
    #[serde(default)]
    pub since: Option<Moment>,
}

identified!(Need, name);
identified!(Thread, text);
