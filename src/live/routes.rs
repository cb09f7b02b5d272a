//! HTTP: the page's own files, its commands, and its news.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use tokio::net::TcpListener;

use super::board::Board;
use super::command::Command;
use super::guard::{Guard, gate};
use super::player::Player;
use super::session::Session;
use super::shared::{aside, locked, refusal};
use super::{downloads, story};
use crate::api::{Error, Progress};
use crate::model::limits;
use crate::report::html;
use crate::report::live::Follow;

const MOST_BYTES: usize = 64 << 10;
const MOST_BYTES_OF_DATA: usize = limits::SHEET_BYTES as usize;

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = built_in!(
    "index.html",
    "icon.svg",
    "frame.css",
    "numbers.css",
    "results.css",
    "ask.js",
    "curves.js",
    "dom.js",
    "family.js",
    "main.js",
    "numbers.js",
    "results.js",
    "save.js",
    "server.js",
    "scenarios.js",
    "slider.js"
);

/// What every thread shares.
pub struct App {
    pub board: Arc<Board>,
    pub player: Arc<Player>,
    pub session: Mutex<Session>,
}

pub async fn serve(listener: TcpListener, guard: Guard, app: Arc<App>) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/{token}", get(async |Path(token): Path<String>| Redirect::temporary(&format!("/{token}/"))))
        .route("/{token}/", get(async || file("index.html")))
        .route("/{token}/{file}", get(async |Path((_, name)): Path<(String, String)>| file(&name)))
        .route("/{token}/news/{seen}", get(news))
        .route("/{token}/command", post(command))
        .route("/{token}/data", post(take_data).layer(DefaultBodyLimit::max(MOST_BYTES_OF_DATA)))
        .route("/{token}/story", post(tell))
        .route("/{token}/download/{kind}", get(download))
        .with_state(app)
        .layer(DefaultBodyLimit::max(MOST_BYTES));
    // Around the whole router, so that not even a 404 or a 405 is given without it.
    let guarded = Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(Arc::new(guard), gate));
    axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), guarded).await
}

fn file(name: &str) -> Response {
    let built_in = FILES.iter().find(|(own, _)| *own == name).map(|(_, text)| text.to_string());
    let Some(text) = built_in.or_else(|| (name == "report.css").then(html::style)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

async fn news(State(app): State<Arc<App>>, Path((_, seen)): Path<(String, u64)>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], app.board.news_since(seen).await).into_response()
}

async fn command(State(app): State<Arc<App>>, Json(command): Json<Command>) -> Response {
    answer(move |_| locked(&app.session).obey(command).map(Json)).await
}

async fn take_data(State(app): State<Arc<App>>, sheet: Bytes) -> Response {
    answer(move |_| locked(&app.session).take_data(sheet.into())).await
}

async fn tell(State(app): State<Arc<App>>, Json(follow): Json<Follow>) -> Response {
    answer(move |progress| aside(|| story::tell(&app.player.shown()?, &follow, progress)).map(Json)).await
}

async fn download(State(app): State<Arc<App>>, Path((_, kind)): Path<(String, downloads::Download)>) -> Response {
    let headers = [(header::CONTENT_TYPE, "application/octet-stream"), (header::CONTENT_DISPOSITION, "attachment")];
    let make = move |progress: &Progress| {
        let state = locked(&app.session).state()?;
        Ok((headers, aside(|| downloads::make(kind, &state, progress))?))
    };
    answer(make).await
}

/// Cancels the work of a request that nobody waits for any more.
struct Abandonable(Arc<Progress>);

impl Drop for Abandonable {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn answer<T: IntoResponse + Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
) -> Response {
    let request = Abandonable(Arc::default());
    let progress = request.0.clone();
    let done = tokio::task::spawn_blocking(move || work(&progress)).await;
    match done.unwrap_or_else(|cause| Err(refusal(cause.to_string()))) {
        Ok(answer) => answer.into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, error.in_a_sentence()).into_response(),
    }
}
