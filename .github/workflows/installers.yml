name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A .deb needs libraries as new as its builder's, so that is the oldest Ubuntu which Qt's wheel runs on.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress
      - name: Build, and run the frozen app's self-test
        run: python packaging/dev.py build
      - uses: actions/upload-artifact@v4
        with:
          name: screener-${{ matrix.system }}
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
          if-no-files-found: error
