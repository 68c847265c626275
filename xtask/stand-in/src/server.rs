//! HTTP/1.1, one request to a connection, and the ways in which it can go wrong.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::Duration;

use crate::message::{Request, Response};
use crate::streams::{Disturbance, Feed};

/// What goes wrong with a request. A *piece* is a line of a stream, or the whole of another body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is not carried out, and the answer is this status with an HTML page.
    Status(u16),
    /// It is not carried out, and the answer is this body with the status 200.
    Body(String),
    /// It is not carried out, and the client is sent to this address.
    Redirect(String),
    /// It is not carried out, and the connection is closed.
    LoseRequest,
    /// It is carried out, but the connection is closed with no answer.
    LoseAnswer,
    /// It is carried out, but the answer is this status with an HTML page.
    StatusAfter(u16),
    /// It is carried out, but nothing at all is sent, and the connection stays open.
    Silent,
    /// After this many pieces nothing more is sent, and the connection stays open.
    SilentAfter(usize),
    /// After this many pieces and half of the next, the connection is closed.
    CutAfter(usize),
    /// After this many pieces the answer ends, as if it were whole.
    EndAfter(usize),
}

impl Fault {
    /// Whether the request never reaches the site.
    pub(crate) fn stops_request(&self) -> bool {
        matches!(self, Self::Status(_) | Self::Body(_) | Self::Redirect(_) | Self::LoseRequest)
    }
}

/// Opens an address on loopback as a browser would, and gives the whole answer with its headers.
///
/// # Errors
///
/// If the address is not on loopback, or nothing answers there.
pub fn visit(address: &str) -> io::Result<String> {
    let hosts = ["http://127.0.0.1:", "http://localhost:"];
    let rest = hosts.iter().find_map(|host| address.strip_prefix(host));
    let rest = rest.ok_or(io::ErrorKind::InvalidInput)?;
    let (port, target) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let port: u16 = port.parse().map_err(io::Error::other)?;
    let request = format!(
        "GET /{} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUser-Agent: browser\r\n\
         Connection: close\r\n\r\n",
        target.trim_start_matches('/')
    );
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.write_all(request.as_bytes())?;
    io::read_to_string(stream)
}

pub(crate) fn read_request(stream: &TcpStream) -> io::Result<Request> {
    let mut reader = BufReader::new(stream);
    let mut lines = reader.by_ref().lines();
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
    let body = if headers.contains_key("transfer-encoding") {
        read_chunks(&mut reader)?
    } else {
        let length = headers.get("content-length").and_then(|length| length.parse().ok());
        io::read_to_string(reader.take(length.unwrap_or(0)))?
    };
    Ok(Request { method, target, body, headers })
}

fn read_chunks(reader: &mut impl BufRead) -> io::Result<String> {
    let mut body = Vec::new();
    loop {
        let mut line = String::new();
        reader.read_line(&mut line)?;
        let length = u64::from_str_radix(line.trim(), 16).map_err(io::Error::other)?;
        reader.by_ref().take(length).read_to_end(&mut body)?;
        reader.read_line(&mut line)?;
        if length == 0 {
            return String::from_utf8(body).map_err(io::Error::other);
        }
    }
}

/// Sends `response` as `fault` spoils it, with a `delay` after each piece, and hangs up.
pub(crate) fn send(socket: &TcpStream, response: Response, fault: Option<&Fault>, delay: Duration) {
    let mut connection = Connection { socket, fault, sent: 0, last: String::new() };
    // The only error is that the client has gone.
    match connection.send(response, delay) {
        Ok(End::Whole) => connection.write("0\r\n\r\n").unwrap_or_default(),
        Ok(End::Silent) => wait_for_close(socket),
        Ok(End::Cut) | Err(_) => {}
    }
    socket.shutdown(Shutdown::Both).ok();
}

pub(crate) fn wait_for_close(mut socket: &TcpStream) {
    io::copy(&mut socket, &mut io::sink()).ok();
}

/// How an answer ends.
enum End {
    Whole,
    Cut,
    Silent,
}

struct Connection<'a> {
    socket: &'a TcpStream,
    fault: Option<&'a Fault>,
    /// How many pieces have been sent, and the last of them.
    sent: usize,
    last: String,
}

impl Connection<'_> {
    fn send(&mut self, response: Response, delay: Duration) -> io::Result<End> {
        let response = match self.fault {
            Some(Fault::Status(status) | Fault::StatusAfter(status)) => Response::html(*status),
            Some(Fault::Body(body)) => Response::new(200, "text/html", vec![body.clone()]),
            Some(Fault::Redirect(address)) => Response::redirect(302, address),
            Some(Fault::LoseRequest | Fault::LoseAnswer) => return Ok(End::Cut),
            Some(Fault::Silent) => return Ok(End::Silent),
            _ => response,
        };
        self.socket.set_nodelay(true)?;
        write!(self.socket, "HTTP/1.1 {} Stand-in\r\nConnection: close\r\n", response.status)?;
        for (name, value) in &response.headers {
            write!(self.socket, "{name}: {value}\r\n")?;
        }
        if matches!(response.status, 204 | 304) {
            self.write("\r\n")?;
            return Ok(End::Cut);
        }
        self.write("Transfer-Encoding: chunked\r\n\r\n")?;
        for piece in response.pieces {
            if let Some(end) = self.send_piece(piece)? {
                return Ok(end);
            }
            thread::sleep(delay);
        }
        response.feed.map_or(Ok(End::Whole), |feed| self.follow(&feed))
    }

    fn follow(&mut self, feed: &Feed) -> io::Result<End> {
        let mut cuts_next = false;
        loop {
            if let Some(end) = self.early_end() {
                return Ok(end);
            }
            let piece = match feed.receiver.recv_timeout(feed.keep_alive) {
                Ok(Disturbance::Line(line)) => line + "\n",
                Ok(Disturbance::RepeatLine) => self.last.clone(),
                Ok(Disturbance::CutNextLine) => {
                    cuts_next = true;
                    continue;
                }
                Ok(Disturbance::Close) => return Ok(End::Cut),
                Ok(Disturbance::Silence) => return Ok(End::Silent),
                Err(RecvTimeoutError::Timeout) => {
                    self.write(&chunk("\n"))?;
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(End::Whole),
            };
            if cuts_next {
                return self.cut(&piece);
            }
            if let Some(end) = self.send_piece(piece)? {
                return Ok(end);
            }
        }
    }

    /// Sends `piece`, unless the fault ends the answer here.
    fn send_piece(&mut self, piece: String) -> io::Result<Option<End>> {
        if let Some(end) = self.early_end() {
            return Ok(Some(end));
        }
        if self.fault == Some(&Fault::CutAfter(self.sent)) {
            return self.cut(&piece).map(Some);
        }
        if !piece.is_empty() {
            self.write(&chunk(&piece))?;
        }
        self.sent += 1;
        self.last = piece;
        Ok(None)
    }

    fn early_end(&self) -> Option<End> {
        match self.fault {
            Some(&Fault::SilentAfter(count)) if count == self.sent => Some(End::Silent),
            Some(&Fault::EndAfter(count)) if count == self.sent => Some(End::Whole),
            _ => None,
        }
    }

    fn cut(&mut self, piece: &str) -> io::Result<End> {
        let chunk = chunk(piece).into_bytes();
        self.socket.write_all(&chunk[..chunk.len() / 2])?;
        Ok(End::Cut)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.socket.write_all(text.as_bytes())
    }
}

fn chunk(piece: &str) -> String {
    format!("{:x}\r\n{piece}\r\n", piece.len())
}
