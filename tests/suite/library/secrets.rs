//! Every output for the players, against one library that has a marked secret in every field that can hold one.

use crate::app::player::Player;
use crate::sandbox::Sandbox;

/// Each secret has this in it. So has each DC, which is why no other number here does.
const MARKS: [&str; 2] = ["HUSH", "77"];

const OPEN: &str = r#"name = "Open Rite"
tags = ["HUSH-tag"]
formerly = ["HUSH former name"]
description = "Swim DC 77, or DC77, or dc 77, or a DC of 77."
gm_notes = "HUSH notes"
culture = "River folk (DC: 77 to recall)"
source = "A book, DC 77 to find"
adjustments = [{ label = "HUSH adjustment", dc = -1 }]
[spell]
name = "Knock"
[limitations]
place = "a ledge (Climb DC 77)"
option = "locks up to DC 77"
[casting]
materials = "chalk (Appraise DC 77)"
focus = "a key (Search dc77)"
[toll]
weariness = "fatigued"
other = "a cough (Fortitude DC 77)"
[success]
text = "It holds against Strength DC 77."
[backlash]
outcomes = [{ text = "HUSH outcome", secret = true }]
"#;

const PARTY: &str = r#"[[characters]]
name = "Ada"
hp = 30
notes = "HUSH sheet notes"
needs_clue = ["HUSH clue"]
mastered = ["Open Rite"]
skills = { "Knowledge (arcana)" = 9 }

[[characters]]
name = "HUSH Villain"
npc = true
hp = 30
mastered = ["Open Rite"]
harm = { damage = 9 }

[[threads]]
text = "HUSH thread"
"#;

/// Castings in the open, by an NPC and in secret, with notes, study, a rest and one more under way.
fn played() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rituals/open.toml", OPEN);
    sandbox.write("party.toml", PARTY);
    let mut player = Player::in_sandbox(sandbox);
    player.open("open rite").press("c<enter>pp<enter>");
    player
        .go("Journal")
        .press("<enter>HUSH entry notes<enter>nHUSH entry<enter>YHUSH question<enter><esc>");
    player.go("Party").press("<down>-3<enter>rn");
    player.open("open rite").press("Sc<enter>ff<enter>");
    player.open("open rite").press("c<enter>ff");
    for command in ["cast", "master"] {
        let args = [
            command,
            "Open Rite",
            "--leader",
            "HUSH Villain",
            "--rolls",
            "1",
            "--force",
            "--record",
        ];
        assert_eq!(player.sandbox.run(&args).code, Some(0));
    }
    player.sandbox
}

fn outputs(sandbox: &Sandbox, flags: &[&str]) -> Vec<String> {
    let vault = sandbox
        .library()
        .join(format!("handouts/vault{}", flags.len()));
    let commands: [&[&str]; 6] = [
        &["journal"],
        &["journal", "--story"],
        &["export"],
        &["export", "--format", "html"],
        &["export", "--known-by", "Ada", "--title", "A book"],
        &["export", "--vault", vault.to_str().unwrap()],
    ];
    let mut outputs: Vec<String> = commands
        .iter()
        .map(|command| sandbox.run(&[command, flags].concat()).out)
        .collect();
    outputs.pop();
    let notes = std::fs::read_dir(vault)
        .unwrap()
        .map(|note| note.unwrap().path())
        .filter(|note| note.extension().is_some_and(|ending| ending == "md"));
    outputs.push(
        notes
            .map(|note| std::fs::read_to_string(note).unwrap())
            .collect(),
    );
    outputs
}

#[test]
fn no_players_output_has_a_secret_and_each_of_the_gms_has() {
    let sandbox = played();
    let mut players = outputs(&sandbox, &["--players"]);
    players.push(sandbox.run(&["watch", "--json"]).out);
    for output in players {
        assert!(output.contains("Open Rite"), "{output}");
        let leak = output
            .lines()
            .find(|line| MARKS.iter().any(|mark| line.contains(mark)));
        assert_eq!(leak, None);
    }
    for output in outputs(&sandbox, &[]) {
        assert!(output.contains(MARKS[0]), "{output}");
    }
}
