name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, test, build and play
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Build
        if: runner.os != 'Linux'
        run: python packaging/launch.py build
      - name: Smoke-test the application
        if: runner.os != 'Linux'
        run: python packaging/launch.py test -m packaged tests/end_to_end/test_application.py
      - uses: actions/upload-artifact@v4
        with:
          name: opposition-tracker-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
            dist/*.deb
          if-no-files-found: error
