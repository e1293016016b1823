#!/usr/bin/env bash
# Runs a cargo command for 64-bit Windows, with MinGW as the linker and Wine to run the result.
#
#   scripts/cargo-windows.sh build --release
#   scripts/cargo-windows.sh test
#
# Where the Windows target is not installed, the standard library is built from its source: rustup's
# rust-src component, or the copy that RUST_SRC names (the folder that holds library/).
set -euo pipefail

target=x86_64-pc-windows-gnu
command=${1:?give a cargo command, such as build}
shift

fail() {
    echo "error: $*" >&2
    exit 1
}

flags=(--target "$target")
if [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
    library=${RUST_SRC:-$(rustc --print sysroot)/lib/rustlib/src/rust}/library
    [[ -d $library ]] ||
        fail "run 'rustup target add $target', or set RUST_SRC as docs/releasing.md says"
    # All three are unstable, so they stay out of every other build.
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library
    flags+=(-Zbuild-std)
fi

if [[ $(rustc --print host-tuple) != *windows* ]]; then
    command -v x86_64-w64-mingw32-gcc >/dev/null ||
        fail "MinGW is missing: install gcc-mingw-w64-x86-64 (Debian) or mingw-w64 (Homebrew)"
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
fi

exec cargo "$command" "${flags[@]}" "$@"
