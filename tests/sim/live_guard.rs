//! Nobody but the page gets anything from `sim live`.

use serde_json::json;

use crate::served::Served;
use crate::support::*;

fn served() -> (Project, Served) {
    let project = Project::with(&format!("constants.a = 1\nrun = {{ playthroughs = 2, max_raids = 2 }}{BARE}"));
    let live = Served::start(&project, "live --scenario s.toml");
    (project, live)
}

#[test]
fn every_route_needs_the_token_the_host_and_the_origin() {
    let (_project, live) = served();
    let Served { host, token, .. } = &live;
    let (own, port) = (format!("Host: {host}\r\n"), host.rsplit(':').next().unwrap());
    let a_move = json!({ "do": "move", "key": "constants.a", "value": 2, "gesture": "" }).to_string();
    let strangers = [
        ("", own.clone()),
        (&"0".repeat(32), own.clone()),
        (&token[..31], own.clone()),
        (&format!("{token}0"), own.clone()),
        (token, format!("Host: other.example:{port}\r\n")),
        (token, format!("Host: localhost.other.example:{port}\r\n")),
        (token, format!("Host: other.example:{port}\r\nOrigin: http://other.example:{port}\r\n")),
        (token, format!("{own}Origin: http://other.example\r\n")),
        (token, format!("{own}Origin: http://127.0.0.1:1\r\n")),
        (token, format!("{own}Origin: null\r\n")),
        (token, String::new()),
    ];
    let routes = [
        "GET ",
        "GET main.js",
        "GET news/0",
        "GET download/page",
        "GET missing/x/y",
        "POST command",
        "POST story",
        "POST data",
        "OPTIONS command",
    ];
    for (method, path) in routes.map(|route| route.split_once(' ').unwrap()) {
        for (token, headers) in &strangers {
            let response = live.raw(&format!("{method} /{token}/{path}"), headers, &a_move);
            assert_eq!(response.status, 403, "{method} {path} with {token} and {headers}");
            assert!(!response.head.contains("access-control") && !response.head.contains("allow:"));
        }
    }
    assert_eq!(live.board()["moves"]["numbers"], json!({}));

    for host in [host, &format!("localhost:{port}")] {
        let response =
            live.raw(&format!("POST /{token}/command"), &format!("Host: {host}\r\nOrigin: http://{host}\r\n"), &a_move);
        assert!(response.status == 200 && !response.head.contains("access-control"));
        assert_mentions(&response.head, &["default-src 'none'", "frame-ancestors 'none'"]);
    }
    assert_eq!(live.board()["moves"]["numbers"], json!({ "constants.a": 2.0 }));
}

#[test]
fn it_is_on_loopback_with_a_new_token_each_time() {
    let [(_one, first), (_other, second)] = [served(), served()];
    assert!(first.host.starts_with("127.0.0.1:") && first.token.len() == 32 && first.token != second.token);
}

#[test]
fn no_request_names_a_file_or_has_any_size() {
    let (_project, live) = served();
    for path in ["s.toml", "../s.toml", "..%2Fs.toml", "download/s.toml"] {
        assert!([400, 404].contains(&live.request("GET", path, "").status), "{path}");
    }
    assert!(live.post("command", json!({ "do": "open", "place": 0, "path": "s.toml" })).is_err());
    assert_mentions(&live.post("command", json!({ "do": "open", "place": 999 })).unwrap_err(), &["no such scenario"]);
    assert_mentions(&live.try_move("extends", 1.0).unwrap_err(), &["`extends` is no number"]);
    let padded = format!("{{\"do\": \"undo\"{}}}", " ".repeat(66_000));
    assert_eq!(
        [&padded, "{", "{\"do\": \"undo\"}"].map(|it| live.request("POST", "command", it).status),
        [413, 400, 200]
    );
}

#[test]
fn what_the_page_cannot_mend_ends_the_command() {
    let (project, live) = served();
    let refused =
        |arguments: &str, words: &str| project.sim(&format!("{arguments} --no-open")).exits(2).complains(&[words]);
    refused("missing.toml", "there is no such file");
    refused("live --scenario s.toml --policy q", "unknown policy `q`");
    refused("live s.toml --set constants.b.c=1", "`constants.b.c` does not exist");
    refused("live --seed 2", "--scenario");
    refused(&format!("s.toml --port {}", live.host.rsplit(':').next().unwrap()), "name another with --port");
}
