//! Reading `.gz`, `.zst` and `.zip` files as if they had been unpacked.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use cli_support::Progress;
use cli_support::text::printable;
use zip::ZipArchive;
use zip::read::read_zipfile_from_stream_with_compressed_size;

/// The largest window that Zstandard has, which `zstd --long=31` asks for.
const MAX_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

/// How much is unpacked at a time, and handed to the reading thread.
const BLOCK_BYTES: usize = 256 << 10;

/// Whether `path` names a file that is unpacked as it is read.
pub(crate) fn is_archive(path: &Path) -> bool {
    Archive::of(path).is_some()
}

/// Whether `path` is named as a PGN file or an archive is.
pub fn may_hold_games(path: &Path) -> bool {
    is_archive(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"))
}

/// A way of packing a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Archive {
    Gzip,
    Zstandard,
    Zip,
}

impl Archive {
    /// What the extension of `path` says.
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstandard),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }

    /// What `file` holds; of a zip file, the members with one of these `extensions`. They are
    /// unpacked on a thread of their own, and damage shows as an error after all that came before it.
    pub(super) fn unpack(
        self,
        file: File,
        extensions: &'static [&str],
        progress: Progress,
    ) -> io::Result<Receiver<Member>> {
        let (sender, members) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let packed = |file| BufReader::with_capacity(64 << 10, progress.follow(file));
            let mut output = Output { members: sender, blocks: None };
            let outcome = match self {
                Self::Gzip => unpack_gzip(packed(file), &mut output),
                Self::Zstandard => unpack_zstandard(packed(file), &mut output),
                Self::Zip => unpack_zip(file, extensions, &progress, &mut output),
            };
            output.finish(outcome);
        })?;
        Ok(members)
    }
}

/// Some unpacked bytes, or the error that ends a member. An empty block ends it well.
type Block = io::Result<Vec<u8>>;

/// One file of an archive.
pub(super) struct Member {
    block: Cursor<Vec<u8>>,
    /// `None` once the last has been received.
    later_blocks: Option<Receiver<Block>>,
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.fill_buf()?.is_empty()
            && let Some(blocks) = self.later_blocks.take()
        {
            let block = blocks.recv().map_err(|_| damaged("it cannot be unpacked"))??;
            if !block.is_empty() {
                self.later_blocks = Some(blocks);
            }
            self.block = Cursor::new(block);
        }
        self.block.read(buffer)
    }
}

/// The unpacking thread's end of the members.
struct Output {
    members: SyncSender<Member>,
    /// Those of the latest member.
    blocks: Option<SyncSender<Block>>,
}

impl Output {
    /// Ends the latest member well, and starts another.
    fn next_member(&mut self) -> io::Result<()> {
        self.send(Ok(Vec::new())).ok();
        let (sender, blocks) = mpsc::sync_channel(2);
        self.blocks = Some(sender);
        let member = Member { block: Cursor::default(), later_blocks: Some(blocks) };
        self.members.send(member).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Adds all that `unpacked` gives to the latest member. Its errors are blamed on the archive.
    fn copy(&self, mut unpacked: impl Read) -> io::Result<()> {
        loop {
            let mut block = Vec::with_capacity(BLOCK_BYTES);
            let outcome = unpacked.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block);
            if !block.is_empty() && self.send(Ok(block)).is_err() {
                // The reader has given up this member, but may want the next.
                return Ok(());
            }
            if outcome.map_err(damaged)? < BLOCK_BYTES {
                return Ok(());
            }
        }
    }

    /// Ends the latest member with `outcome`, or an empty one if there is none.
    fn finish(mut self, outcome: io::Result<()>) {
        if self.blocks.is_none() {
            self.next_member().ok();
        }
        self.send(outcome.map(|()| Vec::new())).ok();
    }

    /// It fails if nobody reads the latest member.
    fn send(&self, block: Block) -> io::Result<()> {
        let sent = self.blocks.as_ref().and_then(|blocks| blocks.send(block).ok());
        sent.ok_or(io::ErrorKind::BrokenPipe.into())
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the archive is cut off or damaged ({cause})"))
}

/// Joined files are read as one. Tapes and some downloads pad them with zeros.
fn unpack_gzip(mut packed: impl BufRead, output: &mut Output) -> io::Result<()> {
    output.next_member()?;
    loop {
        output.copy(flate2::bufread::GzDecoder::new(&mut packed))?;
        while let padded @ [0, ..] = packed.fill_buf()? {
            let zeros = padded.iter().take_while(|&&byte| byte == 0).count();
            packed.consume(zeros);
        }
        if packed.fill_buf()?.is_empty() {
            return Ok(());
        }
    }
}

fn unpack_zstandard(packed: impl BufRead, output: &mut Output) -> io::Result<()> {
    output.next_member()?;
    let mut decoder = zstd::Decoder::with_buffer(packed)?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    output.copy(decoder).map_err(|error| {
        // The library tells its errors apart only by their words.
        if error.to_string().contains("memory") {
            io::Error::other("there is not enough memory to unpack it")
        } else {
            error
        }
    })
}

fn unpack_zip(
    mut file: File,
    extensions: &[&str],
    progress: &Progress,
    output: &mut Output,
) -> io::Result<()> {
    let Ok(mut archive) = ZipArchive::new(BufReader::new(&file)) else {
        // The directory comes last, so a cut takes it away. Each member has its own header too.
        let size = file.metadata()?.len();
        file.rewind()?;
        let mut packed = BufReader::new(progress.follow(file));
        while let Ok(Some(member)) =
            read_zipfile_from_stream_with_compressed_size(&mut packed, size)
        {
            if is_wanted(&member.name()?, extensions) {
                output.next_member()?;
                output.copy(member)?;
            }
        }
        output.next_member()?;
        return Err(damaged("its directory is missing"));
    };
    let mut is_any_wanted = false;
    for index in 0..archive.len() {
        // A member that is not wanted is not opened, so it may be encrypted or packed in any way.
        let entry = archive.by_index_data(index)?;
        let size = entry.compressed_size();
        let name = entry.name()?.into_owned();
        if is_wanted(&name, extensions) {
            is_any_wanted = true;
            output.next_member()?;
            let member = archive.by_index(index).map_err(|cause| {
                io::Error::other(format!("{} cannot be unpacked ({cause})", printable(&name)))
            })?;
            output.copy(member)?;
        }
        progress.advance(size);
    }
    if is_any_wanted {
        Ok(())
    } else {
        Err(io::Error::other(format!("the archive holds no .{} file", extensions.join(" or ."))))
    }
}

fn is_wanted(path: &str, extensions: &[&str]) -> bool {
    let path = path.to_ascii_lowercase();
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    // macOS adds a file of attributes for each real one.
    let holds_attributes = path.starts_with("__macosx/") || name.starts_with("._");
    !holds_attributes
        && name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}
