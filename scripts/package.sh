#!/usr/bin/env bash
# Builds the two Windows downloads in dist/: the tournament entry, and the one for people.
set -euo pipefail
cd "$(dirname "$0")/.."

# Gomocup's limit for an entry.
max_entry_bytes=8000000
built=${CARGO_TARGET_DIR:-target}/x86_64-pc-windows-gnu/release

if ! command -v zip >/dev/null; then
    echo "error: zip is not installed" >&2
    exit 1
fi
scripts/cargo-windows.sh build --release --locked

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage"/{gomocup,windows}

# The judge looks for pbrain-*.exe at the top of the zip, and reads 64 as the processor's width.
cp "$built/pbrain-wuzi.exe" "$stage/gomocup/pbrain-wuzi64.exe"

# Piskvork passes no flags, so each brain reads its difficulty from its name.
for difficulty in random easy normal hard hell; do
    cp "$built/pbrain-wuzi.exe" "$stage/windows/pbrain-wuzi-$difficulty.exe"
done
cp "$built/wuzi.exe" "$stage/windows"
cp scripts/windows-readme.txt "$stage/windows/README.txt"
cp LICENSE "$stage/windows/LICENSE.txt"

for name in gomocup windows; do
    zip -9 --quiet --junk-paths --no-dir-entries -X "$stage/wuzi-$name.zip" "$stage/$name"/*
done
if (($(wc -c <"$stage/wuzi-gomocup.zip") >= max_entry_bytes)); then
    echo "error: the entry is over Gomocup's limit of $max_entry_bytes bytes" >&2
    exit 1
fi
mkdir -p dist
mv "$stage"/*.zip dist
wc -c dist/wuzi-{gomocup,windows}.zip
