# docs/nightly.md explains this workflow, and how to point it at your own pool.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Every module's tests, with the jcstress classes and the Lincheck checks among them.
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 21, 25]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress verify

  search:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 21, 25]
        command: [catalog, audit]
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          # merge rejects shards from different JDKs, and the runners' own copies can differ.
          check-latest: true
          cache: maven
      - name: Search
        timeout-minutes: 170
        env:
          COMMAND: ${{ matrix.command }}
          SHARD: ${{ matrix.shard }}
          SEED: ${{ github.run_id }}
          BUDGET: 1h
          OUTPUT_DIRECTORY: shards/attempt-${{ github.run_attempt }}-job-${{ strategy.job-index }}
        run: |
          subject=()
          if [ "$COMMAND" = audit ]; then subject=(dev.poolcheck.flaws.repaired.WorkerPoolSubject); fi
          # Exit 1 is a finding, which the merge checks against the baseline.
          ./poolcheck "$COMMAND" "${subject[@]}" --budget "$BUDGET" --seed "$SEED" --shard "$SHARD" \
            --out "$OUTPUT_DIRECTORY" || [ $? = 1 ]
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          # The attempt is in the name, so that re-running a job does not replace its findings.
          name: shard-${{ matrix.command }}-${{ matrix.jdk }}-${{ strategy.job-index }}-${{ github.run_attempt }}
          path: shards

  report:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      contents: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 21, 25]
        command: [catalog, audit]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-${{ matrix.command }}-${{ matrix.jdk }}-*
          path: shards
          merge-multiple: true
      - name: Merge
        id: merge
        run: |
          code=0
          ./poolcheck merge shards/* --baseline deploy/baseline.jsonc || code=$?
          # "Re-run all jobs" deletes the artifacts of earlier attempts, and their findings with them.
          if ! compgen -G 'shards/attempt-1-*' > /dev/null; then
            message="No shard of attempt 1 is available, so findings may be missing. Start a new run."
            echo "::error::$message"
            printf '**Incomplete.** %s\n\n' "$message" >> "$GITHUB_STEP_SUMMARY"
            code=3
          fi
          echo "code=$code" >> "$GITHUB_OUTPUT"
          exit "$code"
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('poolcheck-out/REPORT.md') != '' }}
        # A step summary holds 1 MiB.
        run: head -c 1000000 poolcheck-out/REPORT.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.command }}-${{ matrix.jdk }}-${{ github.run_attempt }}
          path: poolcheck-out
      - uses: github/codeql-action/upload-sarif@v4
        # An upload closes each alert that it lacks, so an incomplete night makes none.
        if: ${{ !cancelled() && (steps.merge.outputs.code == '0' || steps.merge.outputs.code == '1') }}
        with:
          sarif_file: poolcheck-out/results.sarif
          category: poolcheck-${{ matrix.command }}-${{ matrix.jdk }}
