# Tests the game and builds its archive on each system. docs/internals/building.md describes it.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # An archive needs a glibc about as new as the one that built it, so this is an old one.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/*.tar.xz
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python tools/run.py build
      - name: Test the archive
        run: python tools/run.py test -q -m archive tests/archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error
      # These runners have no OpenGL 3.3.
      - name: Test all that draws nothing
        if: ${{ !cancelled() }}
        run: python tools/run.py test -q -m "not slow and not archive and not opengl"
