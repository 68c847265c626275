# Every target only forwards to Cargo; see `cargo xtask --help`.

PREFIX ?= $(HOME)/.local

.PHONY: build test lint bench dist install uninstall clean

build test lint bench dist:
	cargo xtask $@

install uninstall:
	cargo xtask $@ --prefix "$(DESTDIR)$(PREFIX)"

clean:
	cargo clean
