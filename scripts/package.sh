#!/usr/bin/env bash
# Builds the downloads in dist/, on Linux: the tournament entry, the Windows programs for people,
# the C library, and the Unity package.
#
#   scripts/package.sh [FOLDER]
#
# It builds the C library for Windows and for Linux. FOLDER has those from scripts/build-library.sh.
set -euo pipefail
others=${1:+$(realpath --canonicalize-existing "$1")}
cd "$(dirname "$0")/.."

# Gomocup's limit for an entry.
max_entry_bytes=8000000
# The oldest glibc that docs/c.md promises.
glibc=2.34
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

# Starts the download $1 with the licences of what the package $2 holds on the target $3,
# or with an empty $3 on any.
start() {
    mkdir "$stage/$1"
    cp LICENSE "$stage/$1/LICENSE.txt"
    scripts/notices.sh "$stage/$1" "$2" ${3:+--target "$3"}
    if [[ $3 == "$windows_target" ]]; then
        cp "${MINGW_NOTICES:-/usr/share/doc/mingw-w64-common/copyright}" "$stage/$1/LICENSE-MINGW.txt"
    fi
}

# Makes the download $1 of the C library on the target $2, from the files that follow.
add_c_library() {
    start "$1" bindings/c/Cargo.toml "$2"
    mkdir -p "$stage/$1"/{lib,demo/dotnet}
    cp "${@:3}" "$stage/$1/lib"
    cp -r bindings/c/{include,unity} "$stage/$1"
    cp bindings/c/demo/*.c "$stage/$1/demo"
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
plugins=(windows="$windows/wuzi.dll" linux="$linux/libwuzi.so")
for folder in ${others:+"$others"/*}; do
    system=${folder##*/}
    add_c_library "c-$system" "" "$folder"/*
    case $system in
    android-*) plugins+=("$system=$folder/libwuzi.so") ;;
    macos) plugins+=("macos=$folder/libwuzi.dylib") ;;
    ios) plugins+=("ios=$folder/libwuzi.a") ;;
    esac
done
for library in "$stage"/c-linux*/lib/libwuzi.so; do
    needed=$(grep --text --only-matching 'GLIBC_[0-9.]*' "$library" | sort --version-sort | tail -n 1)
    printf '%s\n' "$needed" "GLIBC_$glibc" | sort --version-sort --check=quiet || fail "$library needs $needed"
done

start unity bindings/c/Cargo.toml ""
scripts/unity-package.py "$stage/unity/wuzi" "${plugins[@]}"
cp "$stage/c-windows/LICENSE-MINGW.txt" "$stage/unity"

for folder in "$stage"/{gomocup,windows,unity,c-*}; do
    (cd "$folder" && zip -9 --quiet --recurse-paths --no-dir-entries -X "../wuzi-${folder##*/}.zip" .)
done
(($(wc -c <"$stage/wuzi-gomocup.zip") < max_entry_bytes)) ||
    fail "the entry is over Gomocup's limit of $max_entry_bytes bytes"
mkdir -p dist
mv "$stage"/*.zip dist
wc -c dist/wuzi-*.zip
