#!/usr/bin/env bash
# Writes the licence notices of the libraries in a package into a folder, with cargo-about.
#
#   scripts/notices.sh FOLDER MANIFEST [--target TARGET]
set -euo pipefail

folder=${1:?give the folder to write to}
manifest=${2:?give a Cargo.toml}
shift 2
settings=$(dirname "$0")/notices

if ! command -v cargo-about >/dev/null; then
    echo "error: run 'cargo install --locked --features cli cargo-about'" >&2
    exit 1
fi
# The texts then come from the libraries' own packages, and from no other server.
cargo fetch --quiet --locked --manifest-path "$manifest"
cargo about generate --frozen --fail --manifest-path "$manifest" --config "$settings/about.toml" "$@" \
    --output-file "$folder/LICENSE-LIBRARIES.txt" "$settings/template.hbs"
cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$folder/LICENSE-RUST.html"
