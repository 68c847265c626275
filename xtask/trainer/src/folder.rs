//! The files of a training run. Each is written in one step, so a run may be stopped at any time.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chess_engine::evaluation::network::Network;
use cli_support::AtomicFile;

use crate::adam::Adam;
use crate::sample::{SAMPLE_BYTES, Sample};

/// The number of samples in a shard, which is a file of them in random order.
pub(crate) const SHARD_SAMPLES: usize = 1 << 21;

/// Where the shards and the checkpoint are kept.
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub(crate) fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self(path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn has_shard(&self, shard: u64) -> bool {
        self.shard_path(shard).exists()
    }

    pub(crate) fn write_shard(&self, shard: u64, samples: &[Sample]) -> Result<()> {
        let bytes: Vec<_> = samples.iter().map(|sample| sample.0).collect();
        replace(&self.shard_path(shard), bytes.as_flattened())
    }

    /// `count` samples of a shard, from the one numbered `first`.
    pub(crate) fn read_samples(
        &self,
        shard: u64,
        first: usize,
        count: usize,
    ) -> Result<Vec<Sample>> {
        let path = self.shard_path(shard);
        let mut bytes = vec![[0; SAMPLE_BYTES]; count];
        let mut read = || {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start((first * SAMPLE_BYTES) as u64))?;
            file.read_exact(bytes.as_flattened_mut())
        };
        read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(bytes.into_iter().map(Sample).collect())
    }

    /// `None` if training has not begun.
    pub(crate) fn read_checkpoint(&self) -> Result<Option<Adam>> {
        let path = self.checkpoint_path();
        if !path.exists() {
            return Ok(None);
        }
        let read = || Adam::from_bytes(&fs::read(&path)?);
        read().map(Some).with_context(|| format!("cannot resume from {}", path.display()))
    }

    pub(crate) fn write_checkpoint(&self, adam: &Adam) -> Result<()> {
        replace(&self.checkpoint_path(), &adam.to_bytes())
    }

    fn shard_path(&self, shard: u64) -> PathBuf {
        self.0.join(format!("{shard:04}.samples"))
    }

    fn checkpoint_path(&self) -> PathBuf {
        self.0.join("checkpoint")
    }
}

/// The network in a file that an earlier run wrote.
pub(crate) fn read_network(path: &Path) -> Result<Network> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let bytes = bytes.as_slice().try_into();
    let bytes = bytes.with_context(|| format!("{} is no network of this size", path.display()))?;
    Ok(Network::from_bytes(bytes))
}

/// Writes a whole file in one step.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    AtomicFile::replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
