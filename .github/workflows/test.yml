name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [test, test-slow]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make ${{ matrix.target }}

  install-and-play:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt .
      - name: Play a game, always choosing the first move
        run: |
          printf '1\n%.0s' {1..500} > moves.txt
          omba play --seed 1 < moves.txt | tee game.txt
          grep ' wins after ' game.txt

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      OMBA_DOMAIN: localhost # For this name, Caddy signs its own certificate.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker compose up -d --wait
      - run: deploy/club.sh backup
      - run: deploy/club.sh restore backups/omba-*.db
      - run: curl --fail --insecure https://localhost/api/health
