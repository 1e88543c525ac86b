//! A solo game that is played by a program, lazily or with sense.

use ritual_workbench::rules::advice::starting;
use ritual_workbench::rules::advice::way::{Way, WayLabel};
use ritual_workbench::rules::casting::Casting;
use ritual_workbench::rules::consequence::Weariness;
use ritual_workbench::rules::core::dice::TollDice;
use ritual_workbench::rules::core::identity::Identified;
use ritual_workbench::rules::core::roll::Throw;
use ritual_workbench::rules::core::time::DAY;
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::design::toll::{Toll, TollAbilityDamage};
use ritual_workbench::rules::design::{SkillNeed, SpellFacts, System};
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::party::circle::{Lead, Lineup};
use ritual_workbench::rules::party::health::Rest;
use ritual_workbench::rules::party::need::Need;
use ritual_workbench::rules::party::season::{Act, Answer, Stage};
use ritual_workbench::rules::party::standing::Standing;
use ritual_workbench::rules::pricing::Price;
use ritual_workbench::rules::settlement::activity::{Activity, Downtime};
use ritual_workbench::rules::solo::errand::ErrandGoal;
use ritual_workbench::rules::solo::scene::Scene;
use ritual_workbench::rules::solo::standing::DAYS_OF_WARNING;
use ritual_workbench::rules::solo::story_log::Ending;
use ritual_workbench::rules::solo::terms::Engagement;
use ritual_workbench::rules::solo::{answer, finale, meeting, ritualist, season};
use ritual_workbench::rules::spell::Spell;
use ritual_workbench::rules::study::Lesson;
use ritual_workbench::rules::systems::profile::Goal;

use super::world::World;

/// A solo game, and what its needs have been like.
pub struct Game {
    pub world: World,
    seed: u64,
    dice: u64,
    pub seen: Vec<String>,
    pub dilemmas: usize,
    /// The one skill that it designs everything with.
    recipe: Option<&'static str>,
}

impl Game {
    pub fn new(level: i32, seed: u64) -> Self {
        let mut world = World::of_starters();
        world.settle(Activity::Scene(ritualist::beginning(
            level,
            &world.party,
            seed,
            world.context(),
        )));
        let season = season::next(
            &world.party.characters[0],
            seed,
            &world.party,
            world.context(),
        )
        .unwrap();
        world.settle(Activity::Scene(Scene::NewSeason(Box::new(season))));
        Self {
            world,
            seed,
            dice: seed * 1000,
            seen: Vec::new(),
            dilemmas: 0,
            recipe: None,
        }
    }

    pub fn leader(&self) -> Character {
        self.world.party.characters[0].clone()
    }

    fn next_seed(&mut self) -> u64 {
        self.dice += 1;
        self.dice
    }

    fn lineup(&self, need: &Need) -> Lineup {
        let mut lineup = Lineup::led_by(Lead::Named(self.leader().id()));
        lineup.aim_at(need);
        lineup.rally(need, &self.world.party);
        lineup
    }

    pub fn night(&mut self) {
        self.world.settle(Activity::Downtime(
            Downtime::until_morning(self.world.party.clock, &self.world.rules),
            Vec::new(),
        ));
    }

    fn cast(&mut self, ritual: &Ritual, lineup: &Lineup) {
        let seed = self.next_seed();
        let (party, context) = (&self.world.party, self.world.context());
        let Ok(lineup) =
            Engagement::of(lineup, ritual, party, context).ready(ritual, party, context)
        else {
            return;
        };
        let Ok(mut casting) = Casting::begin(ritual, &lineup, party, seed, context) else {
            return;
        };
        casting
            .play(context, |play| {
                play.run(&[], None, party)?;
                play.land_the_rest(&[])
            })
            .unwrap();
        self.world.settle(Activity::Casting(Box::new(casting)));
    }

    fn study(&mut self, goal: Goal, ritual: &Ritual) -> bool {
        let (leader, seed) = (self.leader(), self.next_seed());
        let lesson = Lesson::plan(goal, &leader, ritual, self.world.context());
        if !lesson.rule_notes.problems.is_empty() {
            return false;
        }
        self.world.settle(Activity::Study(
            lesson.attempt(&leader, ritual, Throw::Dice, seed).unwrap(),
        ));
        true
    }

    /// The best ritual that they know for a need, if they are fit to cast it.
    fn best_known(&self, need: &Need) -> Option<(Ritual, f64)> {
        let leader = self.leader();
        let known = answer::candidates(need, &[&leader], &self.world.party, self.world.context())
            .into_iter();
        known
            .filter(|own| own.study_days == 0 && own.health.can_take_part() && !own.is_too_dear)
            .map(|own| (own.ritual.clone(), own.success))
            .next()
    }

    /// The best design among the story's spells. It takes every cheap discount, and as much toll as is wise.
    fn best_design(&self, need: &Need) -> Option<Way> {
        let (party, context, leader) = (&self.world.party, self.world.context(), self.leader());
        let way = |spell: &Spell| {
            let mut design = starting::design(
                SpellFacts::of(spell, spell.usual_level()),
                System::default(),
                party,
                context,
            );
            design.name = format!("Rite {}", self.world.rituals.len());
            if let Some(skill) = self.recipe {
                design.casting.skills = vec![SkillNeed::new(skill, spell.usual_level().max(1))];
            }
            let mut ritual = meeting::stretched_for(
                need,
                &Ritual::resolve(design, context.spells).unwrap(),
                context,
            )?;
            ritual.design.limitations.limited_target =
                need.traits.first().cloned().unwrap_or_default();
            if need.is_the_confrontation() {
                return answer::ways_to_meet(need, &ritual, &self.lineup(need), party, context)
                    .ways
                    .into_iter()
                    .max_by(|a, b| a.success.total_cmp(&b.success).then(b.dc.cmp(&a.dc)));
            }
            // A backlash comes on top of the toll, so half the hit points are kept for it.
            let spare = leader.present_hp(&context.rules.harm)? - leader.hp? / 2;
            if spare < 0 {
                return None;
            }
            ritual.design.toll = Toll {
                weariness: Some(Weariness::Exhausted),
                damage: TollDice::d6(spare / 14 * 2),
                ability_damage: TollAbilityDamage::Points(if leader.harm.ability_damage.con == 0 {
                    2
                } else {
                    0
                }),
                ..Toll::default()
            };
            ritual.design.casting.hour_per_check = need.deadline.since(party.clock) > 2 * DAY;
            let mut circle = self.lineup(need).gather_present(&ritual, party);
            circle.standing = Some(answer::standing_in_time(
                Some(need),
                &ritual,
                &circle,
                party.clock,
                context,
            ));
            let price = Price::of(&ritual, &circle, context);
            Some(Way {
                label: WayLabel::Blood,
                wait: 0,
                needs_mastering: false,
                wages: 0,
                lineup: Lineup {
                    standing: circle.standing,
                    ..self.lineup(need)
                },
                dc: price.ledger().total(),
                success: price.odds()?.success,
                seconds: price.seconds_at_best(),
                design: ritual.design,
            })
        };
        meeting::spells_for(need, context)
            .into_iter()
            .filter_map(way)
            .max_by(|a, b| a.success.total_cmp(&b.success))
    }

    fn adopt(&mut self, way: &Way) -> Ritual {
        let ritual = Ritual::resolve(way.design.clone(), self.world.context().spells).unwrap();
        self.world.rituals.push(ritual.clone());
        ritual
    }

    fn errand(&mut self, goal: ErrandGoal) {
        let errand = goal.attempt(&self.leader(), &self.world.party, self.seed);
        self.world.settle(Activity::Scene(Scene::Errand(errand)));
    }

    pub fn play_lazily(&mut self) {
        self.face_the_night();
        for need in self.world.party.needs.clone() {
            if let Some((ritual, _)) = self.best_known(&need) {
                self.cast(&ritual, &self.lineup(&need));
            }
        }
        self.night();
    }

    /// Stays in bed until the last days, and then does its best.
    pub fn play_in_bed(&mut self) {
        let season = self.world.party.season().unwrap().clone();
        match season.ends().day() - self.world.party.clock.day() - DAYS_OF_WARNING {
            days @ 1.. => drop(self.world.settle(Activity::Downtime(
                Downtime::Rest(Rest::DaysInBed(days as i32)),
                Vec::new(),
            ))),
            _ => self.confront(&season.confrontation),
        }
    }

    pub fn play_one_recipe(&mut self) {
        self.recipe = Some("Craft (weaving)");
        let bonus = answer::best_bonus(&self.leader());
        self.world.party.characters[0].set_skill("Craft (weaving)", Some(bonus));
        self.play_with_sense();
    }

    /// Studies nothing, and meets every need at once with all the toll that leaves it standing.
    pub fn play_with_toll(&mut self) {
        for need in self.world.party.needs.clone() {
            if need.is_the_confrontation() {
                self.face_the_night();
            }
            let hp = self.leader().present_hp(&self.world.rules.harm).unwrap();
            if let Some(mut way) = self
                .world
                .party
                .need(&need.id())
                .and_then(|need| self.best_design(need))
            {
                way.design.toll.damage = TollDice::d6(hp / 12 * 2);
                way.design.toll.ability_damage =
                    TollAbilityDamage::Points(self.leader().abilities.con / 3);
                let ritual = self.adopt(&way);
                self.cast(&ritual, &way.lineup);
            }
        }
        self.night();
    }

    /// Spends an ally on the followers, and then clues, and never takes the other ending.
    pub fn face_the_night(&mut self) {
        loop {
            let liking = |stage: &Stage| match (stage.act, stage.answer) {
                (Act::Attack, Answer::Ally) => 3,
                (_, Answer::Clue) => 2,
                (Act::Hostage, Answer::GiveWay) | (_, Answer::Ally) => 1,
                (_, Answer::Bear) => 0,
                _ => -1,
            };
            let stages = finale::stages(&self.world.party, self.world.context());
            let Some(stage) = stages.into_iter().max_by_key(liking) else {
                return;
            };
            self.world
                .settle(Activity::Scene(Scene::Stage(Box::new(stage))));
        }
    }

    pub fn play_with_sense(&mut self) {
        let (season, party) = (
            self.world.party.season().unwrap().clone(),
            self.world.party.clone(),
        );
        if season.ends().day() - party.clock.day() <= DAYS_OF_WARNING {
            return self.confront(&season.confrontation);
        }
        let mut has_cast = false;
        for need in party
            .needs
            .iter()
            .filter(|need| !need.is_the_confrontation())
        {
            if self.world.party.season().is_some()
                && self.world.party.need(&need.id()).is_some()
                && !has_cast
            {
                has_cast = self.answer(need);
            }
        }
        if !has_cast {
            self.errand(party.threads.first().map_or(
                ErrandGoal::SeekClue {
                    adversary: String::new(),
                },
                |thread| ErrandGoal::FollowThread {
                    id: thread.id(),
                    text: String::new(),
                },
            ));
        } else {
            self.night();
        }
    }

    /// Whether it took the day.
    fn answer(&mut self, need: &Need) -> bool {
        let (known, design) = (self.best_known(need), self.best_design(need));
        let (by_heart, by_design) = (
            known.as_ref().map_or(0.0, |own| own.1),
            design.as_ref().map_or(0.0, |way| way.success),
        );
        if !self.seen.contains(&need.text) {
            self.seen.push(need.text.clone());
            let hurts = by_design > by_heart.max(0.85)
                && design.as_ref().is_some_and(|way| {
                    way.design.toll.damage.d6s() >= 4
                        && way.design.toll.ability_damage.points() >= 2
                });
            self.dilemmas += usize::from(hurts || (0.3..=0.85).contains(&by_heart.max(by_design)));
        }
        match (known, design) {
            (Some((ritual, odds)), _) if odds >= by_design.clamp(0.3, 0.6) => {
                self.cast(&ritual, &self.lineup(need))
            }
            (_, Some(way)) if way.success >= 0.4 => {
                let ritual = self.adopt(&way);
                if way.lineup.standing == Some(Standing::Learned) {
                    self.study(Goal::Learn, &ritual);
                }
                if self.world.party.need(&need.id()).is_some() {
                    self.cast(&ritual, &way.lineup);
                }
            }
            _ if need.price > 0 && self.world.party.gp >= Some(need.price) => {
                self.world.settle(Activity::Scene(Scene::Parting {
                    id: need.id(),
                    name: need.name.clone(),
                    ending: Ending::Bought,
                }));
            }
            (_, Some(_)) if by_design < 0.25 => {
                self.world.settle(Activity::Scene(Scene::Parting {
                    id: need.id(),
                    name: need.name.clone(),
                    ending: Ending::TurnedAway,
                }));
                return false;
            }
            _ => return false,
        }
        true
    }

    /// Designs for it with the friends who have come, studies until the day, and casts.
    fn confront(&mut self, need: &Need) {
        let Some(way) = self.best_design(need) else {
            return self.night();
        };
        let ritual = self.adopt(&way);
        while self.world.party.clock.day() < need.deadline.day()
            && self.world.party.season().is_some()
        {
            let goal = if self.leader().knows(&ritual, self.world.context()) {
                Goal::Master
            } else {
                Goal::Learn
            };
            if !self.study(goal, &ritual) {
                self.night();
            }
        }
        self.face_the_night();
        if self.world.party.season().is_some() {
            let mut lineup = way.lineup;
            lineup.keep_present(&self.world.party);
            lineup.crowd = lineup.crowd.max(Some(
                ritual.design.casting.min_helpers - lineup.helpers.len() as i32,
            ));

            self.cast(&ritual, &lineup);
            self.night();
        }
    }

    pub fn wins(&mut self, day: fn(&mut Self)) -> bool {
        while self.world.party.season().is_some() {
            day(self);
        }
        self.world
            .party
            .story
            .season
            .as_ref()
            .unwrap()
            .was_won
            .unwrap()
    }
}
