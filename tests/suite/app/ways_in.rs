//! The law that every way in gives the same result.

use proptest::sample::select;
use ritual_workbench::rules::core::words::only_if;
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::settlement::activity::Activity;

use super::ADA;
use super::player::Player;
use crate::rules::random::for_all;
use crate::rules::world::SPELLS;
use crate::sandbox::Sandbox;

#[test]
fn keys_the_command_and_a_run_leave_the_same_sheets() {
    let tolls = [
        "damage = '2d6'",
        "ability_damage = 1\nxp = 100",
        "disease = 'shakes'",
    ];
    for_all(
        crate::sandbox::rounds(6, 16),
        (select(SPELLS.all()), select(tolls.to_vec()), 5..30),
        |(spell, toll, dc)| {
            let table = || {
                let sandbox = Sandbox::new();
                sandbox.write(
                    "party.toml",
                    format!("gp = 900\n{ADA}xp = 5000\nmastered = ['Zrite']\nharm.damage = 3\n"),
                );
                let ritual = format!(
                    "name = 'Zrite'\nprinted_dc = {dc}\nspell.name = \"{}\"\ncasting.materials_gp = 50\n[toll]\n{toll}",
                    spell.name
                );
                sandbox.write("rituals/rite.toml", ritual);
                Player::in_sandbox(sandbox)
            };
            for keys in ["c<enter>", "cAt1<enter>"] {
                let mut player = table();
                player.open("zrite").press(keys);
                if player.screen().contains("Go ahead?") {
                    player.press("y");
                }
                player.sees_no("never learned");
                player.until("e<enter>", |line| line.contains("in the journal"));
                let played = player.on_disk();
                let casting = played.journal.as_ref().unwrap()[0].activity.castings()[0].clone();
                let mut call = format!(
                    "cast Zrite --leader Ada --force --record --seed {}",
                    casting.seed
                );
                call += &only_if(!casting.plan.targets.is_empty(), " --target Ada");
                let by_command = table();
                by_command
                    .sandbox
                    .json(&call.split(' ').collect::<Vec<_>>());
                let sheets = |party: Party| Party {
                    settled: Vec::new(),
                    ..party
                };
                assert_eq!(
                    sheets(by_command.on_disk().party),
                    sheets(played.party),
                    "{} by {keys}",
                    spell.name
                );
            }
        },
    );
}

#[test]
fn in_a_season_keys_and_the_command_have_the_same_dice_and_the_same_day() {
    let season = || {
        let mut player = Player::new();
        player.press("<shift-tab><enter>5<enter><enter>");
        // The dice are the season's, and not those of the process.
        player.restart()
    };
    let (mut player, by_command) = (season(), season());
    let leader = player.on_disk().party.characters[0].clone();
    let run = |verb: &str, ritual: &str| {
        let call = [verb, ritual, "--leader", &leader.name, "--record"];
        by_command.sandbox.json(&call)
    };
    player.go("Library").press("L ").sees("Day 2");
    let learned = run("learn", "Axe in the Orchard");
    let played = player.on_disk();
    let Activity::Study(study) = &played.journal.as_ref().unwrap().last().unwrap().activity else {
        panic!("no lesson was recorded");
    };
    assert_eq!(learned["d20"], serde_json::json!(study.roll.d20));
    let party = by_command.on_disk().party;
    assert_eq!(
        (&party.characters, &party.story),
        (&played.party.characters, &played.party.story)
    );
    let seed = party.season_seed(None);
    assert_eq!(run("cast", &leader.mastered[0])["seed"].as_u64(), seed);
}
