//! A `sim live` to talk to, as its page would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Project;

/// Only so that a broken test ends.
const GIVE_UP: Duration = Duration::from_secs(120);

pub struct Served {
    child: Child,
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Served {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let mut child = project.command(&format!("{arguments} --no-open")).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = address.split('/').collect::<Vec<_>>()[..] else { panic!("{address}") };
        Self { child, host: host.into(), token: token.into() }
    }

    /// `start` is the method and the path, and each header ends its line.
    pub fn raw(&self, start: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let usual = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        // A refusal may close the connection before all is sent or read.
        _ = stream.write_all(format!("{start} HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes());
        let mut all = Vec::new();
        _ = stream.read_to_end(&mut all);
        let end = all.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let head = String::from_utf8_lossy(&all[..end]).to_lowercase();
        Response { status: head[9..12].parse().unwrap(), head, body: all.split_off(end + 4) }
    }

    pub fn request(&self, method: &str, path: &str, body: &str) -> Response {
        self.raw(&format!("{method} /{}/{path}", self.token), &format!("Host: {}\r\n", self.host), body)
    }

    /// The reply, or the words of the refusal.
    pub fn post(&self, path: &str, content: Value) -> Result<Value, String> {
        let Response { status, body, .. } = self.request("POST", path, &content.to_string());
        if status == 200 { Ok(serde_json::from_slice(&body).unwrap()) } else { Err(String::from_utf8(body).unwrap()) }
    }

    #[track_caller]
    pub fn obey(&self, command: &str) -> Value {
        self.post("command", json!({ "do": command })).unwrap()
    }

    pub fn try_move(&self, key: &str, value: f64) -> Result<Value, String> {
        self.post("command", json!({ "do": "move", "key": key, "value": value, "gesture": format!("{key}={value}") }))
    }

    #[track_caller]
    pub fn moves(&self, moves: &[(&str, f64)]) -> &Self {
        moves.iter().for_each(|(key, value)| _ = self.try_move(key, *value).unwrap());
        self
    }

    pub fn save(&self, review: &Value) -> Value {
        self.post("command", json!({ "do": "save", "review": review["revision"] })).unwrap()
    }

    /// Everything on the board, once this is true of it.
    #[track_caller]
    pub fn board_when(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let (mut board, mut seen, began) = (json!({}), json!(0), Instant::now());
        loop {
            let news: Value = serde_json::from_slice(&self.request("GET", &format!("news/{seen}"), "").body).unwrap();
            seen = news["version"].clone();
            board.as_object_mut().unwrap().extend(news["parts"].as_object().unwrap().clone());
            if is_wanted(&board) {
                return board;
            }
            assert!(began.elapsed() < GIVE_UP, "{board}");
        }
    }

    pub fn board(&self) -> Value {
        self.board_when(|_| true)
    }

    /// The HTML of the newest state's final results.
    #[track_caller]
    pub fn settled(&self) -> String {
        let is_settled =
            |it: &Value| it["results"]["isSettled"] == true && it["results"]["revision"] == it["moves"]["revision"];
        self.board_when(is_settled)["results"]["cards"].as_array().unwrap().iter().filter_map(Value::as_str).collect()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
