//! Answers the viewers: the page with its style and script, the view, and a stream of changes to it.

use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinHandle;

use axum::Router;
use axum::extract::State;
use axum::middleware::map_response;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

/// One more closes the oldest, so viewers who never read can't keep others out. A real page connects again.
/// This is under the 256 open files that macOS allows a program.
const MOST_CONNECTIONS: usize = 150;
/// A connection that asks for nothing gives up its place after this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// The page takes a longer silence than two of these to mean that the GM is gone.
const HEARTBEAT: Duration = Duration::from_secs(10);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What there is to serve.
#[derive(Clone)]
pub struct Page {
    /// It is asked each time, since another copy of the program may have renewed the address.
    pub is_the_secret: Arc<dyn Fn(&str) -> bool + Send + Sync>,
    /// The latest view, as JSON. A slow viewer skips the ones between.
    pub views: watch::Receiver<String>,
}

/// Takes connections for as long as it is polled.
pub async fn answer(listener: TcpListener, page: Page) {
    let service = TowerToHyperService::new(
        Router::new()
            .fallback(get(file))
            .layer(map_response(guard))
            .with_state(page),
    );
    let mut connections: VecDeque<JoinHandle<()>> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file handles, most likely. Trying again at once would spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        connections.retain(|own| !own.is_finished());
        if connections.len() >= MOST_CONNECTIONS
            && let Some(oldest) = connections.pop_front()
        {
            oldest.abort();
        }
        stream.set_nodelay(true).ok();
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(TokioIo::new(stream), service.clone());
        connections.push_back(tokio::spawn(async move { drop(connection.await) }));
    }
}

async fn file(State(page): State<Page>, uri: Uri) -> Response {
    let mut parts = uri.path().splitn(3, '/').skip(1);
    let secret = parts.next().unwrap_or_default().to_owned();
    let text = |kind: &str, body: &str| {
        (
            [(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))],
            body.to_owned(),
        )
            .into_response()
    };
    let nothing = (
        StatusCode::NOT_FOUND,
        "There is nothing here. Ask the GM for the address.",
    );
    match parts.next() {
        _ if !(page.is_the_secret)(&secret) => nothing.into_response(),
        None => Redirect::temporary(&format!("/{secret}/")).into_response(),
        Some("") => text("text/html", include_str!("page.html")),
        Some("page.css") => text("text/css", include_str!("page.css")),
        Some("page.js") => text("text/javascript", include_str!("page.js")),
        Some("view.json") => text("application/json", &page.views.borrow()),
        Some("events") => {
            let changes =
                WatchStream::new(page.views).take_while(move |_| (page.is_the_secret)(&secret));
            let alive = KeepAlive::new()
                .interval(HEARTBEAT)
                .event(Event::default().event("alive").data("yes"));
            Sse::new(changes.map(|json| Ok::<_, Infallible>(Event::default().data(json))))
                .keep_alive(alive)
                .into_response()
        }
        Some(_) => nothing.into_response(),
    }
}

async fn guard(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
