//! Archives whose bytes depend on nothing but the files in them: no clock, owner or umask.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::contents::{Files, permissions};

/// 1980-01-01, the earliest that zip can hold. Some tools complain about a time of zero.
const FIXED_TIME: u64 = 315_532_800;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    TarGz,
    Zip,
}

impl Format {
    pub(crate) fn for_target(target: &str) -> Self {
        if target.contains("windows") { Self::Zip } else { Self::TarGz }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::TarGz => "tar.gz",
            Self::Zip => "zip",
        }
    }

    /// An archive with `files` inside one `folder`.
    pub(crate) fn pack(self, folder: &str, files: &Files) -> Result<Vec<u8>> {
        match self {
            Self::TarGz => {
                let mut archive =
                    tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
                for (path, contents) in files {
                    let mut header = tar::Header::new_gnu();
                    header.set_size(contents.len() as u64);
                    header.set_mode(permissions(path));
                    header.set_mtime(FIXED_TIME);
                    header.set_uid(0);
                    header.set_gid(0);
                    archive.append_data(&mut header, format!("{folder}/{path}"), &contents[..])?;
                }
                Ok(archive.into_inner()?.finish()?)
            }
            Self::Zip => {
                let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
                let options =
                    SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
                for (path, contents) in files {
                    archive.start_file(
                        format!("{folder}/{path}"),
                        options.unix_permissions(permissions(path)),
                    )?;
                    archive.write_all(contents)?;
                }
                Ok(archive.finish()?.into_inner())
            }
        }
    }

    pub(crate) fn unpack(self, archive: &[u8], destination: &Path) -> Result<()> {
        match self {
            Self::TarGz => tar::Archive::new(GzDecoder::new(archive)).unpack(destination)?,
            Self::Zip => ZipArchive::new(Cursor::new(archive))?.extract(destination)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn both_formats_give_back_their_files_with_programs_runnable() -> Result<()> {
        let files = Files::from([
            ("bin/game".into(), b"code".into()),
            ("README.md".into(), b"text".into()),
        ]);
        for format in [Format::TarGz, Format::Zip] {
            let folder = tempfile::tempdir()?;
            format.unpack(&format.pack("top", &files)?, folder.path())?;
            for (path, contents) in &files {
                let unpacked = folder.path().join("top").join(path);
                assert_eq!(&fs::read(&unpacked)?, contents);
                #[cfg(unix)]
                assert_eq!(
                    std::os::unix::fs::MetadataExt::mode(&unpacked.metadata()?) & 0o100 != 0,
                    path == "bin/game"
                );
            }
        }
        Ok(())
    }
}
