#!/usr/bin/env bash
# Builds the downloads in dist/, on Linux: the tournament entry, the Windows programs for people,
# and the C library for Windows and for Linux.
set -euo pipefail
cd "$(dirname "$0")/.."

# Gomocup's limit for an entry.
max_entry_bytes=8000000
windows_target=x86_64-pc-windows-gnu
linux_target=$(rustc --print host-tuple)
linux=${CARGO_TARGET_DIR:-target}/release
windows=${CARGO_TARGET_DIR:-target}/$windows_target/release

fail() {
    echo "error: $*" >&2
    exit 1
}

command -v zip >/dev/null || fail "zip is not installed"
[[ $linux_target == *linux* ]] || fail "the downloads are built on Linux"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# Starts the download $1 with the licences of what the package $2 holds on the target $3.
start() {
    mkdir "$stage/$1"
    cp LICENSE "$stage/$1/LICENSE.txt"
    scripts/notices.sh "$stage/$1" "$2" --target "$3"
    if [[ $3 == "$windows_target" ]]; then
        cp "${MINGW_NOTICES:-/usr/share/doc/mingw-w64-common/copyright}" "$stage/$1/LICENSE-MINGW.txt"
    fi
}

# Makes the download $1 of the C library on the target $2, from the files that follow.
add_c_library() {
    start "$1" bindings/c/Cargo.toml "$2"
    mkdir -p "$stage/$1"/{lib,demo/dotnet}
    cp "${@:3}" "$stage/$1/lib"
    cp -r bindings/c/include "$stage/$1"
    cp bindings/c/demo/play.c "$stage/$1/demo"
    cp bindings/c/demo/dotnet/*.cs{,proj} "$stage/$1/demo/dotnet"
    cp docs/c.md "$stage/$1/README.md"
}

start gomocup Cargo.toml $windows_target
cp -r "$stage/gomocup" "$stage/windows"

scripts/cargo-windows.sh build --release --locked
scripts/cargo-windows.sh build --release --locked --package wuzi-c
cargo build --release --locked --package wuzi-c

# The judge looks for pbrain-*.exe at the top of the zip, and reads 64 as the processor's width.
cp "$windows/pbrain-wuzi.exe" "$stage/gomocup/pbrain-wuzi64.exe"

# Piskvork passes no flags, so each brain reads its difficulty from its name.
for difficulty in random beginner easy normal hard hell; do
    cp "$windows/pbrain-wuzi.exe" "$stage/windows/pbrain-wuzi-$difficulty.exe"
done
cp "$windows/wuzi.exe" "$stage/windows"
cp scripts/windows-readme.txt "$stage/windows/README.txt"

add_c_library c-windows $windows_target "$windows"/{wuzi.dll,libwuzi.dll.a,libwuzi.a}
add_c_library c-linux "$linux_target" "$linux"/libwuzi.{so,a}

for name in gomocup windows c-windows c-linux; do
    (cd "$stage/$name" && zip -9 --quiet --recurse-paths --no-dir-entries -X "../wuzi-$name.zip" .)
done
(($(wc -c <"$stage/wuzi-gomocup.zip") < max_entry_bytes)) ||
    fail "the entry is over Gomocup's limit of $max_entry_bytes bytes"
mkdir -p dist
mv "$stage"/*.zip dist
wc -c dist/wuzi-*.zip
