//! The time on a clock.

use std::time::Duration;

/// Below this, a clock shows tenths.
pub const LOW_TIME: Duration = Duration::from_secs(20);

/// Above this, as in a correspondence game, it shows days and hours.
const LONG_TIME: Duration = Duration::from_secs(48 * 3600);

/// `2d 23h`, `1:05:00`, `4:59` or `0:09.3`.
pub fn clock(remaining: Duration) -> String {
    let seconds = remaining.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        _ if remaining < LOW_TIME => format!("0:{seconds:02}.{}", remaining.subsec_millis() / 100),
        (hours, ..) if remaining >= LONG_TIME => format!("{}d {}h", hours / 24, hours % 24),
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `White has 4:59, Black 5:00.`, or that there are no clocks.
pub fn both_clocks(remaining: Option<[Duration; 2]>) -> String {
    let Some(remaining) = remaining else { return "This game is untimed.".to_owned() };
    let [white, black] = remaining.map(clock);
    format!("White has {white}, Black {black}.")
}

/// How long until a running clock that is at `remaining` reads differently.
pub fn until_clock_changes(remaining: Duration) -> Duration {
    let step = if remaining < LOW_TIME {
        100
    } else if remaining < LONG_TIME {
        1000
    } else {
        3_600_000
    };
    Duration::from_millis((remaining.as_millis() % step) as u64 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_tenths_when_low_and_wakes_only_to_change() {
        for (millis, shown, wait) in [
            (259_199_000, "2d 23h", 3_599_001),
            (3_900_000, "1:05:00", 1),
            (299_250, "4:59", 251),
            (20_000, "0:20", 1),
            (19_999, "0:19.9", 100),
            (0, "0:00.0", 1),
        ] {
            let remaining = Duration::from_millis(millis);
            assert_eq!(clock(remaining), shown);
            assert_eq!(until_clock_changes(remaining), Duration::from_millis(wait));
        }
    }
}
