//! Times our code beside its peers. `cargo xtask bench` builds the programs and runs this.

#![expect(clippy::print_stdout, reason = "the report is the whole output")]

mod list;
mod race;

fn main() -> anyhow::Result<()> {
    list::run()
}
