# Runs the playbooks in tests/ in three shards, and makes one report of them.
# Copy it to .github/workflows/, and set the variable CALLSHEET_REPOSITORY to the git URL of callsheet's source.
name: Playbooks
on: [push, pull_request]
permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - run: git clone --depth 1 "$CALLSHEET_REPOSITORY" callsheet
        env:
          CALLSHEET_REPOSITORY: ${{ vars.CALLSHEET_REPOSITORY }}
      - run: make -C callsheet deb
      - uses: actions/upload-artifact@v4
        with: {name: package, path: callsheet/build/*.deb}

  test:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix: {shard: [1, 2, 3]}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: package, path: package}
      - run: >-
          apt-get update && apt-get install --yes --no-install-recommends
          ./package/*.deb chromium-headless-shell fonts-liberation ca-certificates
      - run: callsheet run tests --retries 1 --shard ${{ matrix.shard }}/3
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: "shard-${{ matrix.shard }}", path: callsheet-report, overwrite: true}

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
        with: {name: package, path: package}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - run: apt-get update && apt-get install --yes --no-install-recommends ./package/*.deb
      - run: callsheet merge shards/* --out report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report, overwrite: true}
