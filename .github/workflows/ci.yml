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
  CARGO_PROFILE_DEV_DEBUG_ASSERTIONS: "true"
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

  libraries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04-arm, systems: linux-arm64, native: linux-arm64 }
          - { os: macos-latest, systems: macos ios, native: macos }
          - { os: ubuntu-latest, systems: android-arm64 android-armv7 android-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      SYSTEMS: ${{ matrix.systems }}
      NATIVE: ${{ matrix.native }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: for system in $SYSTEMS; do scripts/build-library.sh "$system" libraries; done
      - if: matrix.native
        run: cc bindings/c/tests/api.c -I bindings/c/include "libraries/$NATIVE/libwuzi.a" -lm -pthread -o api && ./api
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: libraries
          if-no-files-found: error

  package:
    needs: libraries
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: cargo install --locked --features cli cargo-about@0.9.3
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: ${{ runner.temp }}/libraries
      - run: scripts/package.sh "$RUNNER_TEMP/libraries"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-zips
          path: dist/*.zip
          if-no-files-found: error
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # First the notices, which the page embeds.
      - run: scripts/notices.sh dist bindings/wasm/Cargo.toml --target wasm32-unknown-unknown
      - run: scripts/web.sh
      - run: npm pack ./web/package --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-page
          path: |
            dist/wuzi.html
            dist/wuzi-*.tgz
          if-no-files-found: error
      - run: cp -r dist/site site && cp dist/LICENSE-* site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - run: scripts/notices.sh . bindings/python/Cargo.toml
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-notices
          path: LICENSE-*
          if-no-files-found: error

  bindings:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: "10.0"
      - run: .ci/bindings

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .ci/web

  # cibuildwheel also installs each wheel, and runs the module's tests on it.
  wheels:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          name: wheel-notices
      - run: pipx run 'cibuildwheel==3.*'
      - uses: actions/upload-artifact@v4
        with:
          name: dist-wheel-${{ matrix.os }}
          path: wheelhouse/*.whl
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
          name: dist-zips
      - run: for name in gomocup windows c-windows; do 7z x -y "wuzi-$name.zip"; done
      - run: ./wuzi.exe match ./pbrain-wuzi64.exe ./pbrain-wuzi-easy.exe --games 2 --turn-ms 1000 --json > match.json
      - run: jq --exit-status '.games == 2 and all(.players[]; .forfeits == {})' match.json
      - run: gcc demo/play.c -I include lib/wuzi.dll -o lib/play.exe && lib/play.exe

  release:
    if: github.ref_type == 'tag'
    needs: [test, bindings, web, wheels, try-downloads]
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
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # Only releases are published, since the page's links and stored games must keep working.
  pages:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
