//! Counting agreement.

/// How often something held. It prints as `93.5% (145 of 155)`.
#[derive(Clone, Copy, Default)]
pub(super) struct Rate {
    hits: usize,
    cases: usize,
}

impl Rate {
    pub(super) fn add(&mut self, is_hit: bool) {
        self.hits += usize::from(is_hit);
        self.cases += 1;
    }

    pub(super) fn percent(self) -> f64 {
        100.0 * self.hits as f64 / self.cases.max(1) as f64
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:.1}% ({} of {})", self.percent(), self.hits, self.cases)
    }
}
