//! Answers the viewers: the page with its style and script, the view, and a stream of changes to it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

/// Further connections are closed at once. This is under the 256 open files that macOS allows a program.
const MOST_CONNECTIONS: usize = 150;
/// A connection that asks for nothing gives up its place after this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// The page takes a longer silence than two of these to mean that the GM is gone.
const HEARTBEAT: Duration = Duration::from_secs(10);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The latest view, as JSON. A slow viewer skips the ones between.
type Views = watch::Receiver<String>;

/// Takes connections for as long as it is polled.
pub async fn answer(listener: TcpListener, secret: &str, views: Views) {
    let service = TowerToHyperService::new(router(secret, views));
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file handles, most likely. Trying again at once would spin.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            continue;
        };
        stream.set_nodelay(true).ok();
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(TokioIo::new(stream), service.clone());
        tokio::spawn(async move {
            connection.await.ok();
            drop(place);
        });
    }
}

fn router(secret: &str, views: Views) -> Router {
    let text = |kind: &'static str, body: &'static str| {
        get(move || async move { ([(header::CONTENT_TYPE, kind)], body) })
    };
    Router::new()
        .route(
            &format!("/{secret}/"),
            text("text/html; charset=utf-8", include_str!("page.html")),
        )
        .route(
            &format!("/{secret}/page.css"),
            text("text/css; charset=utf-8", include_str!("page.css")),
        )
        .route(
            &format!("/{secret}/page.js"),
            text("text/javascript; charset=utf-8", include_str!("page.js")),
        )
        .route(&format!("/{secret}/view.json"), get(view))
        .route(&format!("/{secret}/events"), get(events))
        .fallback(|| async {
            (
                axum::http::StatusCode::NOT_FOUND,
                "There is nothing here. Ask the GM for the address.",
            )
        })
        .layer(map_response(guard))
        .with_state(views)
}

async fn view(State(views): State<Views>) -> impl IntoResponse {
    let json = views.borrow().clone();
    ([(header::CONTENT_TYPE, "application/json")], json)
}

async fn events(State(views): State<Views>) -> impl IntoResponse {
    let changes =
        WatchStream::new(views).map(|json| Ok::<_, Infallible>(Event::default().data(json)));
    Sse::new(changes).keep_alive(
        KeepAlive::new()
            .interval(HEARTBEAT)
            .event(Event::default().event("alive").data("yes")),
    )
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
