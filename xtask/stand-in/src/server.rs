//! HTTP/1.1, one request to a connection, and the ways in which it can go wrong.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::message::{Request, Response};

/// What goes wrong with an answer. A *piece* is a line of a stream, or the whole of another body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This status comes in its place, with an HTML page.
    Status(u16),
    /// This body comes in its place, with the status 200.
    Body(String),
    /// Nothing at all is sent, and the connection stays open.
    Silent,
    /// After this many pieces nothing more is sent, and the connection stays open.
    SilentAfter(usize),
    /// After this many pieces and half of the next, the connection is closed.
    CutAfter(usize),
    /// After this many pieces the answer ends, as if it were whole.
    EndAfter(usize),
}

pub(crate) fn read_request(stream: &TcpStream) -> io::Result<Request> {
    let mut lines = BufReader::new(stream).lines();
    let first = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
    let mut words = first.split(' ').map(str::to_owned);
    let method = words.next().unwrap_or_default();
    let target = words.next().unwrap_or_default();
    let mut headers = BTreeMap::new();
    for line in lines {
        let line = line?;
        let Some((name, value)) = line.split_once(':') else { break };
        headers.insert(name.to_ascii_lowercase(), value.trim().to_owned());
    }
    Ok(Request { method, target, headers })
}

/// Sends `response` as `fault` spoils it, with a `delay` after each piece.
pub(crate) fn send(
    mut stream: &TcpStream,
    response: Response,
    fault: Option<&Fault>,
    delay: Duration,
) -> io::Result<()> {
    let response = match fault {
        Some(Fault::Status(status)) => Response::html(*status),
        Some(Fault::Body(body)) => Response::new(200, "text/html", vec![body.clone()]),
        Some(Fault::Silent) => return wait_for_close(stream),
        _ => response,
    };
    stream.set_nodelay(true)?;
    write!(stream, "HTTP/1.1 {} Stand-in\r\nConnection: close\r\n", response.status)?;
    for (name, value) in &response.headers {
        write!(stream, "{name}: {value}\r\n")?;
    }
    if response.status == 304 {
        return stream.write_all(b"\r\n");
    }
    stream.write_all(b"Transfer-Encoding: chunked\r\n\r\n")?;
    for (index, piece) in response.pieces.iter().enumerate() {
        let chunk = format!("{:x}\r\n{piece}\r\n", piece.len()).into_bytes();
        match fault {
            Some(&Fault::SilentAfter(count)) if count == index => return wait_for_close(stream),
            Some(&Fault::CutAfter(count)) if count == index => {
                return stream.write_all(&chunk[..chunk.len() / 2]);
            }
            Some(&Fault::EndAfter(count)) if count == index => break,
            _ => stream.write_all(&chunk)?,
        }
        thread::sleep(delay);
    }
    stream.write_all(b"0\r\n\r\n")
}

fn wait_for_close(mut stream: &TcpStream) -> io::Result<()> {
    io::copy(&mut stream, &mut io::sink()).map(drop)
}
