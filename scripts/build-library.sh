#!/usr/bin/env bash
# Builds the C library for a system that scripts/package.sh cannot build for itself.
#
#   scripts/build-library.sh SYSTEM FOLDER
#
# SYSTEM is linux-arm64 (on Arm Linux), macos or ios (on macOS), or android-arm64, android-armv7 or
# android-x86_64 (on Linux, with ANDROID_NDK_HOME set). The libraries go to FOLDER/SYSTEM.
set -euo pipefail

system=${1:?give the system}
mkdir -p "${2:?give the folder}/$system"
out=$(cd "$2/$system" && pwd)
cd "$(dirname "$0")/.."
built=${CARGO_TARGET_DIR:-target}

# Builds the crate types $2 for the target $1. The rest are flags for rustc.
build() {
    rustup target add "$1"
    cargo rustc --release --locked --package wuzi-c --target "$1" --crate-type "$2" -- "${@:3}"
}

# The target $1, linked by the NDK's compiler for $2. Android 15 needs pages of 16 KiB.
build_android() {
    local compiler=${ANDROID_NDK_HOME:?set it to the NDK}/toolchains/llvm/prebuilt/linux-x86_64/bin/${2}23-clang
    build "$1" cdylib -Clinker="$compiler" -Clink-arg=-Wl,-z,max-page-size=16384
    cp "$built/$1/release/libwuzi.so" "$out"
}

case $system in
linux-arm64)
    build aarch64-unknown-linux-gnu cdylib,staticlib
    cp "$built"/aarch64-unknown-linux-gnu/release/libwuzi.{so,a} "$out"
    ;;
macos)
    for cpu in aarch64 x86_64; do
        MACOSX_DEPLOYMENT_TARGET=11.0 \
            build "$cpu-apple-darwin" cdylib,staticlib -Clink-arg=-Wl,-install_name,@rpath/libwuzi.dylib
    done
    for file in libwuzi.{dylib,a}; do
        lipo -create "$built"/{aarch64,x86_64}-apple-darwin/release/"$file" -output "$out/$file"
    done
    ;;
ios)
    IPHONEOS_DEPLOYMENT_TARGET=12.0 build aarch64-apple-ios staticlib
    cp "$built/aarch64-apple-ios/release/libwuzi.a" "$out"
    ;;
android-arm64) build_android aarch64-linux-android aarch64-linux-android ;;
android-armv7) build_android armv7-linux-androideabi armv7a-linux-androideabi ;;
android-x86_64) build_android x86_64-linux-android x86_64-linux-android ;;
*)
    echo "error: unknown system $system" >&2
    exit 1
    ;;
esac
