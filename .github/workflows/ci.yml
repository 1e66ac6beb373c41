name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # The snapshots of compile errors are those of this compiler.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: bash .ci/run
