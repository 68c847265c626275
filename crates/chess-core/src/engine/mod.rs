//! A computer opponent.
