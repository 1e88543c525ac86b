//! The players' page in a real Chromium, driven through `chromedriver`. `.ci/run` installs both and runs this.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::enemy::raced;
use super::page::{Running, client, parts, serve};

/// A phone-sized window.
struct Browser {
    session: String,
    _driver: Running,
}

fn post(address: &str, body: Value) -> Value {
    let answer = client()
        .post(address)
        .send(body.to_string())
        .unwrap()
        .body_mut()
        .read_to_string()
        .unwrap();
    serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

impl Browser {
    fn open(address: &str) -> Self {
        let mut driver = Running(
            Command::new("chromedriver")
                .arg("--port=0")
                .stdout(Stdio::piped())
                .spawn()
                .expect("chromedriver is installed"),
        );
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        let port = lines
            .find_map(|line| {
                Some(
                    line.split_once("successfully on port ")?
                        .1
                        .trim_end_matches('.')
                        .to_owned(),
                )
            })
            .unwrap();
        let mut args = vec![
            "--headless",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--disable-background-networking",
        ];
        // Chromium's sandbox won't start as root, as in a container.
        if is_root() {
            args.push("--no-sandbox");
        }
        let phone = json!({ "deviceMetrics": { "width": 375, "height": 667 } });
        let options = json!({ "args": args, "mobileEmulation": phone });
        let session = post(
            &format!("http://127.0.0.1:{port}/session"),
            json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } }),
        );
        let session = format!(
            "http://127.0.0.1:{port}/session/{}",
            session["sessionId"]
                .as_str()
                .unwrap_or_else(|| panic!("{session}"))
        );
        post(&format!("{session}/url"), json!({ "url": address }));
        Self {
            session,
            _driver: driver,
        }
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    fn finds(&self, condition: &str) {
        let script = format!(
            "const done = arguments[0]; const look = () => ({condition}) ? done(true) : setTimeout(look, 20); look();"
        );
        assert_eq!(
            post(
                &format!("{}/execute/async", self.session),
                json!({ "script": script, "args": [] })
            ),
            true,
            "{condition}"
        );
    }

    #[track_caller]
    fn sees(&self, words: &str) {
        self.finds(&format!(
            "document.body.innerText.includes({})",
            json!(words)
        ));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        client().delete(&self.session).call().ok();
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_tells_the_story_by_itself_and_finds_the_gm_again() {
    let mut player = raced();
    let (running, address) = serve(&player.sandbox, &["--port", "0"]);
    let browser = Browser::open(&address);
    browser.sees("30 of 30 hp");
    player.press("V<enter>pxh");
    browser.sees("The Ashen Choir, led by Mother Sallow");
    browser.sees("Followers are cut down.");
    browser.finds("document.documentElement.scrollWidth <= innerWidth");

    drop(running);
    browser.sees("out of reach");
    player.press("iV");
    let _running = serve(
        &player.sandbox,
        &["--port", parts(&address).0.split_once(':').unwrap().1],
    );
    browser.sees("Stopped");
    browser.finds("document.getElementById('lost').hidden");

    player.press("e<enter>");
    player.sandbox.write("party.toml", "[[characters]]\nname = '<img src=x> Ada'\nhp = 30\nmastered = ['Cinder Brand']\nskills = { 'Knowledge (arcana)' = 25, Spellcraft = 25, Concentration = 25 }\n");
    browser.sees("<img src=x> Ada");
    browser.finds("document.images.length === 0");
    let mut player = player.restart();
    player
        .go("Library")
        .open("cinder")
        .press("c<enter>")
        .sees("no thaumaturge")
        .press("y")
        .sees("Next")
        .press("19<enter>");
    browser.finds("document.querySelector('[aria-live]').textContent.includes('rolls 19')");
}
