//! The present time.

use jiff::Timestamp;

/// The time as schedules count it: in seconds since 1970.
pub fn now() -> i64 {
    Timestamp::now().as_second()
}
