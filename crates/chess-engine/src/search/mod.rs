//! Looking ahead.
//!
//! There are three layers: `root` deepens the search one ply at a time, `tree` is the alpha-beta
//! search proper, and `quiescence` plays out the captures at its leaves. `pruning` decides which
//! branches to skip, `depth` how far to follow the others, and `learning` what to conclude from
//! them. All six are methods of the `Search` in `state`. The rest serves them, and `threads`
//! runs several searches side by side.

mod depth;
mod entry;
pub(crate) mod exchange;
mod history;
mod learning;
mod node;
mod ordering;
mod pruning;
mod quiescence;
mod root;
mod state;
mod threads;
mod transposition;
mod tree;
mod value;

pub(super) use threads::Threads;
pub(super) use transposition::MAX_HASH_MIB;
