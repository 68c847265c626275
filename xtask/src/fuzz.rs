//! Coverage-guided fuzzing with libFuzzer, on the stable compiler. It needs a C++ compiler too.

use std::fs;

use anyhow::Result;

use crate::workspace::{self, cargo, root, target_folder};

const INSTRUMENTATION: &str = "--cfg fuzzing -Cdebug-assertions -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

const SEEDS: [&str; 2] = ["xtask/fuzz/seeds", "fixtures"];

pub(crate) fn run(target: &str, seconds: u32) -> Result<()> {
    let folder = target_folder()?.join("fuzz");
    let corpus = folder.join(target);
    fs::create_dir_all(&corpus)?;
    let mut command = cargo("run");
    // Naming the platform keeps the instrumentation out of build scripts.
    command.args(["--locked", "--package=fuzz", "--profile=fuzz", "--target=host-tuple"]);
    command.args(["--features=libfuzzer,libfuzzer-sys/link_libfuzzer", "--"]);
    command.arg(corpus).args(SEEDS.map(|seeds| root().join(seeds)));
    command.args([
        format!("-max_total_time={seconds}"),
        format!("-artifact_prefix={}/", folder.display()),
    ]);
    command.args(["-max_len=4096", "-timeout=10", "-verbosity=0", "-print_final_stats=1"]);
    // Inputs that reach a limit are slow, and would otherwise take most of the time.
    command.arg("-entropic_scale_per_exec_time=1");
    workspace::run(command.env("RUSTFLAGS", INSTRUMENTATION).env("FUZZ_TARGET", target))
}
