//! Choosing a move as a person of some rating would.
//!
//! People do not search every move. Some moves catch the eye, which is their [`appeal()`]. A person
//! then checks what is wrong with such a move, and is put off by its [`Drawback`] only as far as
//! the refutation is easy to see. So the move played is the one with the greatest
//!
//! ```text
//! appeal + noise × (a random number) − care × drawback
//! ```
//!
//! The weights of the [`Feature`]s behind appeal and drawback are fitted to people's moves, and
//! are the same at every rating. A rating sets only the [`Skill`].

mod appeal;
mod choice;
mod drawback;
mod feature;
mod features;
mod skill;
mod thinking;
mod weights;

pub use appeal::appeal;
pub(crate) use choice::by_appeal;
pub use drawback::Drawback;
pub(crate) use drawback::centipawns;
pub use feature::Feature;
pub use features::Features;
pub use skill::Skill;
pub(crate) use skill::is_early_opening;
pub use thinking::thinking_time;
