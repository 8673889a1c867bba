//! The loop: the open documents, and when their findings are sent.

use super::convert::{self, diagnostics};
use super::requests::{self, OpenFile, Reply, read, refusal};
use super::support::ClientSupport;
use super::text::Text;
use super::{Checked, Language, Projects, uri, wire};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, LogMessage, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{ApplyWorkspaceEdit, ExecuteCommand, Initialize, Request as _, Shutdown};
use lsp_types::{
    DidChangeTextDocumentParams, DidOpenTextDocumentParams, ExecuteCommandParams, LogMessageParams, MessageType,
    PublishDiagnosticsParams, TextDocumentIdentifier, Uri,
};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often settings and packs are looked at. Not every editor can watch files for a server.
const PAUSE: Duration = Duration::from_millis(500);
/// How long the editor must be quiet before a search for a win starts, and how often its result is looked for.
const SEARCH_PAUSE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifecycle {
    New,
    Running,
    ShutDown,
}

/// A document that the editor has open.
struct Buffer {
    uri: Uri,
    folder: Option<PathBuf>,
    language: Language,
    version: i32,
    text: Text,
    /// The result of checking `text`. A change clears it, and it is worked out again when it is next needed.
    checked: Option<Checked>,
}

struct Server<'p> {
    projects: &'p mut dyn Projects,
    lifecycle: Lifecycle,
    support: ClientSupport,
    /// How many requests have gone to the editor.
    requests_sent: i32,
    documents: BTreeMap<String, Buffer>,
    /// What the editor now shows, by URI.
    shown: BTreeMap<String, PublishDiagnosticsParams>,
    /// Whether `shown` may be out of date.
    is_stale: bool,
    /// The thread of the latest search. There is one at a time, however fast the author types.
    searcher: Option<JoinHandle<()>>,
}

/// Serves until the editor leaves. Returns whether it had asked for a shutdown first.
pub(crate) fn serve(projects: &mut dyn Projects) -> io::Result<bool> {
    let mut server = Server {
        projects,
        lifecycle: Lifecycle::New,
        support: ClientSupport::default(),
        requests_sent: 0,
        documents: BTreeMap::new(),
        shown: BTreeMap::new(),
        is_stale: false,
        searcher: None,
    };
    let messages = wire::listen();
    let mut refreshed = Instant::now();

    loop {
        // Findings wait until nothing else does, so a burst of keys costs one check.
        let timeout = if server.is_stale {
            Duration::ZERO
        } else if server.awaits_search() {
            SEARCH_PAUSE
        } else {
            PAUSE
        };
        match messages.recv_timeout(timeout) {
            Ok(Ok(Message::Notification(notice))) if notice.method == Exit::METHOD => break,
            Ok(Ok(message)) => server.receive(message)?,
            Ok(Err(reason)) => wire::send_unreadable(&reason)?,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) if server.is_stale => server.publish()?,
            Err(RecvTimeoutError::Timeout) => server.poll_searches(),
        }

        if !server.is_stale && refreshed.elapsed() >= PAUSE {
            let refresh = || {
                server.refresh();
                Ok(())
            };
            guarded(refresh).or_else(|failure| log(failure.message))?;
            refreshed = Instant::now();
        }
    }
    Ok(server.lifecycle == Lifecycle::ShutDown)
}

/// Turns a panic into an error reply, so that a bug which one text brings out does not stop the server.
fn guarded<T>(work: impl FnOnce() -> Reply<T>) -> Reply<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(refusal(
            ErrorCode::InternalError,
            "this is a bug in Holotable; see its log",
        ))
    })
}

fn log(message: String) -> io::Result<()> {
    wire::send(Notification::new(
        LogMessage::METHOD.to_owned(),
        LogMessageParams {
            typ: MessageType::ERROR,
            message,
        },
    ))
}

fn with_uri_mended(mut params: Value) -> Value {
    if let Some(Value::String(text)) = params.pointer_mut("/textDocument/uri") {
        *text = uri::mended(text);
    }
    params
}

/// Not every editor has a name of its own for campaigns, and a file that was never saved has no extension.
fn language_of(uri: &str, language_id: &str) -> Language {
    let uri = uri.to_ascii_lowercase();
    if language_id == "campaign" || uri.trim_end_matches(".txt").ends_with(".campaign") {
        Language::Campaign
    } else {
        Language::Mission
    }
}

fn document_key(params: &Value) -> Reply<String> {
    Ok(read::<TextDocumentIdentifier>(&params["textDocument"])?
        .uri
        .as_str()
        .to_owned())
}

impl Buffer {
    fn open_file<'a>(&'a mut self, projects: &'a mut dyn Projects, support: &'a ClientSupport) -> OpenFile<'a> {
        let folder = self.folder.as_deref();
        let checked = self
            .checked
            .get_or_insert_with(|| projects.check(folder, self.language, &self.text.source));
        OpenFile {
            uri: &self.uri,
            folder,
            text: &self.text,
            language: self.language,
            document: &checked.document,
            support,
            projects,
        }
    }

    /// The document's own findings, then those of its project's files.
    fn diagnostics(&mut self, projects: &mut dyn Projects, support: &ClientSupport) -> Vec<PublishDiagnosticsParams> {
        let checked = self
            .checked
            .get_or_insert_with(|| projects.check(self.folder.as_deref(), self.language, &self.text.source));
        let own = diagnostics(&self.uri, &self.text, checked.document.findings(), support);
        let mut all = vec![PublishDiagnosticsParams::new(self.uri.clone(), own, Some(self.version))];

        for fault in &checked.faults {
            if let Some(uri) = uri::of_path(&fault.file.name) {
                let found = diagnostics(&uri, &Text::new(&fault.file.text), &fault.findings, support);
                all.push(PublishDiagnosticsParams::new(uri, found, None));
            }
        }
        all
    }
}

impl Server<'_> {
    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Request(request) => {
                let response_result = guarded(|| self.answer(&request.method, &with_uri_mended(request.params)));
                wire::send(Response {
                    id: request.id,
                    response_result,
                })
            }
            Message::Notification(notice) if self.lifecycle == Lifecycle::Running => {
                guarded(|| self.notified(&notice.method, &with_uri_mended(notice.params)))
                    .or_else(|failure| log(format!("{}: {}", notice.method, failure.message)))
            }
            Message::Notification(_) | Message::Response(_) => Ok(()),
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Reply {
        match (self.lifecycle, method) {
            (Lifecycle::New, Initialize::METHOD) => {
                self.lifecycle = Lifecycle::Running;
                self.support = ClientSupport::of(params);
                let server = json!({ "name": "holotable", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": requests::capabilities(&self.support), "serverInfo": server }))
            }
            (Lifecycle::New, _) => Err(refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first")),
            (Lifecycle::ShutDown, _) => Err(refusal(ErrorCode::InvalidRequest, "the server has shut down")),
            (_, Initialize::METHOD) => Err(refusal(ErrorCode::InvalidRequest, "the server is already running")),
            (_, Shutdown::METHOD) => {
                self.lifecycle = Lifecycle::ShutDown;
                Ok(Value::Null)
            }
            (_, ExecuteCommand::METHOD) => self.apply_fix(read(params)?),
            _ => {
                let unknown = || refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
                let handler = requests::handler(method).ok_or_else(unknown)?;
                let Some(document) = self.documents.get_mut(&document_key(params)?) else {
                    return Ok(Value::Null);
                };
                handler(&mut document.open_file(self.projects, &self.support), params)
            }
        }
    }

    /// Asks the editor to make the edit that a quick fix's command holds.
    fn apply_fix(&mut self, params: ExecuteCommandParams) -> Reply {
        let (convert::APPLY_FIX, [edit]) = (params.command.as_str(), params.arguments.as_slice()) else {
            let message = format!("the only command is `{}`, with one edit", convert::APPLY_FIX);
            return Err(refusal(ErrorCode::InvalidParams, message));
        };

        self.requests_sent = self.requests_sent.wrapping_add(1);
        let method = ApplyWorkspaceEdit::METHOD.to_owned();
        wire::send(Request::new(self.requests_sent.into(), method, json!({ "edit": edit })))
            .map_err(|error| refusal(ErrorCode::InternalError, error.to_string()))?;
        Ok(Value::Null)
    }

    fn notified(&mut self, method: &str, params: &Value) -> Reply<()> {
        match method {
            DidOpenTextDocument::METHOD => self.open(read(params)?),
            DidChangeTextDocument::METHOD => self.change(read(params)?),
            DidCloseTextDocument::METHOD => {
                self.documents.remove(&document_key(params)?);
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let key = item.uri.as_str().to_owned();
        let buffer = Buffer {
            folder: uri::folder_of(&item.uri),
            language: language_of(&key, &item.language_id),
            uri: item.uri,
            version: item.version,
            text: Text::new(&item.text),
            checked: None,
        };

        self.refresh();
        self.shown.remove(&key);
        self.documents.insert(key, buffer);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(document) = self.documents.get_mut(params.text_document.uri.as_str()) else {
            return;
        };
        document.version = params.text_document.version;
        document.checked = None;
        for change in params.content_changes {
            document.text.change(change.range, &change.text);
        }
    }

    fn refresh(&mut self) {
        let folders: Vec<&Path> = self
            .documents
            .values()
            .filter_map(|document| document.folder.as_deref())
            .collect();
        if self.projects.refresh(&folders) {
            for document in self.documents.values_mut() {
                document.checked = None;
            }
            self.is_stale = true;
        }
    }

    fn awaits_search(&self) -> bool {
        let mut checked = self.documents.values().filter_map(|it| it.checked.as_ref());
        checked.any(|it| !it.search.is_over())
    }

    /// Takes in the findings of a search that has ended, and starts the next.
    fn poll_searches(&mut self) {
        for checked in self.documents.values_mut().filter_map(|it| it.checked.as_mut()) {
            if let Some(findings) = checked.search.take_findings() {
                checked.document.set_findings(findings);
                self.is_stale = true;
            }
            if self.searcher.as_ref().is_none_or(JoinHandle::is_finished) {
                self.searcher = checked.search.start();
            }
        }
    }

    /// Sends what differs from what is shown, and clears the files that are no longer reported on.
    fn publish(&mut self) -> io::Result<()> {
        if !std::mem::take(&mut self.is_stale) || self.lifecycle != Lifecycle::Running {
            return Ok(());
        }

        let mut now = BTreeMap::new();
        for document in self.documents.values_mut() {
            match guarded(|| Ok(document.diagnostics(self.projects, &self.support))) {
                Ok(files) => now.extend(files.into_iter().map(|file| (file.uri.as_str().to_owned(), file))),
                Err(failure) => log(failure.message)?,
            }
        }

        let gone = self.shown.iter().filter(|(key, _)| !now.contains_key(*key));
        let cleared = gone.map(|(_, old)| PublishDiagnosticsParams::new(old.uri.clone(), Vec::new(), None));
        let changed = now
            .iter()
            .filter(|&(key, new)| self.shown.get(key) != Some(new))
            .map(|(_, new)| new.clone());
        for mut file in cleared.chain(changed) {
            if !self.support.diagnostic_version {
                file.version = None;
            }
            wire::send(Notification::new(PublishDiagnostics::METHOD.to_owned(), file))?;
        }

        self.shown = now;
        Ok(())
    }
}
