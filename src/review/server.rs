//! Listens on loopback, and answers the grader's browser.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use axum::extract::{DefaultBodyLimit, Form, FromRequest, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use super::guard::Guard;
use super::shared::Review;
use crate::class::{About, Change, Said, Who};
use crate::problem::Problem;
use crate::report::html::anchor;
use crate::report::names::{INDEX, page_path};
use crate::text::capitalised;

/// The most that one decision may take, with its comment as it was and as it is.
const MAX_FORM_BYTES: usize = 256 << 10;

/// Serves `review` on a thread of its own, and returns the address to open. Port 0 is any free one.
pub(crate) fn serve(review: Arc<Review>, port: u16) -> Result<String, Problem> {
    start(review, port).map_err(|error| {
        Problem::new(
            format!("cannot listen on port {port} of this machine: {error}"),
            "Choose another with --port, or leave --port out to take any free one.",
        )
    })
}

fn start(review: Arc<Review>, port: u16) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let guard = Arc::new(Guard::new(listener.local_addr()?.port()));
    let address = guard.address();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let app = axum::Router::new()
        .fallback(answer)
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .with_state((guard, review));
    thread::Builder::new()
        .spawn(move || runtime.block_on(axum::serve(listener, app).into_future()))?;
    Ok(address)
}

async fn answer(
    State((guard, review)): State<(Arc<Guard>, Arc<Review>)>,
    request: Request,
) -> impl IntoResponse {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    let Some(name) = guard
        .admit(request.uri().path(), request.headers())
        .map(str::to_owned)
    else {
        let words = "Open the whole address that testplan review printed. It is new each time.";
        return (headers, (StatusCode::FORBIDDEN, words).into_response());
    };
    let wish = match (request.method().clone(), name.as_str()) {
        (Method::GET, "") => Wish::Read(INDEX.to_owned()),
        (Method::GET, _) => Wish::Read(name),
        (Method::POST, "decide") => match Form::from_request(request, &()).await {
            Ok(Form(form)) => Wish::Decide(form),
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                return (
                    headers,
                    (rejection.status(), "This comment is too long.").into_response(),
                );
            }
            Err(rejection) => return (headers, rejection.into_response()),
        },
        (Method::POST, "undo") => Wish::Undo,
        (Method::POST, "restore") => Wish::Restore,
        (Method::POST, "forget") => Wish::Forget,
        _ => return (headers, StatusCode::METHOD_NOT_ALLOWED.into_response()),
    };
    let response = match tokio::task::spawn_blocking(move || wish.grant(&review)).await {
        Ok(Ok(response)) => response,
        Ok(Err(problem)) => {
            let words = problem
                .file
                .as_ref()
                .map_or_else(|| capitalised(&problem.brief()), |_| problem.brief());
            (StatusCode::CONFLICT, format!("{words} {}", problem.next)).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    };
    (headers, response)
}

enum Wish {
    Read(String),
    Decide(Decision),
    Undo,
    Restore,
    Forget,
}

/// The fields of a form on a page.
#[derive(Deserialize)]
struct Decision {
    student: Option<String>,
    group: Option<String>,
    about: String,
    value: String,
    comment: String,
    was_value: String,
    was_comment: String,
}

impl Wish {
    fn grant(self, review: &Review) -> Result<Response, Problem> {
        // The words to show, and the page on which to see what was done.
        let (words, page) = match self {
            Self::Read(name) => return read(review, &name),
            Self::Decide(decision) => {
                let change = decision.change(review)?;
                review.change(|desk, store| desk.decide(store, change))?;
                ("Saved.".to_owned(), None)
            }
            Self::Undo => review.change(|desk, store| {
                let undone = desk.undo(store)?;
                Ok((
                    format!("Undone: {}", desk.describe(&undone)),
                    Some(place(&undone)),
                ))
            })?,
            Self::Restore => {
                review.change(|desk, store| desk.restore(store))?;
                ("They are back.".to_owned(), None)
            }
            Self::Forget => review.change(|desk, _| {
                desk.forget();
                Ok((String::new(), None))
            })?,
        };
        Ok(json!({"words": words, "page": page})
            .to_string()
            .into_response())
    }
}

fn read(review: &Review, name: &str) -> Result<Response, Problem> {
    let found = match review.page(name)? {
        Some(page) => Some(Html(page).into_response()),
        None => review.download(name)?.map(IntoResponse::into_response),
    };
    Ok(found.unwrap_or_else(|| {
        (StatusCode::NOT_FOUND, "This review has no such page.").into_response()
    }))
}

fn place(change: &Change) -> String {
    match &change.who {
        Who::Group(id) => format!("{INDEX}#group-{id}"),
        Who::Student(slug) => page_path(slug) + &anchor(change.about.cell()),
    }
}

impl Decision {
    fn change(self, review: &Review) -> Result<Change, Problem> {
        let class = review.class();
        let about = match self.about.as_str() {
            "" => Some(About::Whole),
            "total" => Some(About::Total),
            "late" => Some(About::Late),
            id => class
                .setup
                .rubric
                .items
                .iter()
                .find(|it| it.id == id)
                .map(|it| About::Item(it.id.clone())),
        };
        let who = match (self.student, self.group) {
            (Some(slug), None) => class.row(&slug).map(|_| Who::Student(slug)),
            (None, Some(id)) => class
                .groups
                .iter()
                .any(|it| it.id == id)
                .then_some(Who::Group(id)),
            _ => None,
        };
        let (who, about) = who.zip(about).ok_or_else(|| {
            Problem::new(
                "the class has no such student, group or item",
                "Reload the page.",
            )
        })?;
        Ok(Change {
            who,
            about,
            was: Said {
                value: self.was_value,
                comment: self.was_comment,
            },
            now: Said {
                value: self.value,
                comment: self.comment,
            },
        })
    }
}
