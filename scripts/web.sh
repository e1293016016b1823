#!/usr/bin/env bash
# Builds the npm package in web/package, and from it the page: dist/wuzi.html, and dist/site for a host.
# Needs Rust with rustup, and Node.js 20.16 or later with npm.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    rustup target add $target
fi

# The flags also keep the builder's folders out of the messages that the page carries.
flags=(
    -Ctarget-feature=+simd128
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates"
    "--remap-path-prefix=$PWD=wuzi"
)
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --release --package wuzi-wasm --target $target --target-dir target/web
cargo run --locked --quiet --manifest-path web/.bindgen/Cargo.toml --target-dir target/web/bindgen -- \
    target/web/$target/release/wuzi_wasm.wasm web/package/src/generated

cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
npm run --silent build
