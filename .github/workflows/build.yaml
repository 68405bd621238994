name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The upgrade tests build the last release.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - uses: azure/setup-helm@v5
      - uses: helm/kind-action@v1
        with:
          install_only: true
      - name: Install the programs that tests use
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends lua5.1 mosquitto nats-server pgbouncer prometheus rabbitmq-server redis-server
      - name: Build the last release
        run: e2e/build-last-release "$RUNNER_TEMP/release" | sed 's/^/HERMES_LAST_RELEASE=/' >>"$GITHUB_ENV"
        shell: bash
      - name: Build, lint and test
        run: ./mvnw -B -ntp -Plint verify
      - name: Test in a kind cluster
        run: e2e/run-in-cluster
