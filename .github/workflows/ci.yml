name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always
  # The oldest Rust that Cargo.toml allows.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --all-features -- --deny warnings
      - run: cargo test --locked --all-features

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: scripts/package.sh
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist/*.zip
          if-no-files-found: error

  # The downloads are built on Linux, so Windows itself must see them play.
  try-downloads:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - run: 7z x wuzi-gomocup.zip && 7z x wuzi-windows.zip
      - run: ./wuzi.exe match ./pbrain-wuzi64.exe ./pbrain-wuzi-easy.exe --games 2 --turn-ms 1000 --json > match.json
      - run: jq --exit-status '.games == 2 and all(.players[]; .forfeits == {})' match.json

  release:
    if: github.ref_type == 'tag'
    needs: [test, try-downloads]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names this version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v5
        with:
          name: downloads
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
