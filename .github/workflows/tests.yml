name: Tests

on:
  pull_request:
  push:
    branches: [main]

# This job runs the pull request's code, so it gets no secret and no token that can write.
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: node:20-bookworm
      # The sandboxes under test make namespaces and cgroups of their own.
      # Without an init nothing reaps orphans, and a process that a test has killed would seem alive.
      options: --privileged --cgroupns host --init
    steps:
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Own the checkout, as git requires
        run: chown -R root:root .
      - name: Install bubblewrap, podman, Chromium and Redis, and run every check
        run: bash .ci/run
