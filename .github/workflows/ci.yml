name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: rustup update --no-self-update stable
      - run: cargo test --locked

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, name: linux }
          # The C runtime is linked in, so a student has nothing else to install.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-arm }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macos-intel }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      NAME: nim-testplan-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update --no-self-update stable && rustup target add ${{ matrix.target }}
      - run: cargo install --locked --path . --target ${{ matrix.target }} --root built
      - run: |
          cp LICENSE built/bin && mkdir download && cd built/bin
          if [ "$RUNNER_OS" = Windows ]; then 7z a "../../download/$NAME.zip" .; else tar -czf "../../download/$NAME.tar.gz" .; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: download

  release:
    needs: binaries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
