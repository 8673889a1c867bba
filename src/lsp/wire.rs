//! Messages on standard input and output. `lsp_server`'s own reader stops for good at the first malformed one.

use crate::limits;
use lsp_server::{ErrorCode, Message};
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

const LONGEST_HEADER: u64 = 1024;

pub(super) type Incoming = Result<Message, Unreadable>;

/// Why a message could not be read.
pub(super) enum Unreadable {
    TooLarge,
    Malformed(serde_json::Error),
}

/// Starts a thread that reads messages. The channel closes when standard input does.
pub(super) fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    receiver
}

/// Reads one message. Returns `None` at the end of the input.
fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let length = read_headers(input)?;
    let mut body = input.by_ref().take(length);
    if length > limits::JSON_BYTES as u64 {
        io::copy(&mut body, &mut io::sink()).ok()?;
        return Some(Err(Unreadable::TooLarge));
    }

    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes).ok()?;
    Some(serde_json::from_str(&String::from_utf8_lossy(&bytes)).map_err(Unreadable::Malformed))
}

/// Reads up to the next body, and returns its length.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }

        // Looking anywhere in the line finds the next message after one that gave no length.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if length.is_some() && line.trim().is_empty() {
            return length;
        }
    }
}

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// The answer to a message that could not be read. Its id is null, which `lsp_server::Response` cannot say.
pub(super) fn send_unreadable(reason: &Unreadable) -> io::Result<()> {
    let reason = match reason {
        Unreadable::TooLarge => format!(
            "the message is larger than the limit of {} MiB",
            limits::JSON_BYTES >> 20
        ),
        Unreadable::Malformed(error) => error.to_string(),
    };
    let error = serde_json::json!({ "code": ErrorCode::ParseError as i32, "message": reason });
    let body = serde_json::json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();

    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}
