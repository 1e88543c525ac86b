//! Where a weaving differs from a ritual.

use super::character::{Character, Thaumaturge};
use super::circle::Circle;
use super::finding::{Findings, Problem};
use super::house::HouseRules;
use super::ledger::Topic;
use super::price::{Sequence, Task};
use super::ritual::Ritual;
use super::spell::Spell;
use super::standing::Standing;
use super::{join, name};

pub const TRANSFORMATION: &str = "transformation";
pub const BINDING: &str = "binding";

/// Where a weaving falls for a thaumaturge, and the word that decided it.
pub struct Fit {
    pub standing: Standing,
    pub word: Option<String>,
}

pub fn fit(ritual: &Ritual, leader: &Character) -> Fit {
    let Some(art) = &leader.thaumaturge else { return Fit { standing: Standing::Learned, word: None } };
    let words = ritual.words();
    let matched = |standing, list: &[String]| {
        let word = list.iter().find(|word| name::listed(&words, word))?;
        Some(Fit { standing, word: Some(word.clone()) })
    };
    matched(Standing::Mastered, &art.focus)
        .or_else(|| matched(Standing::Learned, &art.path))
        .unwrap_or(Fit { standing: Standing::Faked, word: None })
}

/// The task with the better bonus; on a tie, understanding.
pub fn better(tasks: &[Task]) -> usize {
    usize::from(matches!(tasks, [understanding, shaping] if shaping.bonus() > understanding.bonus()))
}

/// Understanding, then shaping, and the rest in the better of the two. Helpers never roll.
pub fn tasks(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
) -> (Sequence, Vec<Task>) {
    let untaught = Thaumaturge::default();
    let art = circle.leader_sheet().and_then(|leader| leader.thaumaturge.as_ref()).unwrap_or(&untaught);
    let own = &ritual.design.casting.understanding;
    let alone = Circle { helpers: Vec::new(), ..circle.clone() };
    let fixed = if ritual.level >= rules.weaving.shaping_from_level { 2 } else { 1 };
    let mut tasks =
        vec![Task::assign(if own.is_empty() { &art.understanding } else { own }, 1, &alone, rules)];
    if ritual.successes_due() > 1 {
        tasks.push(Task::assign(&art.shaping, fixed - 1, &alone, rules));
    }
    if standing == Standing::Mastered {
        tasks.iter_mut().flat_map(|task| &mut task.bonuses).for_each(|b| *b += rules.weaving.focus_bonus);
    }
    let better = better(&tasks);
    tasks[better].successes += ritual.successes_due() - fixed;
    (Sequence::Woven { fixed }, tasks)
}

/// Whether the designer should offer the `transformation` tag.
pub fn transforms(spell: &Spell) -> bool {
    const DRAMATIC: [&str; 13] = [
        "polymorph",
        "shapechange",
        "animal shapes",
        "flesh to stone",
        "stone to flesh",
        "gaseous form",
        "iron body",
        "statue",
        "tree shape",
        "transmute",
        "giant vermin",
        "reincarnate",
        "transformation",
    ];
    let name = name::fold(&spell.name);
    DRAMATIC.iter().any(|word| name.contains(word))
}

pub fn review(
    ritual: &Ritual,
    circle: &Circle,
    standing: Standing,
    rules: &HouseRules,
    found: &mut Findings,
) {
    let words = ritual.words();
    let has = |word: &&str| name::listed(&words, word);
    let summons = ["summoning", "calling"].into_iter().filter(|_| !has(&BINDING));
    let beyond: Vec<&str> =
        ["creation", "healing", TRANSFORMATION].into_iter().chain(summons).filter(has).collect();
    if !beyond.is_empty() {
        found.problem(
            Problem::BeyondWeaving,
            Topic::Spell,
            format!("A weaving can't work {}.", join(beyond)),
        );
    }
    let leader = circle.leader_sheet();
    if standing == Standing::Faked {
        let whose = leader.map_or("the leader", |leader| &leader.name);
        found.problem(Problem::OffPath, Topic::Leader, format!("It is off {whose}'s path."));
    }
    let Some(leader) = leader else { return };
    let (who, level) = (&leader.name, ritual.level);
    let Some(art) = &leader.thaumaturge else {
        return found.problem(Problem::NotThaumaturge, Topic::Leader, format!("{who} is no thaumaturge."));
    };
    if art.art_level < level {
        let message = format!("{who}'s art level is {}, and it needs {level}.", art.art_level);
        found.problem(Problem::ArtLevel, Topic::Level, message);
    }
    let (score, needed) =
        (leader.score(leader.casting_ability, &rules.harm), rules.weaving.ability_score + level);
    if score < needed {
        let message =
            format!("{who}'s {} is {score}, and it needs {needed}.", leader.casting_ability.label());
        found.problem(Problem::AbilityScore, Topic::Level, message);
    }
}
