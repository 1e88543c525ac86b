//! The players' page over HTTP, on loopback only.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use super::enemy::raced;
use crate::sandbox::Sandbox;

/// A program that is stopped when the test ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Runs `ritual watch --serve`, and gives the address that it prints.
pub fn serve(sandbox: &Sandbox, more: &[&str]) -> (Running, String) {
    let mut child = sandbox
        .command(&[&["watch", "--serve"], more].concat())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let address = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    (Running(child), address)
}

pub fn client() -> ureq::Agent {
    ureq::Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(Duration::from_secs(60)))
        .build()
        .into()
}

fn status(address: &str) -> u16 {
    client().get(address).call().unwrap().status().as_u16()
}

/// The host with its port, and the secret.
pub fn parts(address: &str) -> (&str, &str) {
    address
        .strip_prefix("http://")
        .unwrap()
        .strip_suffix('/')
        .unwrap()
        .split_once('/')
        .unwrap()
}

#[test]
fn it_serves_the_view_and_nothing_else() {
    let player = raced();
    let (_running, address) = serve(&player.sandbox, &["--port", "0"]);
    let (host, secret) = parts(&address);
    assert!(
        host.starts_with("127.0.0.1:") && secret.len() >= 22,
        "{address}"
    );
    let mut answer = client().get(format!("{address}view.json")).call().unwrap();
    assert!(
        answer.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
    assert_eq!(
        serde_json::from_str::<Value>(&answer.body_mut().read_to_string().unwrap()).unwrap(),
        player.sandbox.json(&["watch"])
    );
    assert_eq!(status(&address), 200);
    for other in [
        format!("http://{host}/"),
        format!("http://{host}/view.json"),
        format!("http://{host}/{secret}x/"),
        format!("{address}party.toml"),
        format!("{address}../party.toml"),
    ] {
        assert_eq!(status(&other), 404, "{other}");
    }
    assert_eq!(client().post(&address).send("x").unwrap().status(), 405);
}

#[test]
fn it_follows_the_keys_past_viewers_who_say_nothing() {
    let mut player = raced();
    let (_running, address) = serve(&player.sandbox, &["--port", "0"]);
    let _silent: Vec<TcpStream> = (0..20)
        .map(|_| TcpStream::connect(parts(&address).0).unwrap())
        .collect();
    let mut lines = BufReader::new(
        client()
            .get(format!("{address}events"))
            .call()
            .unwrap()
            .into_body()
            .into_reader(),
    )
    .lines()
    .map(Result::unwrap);
    assert!(lines.next().unwrap().contains(r#""ritual":null"#));
    player.press("Vxh");
    assert!(lines.any(|line| line.contains("Followers are cut down.")));
}

#[test]
fn viewers_who_never_read_give_way_to_those_who_come() {
    let sandbox = Sandbox::new();
    let (_running, address) = serve(&sandbox, &["--port", "0"]);
    let (host, secret) = parts(&address);
    let view = || {
        let mut stream = TcpStream::connect(host).unwrap();
        write!(
            stream,
            "GET /{secret}/events HTTP/1.1\r\nHost: {host}\r\n\r\n"
        )
        .ok();
        stream.read_exact(&mut [0; 8]).ok().map(|()| stream)
    };
    let viewers: Vec<TcpStream> = std::iter::from_fn(view).take(200).collect();
    assert_eq!((viewers.len(), status(&address)), (200, 200));
}

#[test]
fn the_secret_lasts_until_it_is_renewed_and_is_not_in_the_library() {
    let sandbox = Sandbox::new();
    let secret = |more: &[&str]| parts(&serve(&sandbox, more).1).1.to_owned();
    let first = secret(&["--port", "0"]);
    assert_eq!(secret(&["--port", "0"]), first);
    let (_running, old) = serve(&sandbox, &["--port", "0"]);
    assert_eq!(status(old.trim_end_matches('/')), 200);
    sandbox.run(&[
        "watch",
        "--serve",
        "--renew",
        "--port",
        parts(&old).0.split_once(':').unwrap().1,
    ]);
    assert_eq!(status(&old), 200);
    assert_ne!(secret(&["--port", "0", "--renew"]), first);
    assert_eq!(status(&old), 404);
    assert_eq!(
        std::fs::read_dir(sandbox.library()).map_or(0, Iterator::count),
        0
    );
}

#[test]
fn a_taken_port_is_named_and_the_workbench_offers_another() {
    let mut player = raced();
    let _taken = TcpListener::bind("127.0.0.1:7373");
    let ran = player.sandbox.run(&["watch", "--serve"]);
    assert!(
        ran.code == Some(1) && ran.err.contains("Port 7373 is taken") && ran.err.contains("--port"),
        "{}",
        ran.err
    );
    let shown = |screen: String| {
        screen
            .split_whitespace()
            .find(|word| word.starts_with("http://"))
            .unwrap()
            .to_owned()
    };
    let first = shown(
        player
            .press("Pc")
            .sees("Port 7373 is taken")
            .press("a")
            .screen(),
    );
    assert_eq!(status(&first), 200);
    let second = shown(player.press("R").screen());
    assert_eq!((status(&first), status(&second)), (404, 200));
    player.press("x").sees("The players' page is off.");
    assert!(TcpStream::connect(parts(&second).0).is_err());
}
