name: Release

on:
  push:
    tags: ["*"]

permissions:
  contents: read

jobs:
  files:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make windows
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: docker build --tag "omba:$GITHUB_REF_NAME" .
      - run: docker save "omba:$GITHUB_REF_NAME" | gzip > dist/omba-image.tar.gz
        shell: bash # For its pipefail.
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." dist/*
        env:
          GH_TOKEN: ${{ github.token }}
