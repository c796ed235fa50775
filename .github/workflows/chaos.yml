name: Chaos

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

env:
  REPORTS: scenarios/target/harrier
  BASELINE: harrier-baseline.tar.gz

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Keep the programs that Harrier fetches
        uses: actions/cache@v5
        with:
          path: ~/.cache/harrier
          key: harrier-${{ runner.arch }}-${{ hashFiles('harness/src/main/java/dev/harrier/harness/stack/**') }}

      - name: Fetch the last release's baseline
        id: baseline
        env:
          GH_TOKEN: ${{ github.token }}
          THIS_RELEASE: ${{ github.event.release.tag_name }}
        run: |
          tag=$(gh api "repos/$GITHUB_REPOSITORY/releases" --jq '
            map(select((.draft or .prerelease | not) and .tag_name != env.THIS_RELEASE
                       and any(.assets[]; .name == env.BASELINE)))
            | .[0].tag_name // ""')
          if [ -z "$tag" ]; then
            echo "No release has a baseline yet, so nothing is compared." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          gh release download "$tag" --pattern "$BASELINE" --dir "$RUNNER_TEMP"
          mkdir "$RUNNER_TEMP/baseline"
          tar -xzf "$RUNNER_TEMP/$BASELINE" -C "$RUNNER_TEMP/baseline"
          echo "folder=$RUNNER_TEMP/baseline" >>"$GITHUB_OUTPUT"

      - name: Run the tests and scenarios
        env:
          FOLDER: ${{ steps.baseline.outputs.folder }}
          HARRIER_TOXIPROXY: required
        run: mvn -B verify -Pchaos,integration ${FOLDER:+"-Dbaseline=$FOLDER"}

      - name: Post the summary
        if: ${{ !cancelled() }}
        run: |
          for page in "$REPORTS/summary.md" "$REPORTS/comparison/comparison.md"; do
            if [ -f "$page" ]; then
              { echo; cat "$page"; } >>"$GITHUB_STEP_SUMMARY"
            fi
          done

      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: harrier-reports
          path: ${{ env.REPORTS }}

  shard:
    name: Catalogue, shard ${{ matrix.shard }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Keep the programs that Harrier fetches
        uses: actions/cache@v5
        with:
          path: ~/.cache/harrier
          key: harrier-${{ runner.arch }}-${{ hashFiles('harness/src/main/java/dev/harrier/harness/stack/**') }}

      - name: Run this shard's scenarios
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          HARRIER_TOXIPROXY: required
        run: ./harrier run --all --shard "$SHARD" --out harrier-out/shard

      # Also after a timeout, so that the merge shows how far the shard came.
      - name: Keep the shard
        if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: harrier-shard-${{ matrix.shard }}
          path: harrier-out/shard
          overwrite: true

  merge:
    name: Catalogue
    # It must also run after a failed shard: a required check that is skipped counts as passed.
    if: ${{ !cancelled() }}
    needs: shard
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - uses: actions/download-artifact@v7
        with:
          pattern: harrier-shard-*
          path: harrier-out/shards

      - name: Merge the shards
        run: ./harrier merge harrier-out/shards --out harrier-out/catalogue

      # A shard that is run again and leaves nothing would otherwise count by its earlier artifact.
      - name: Require every shard's job to have passed
        if: ${{ needs.shard.result != 'success' }}
        run: exit 1

      - name: Post the summary
        if: ${{ !cancelled() && hashFiles('harrier-out/catalogue/summary.md') != '' }}
        run: cat harrier-out/catalogue/summary.md >>"$GITHUB_STEP_SUMMARY"

      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: harrier-catalogue
          path: harrier-out/catalogue
          overwrite: true

  # Harrier has not yet run on macOS, so this job fails no build until it has passed once.
  macos:
    name: macOS (not yet run)
    runs-on: macos-15
    continue-on-error: true
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Install the servers
        run: |
          brew install rabbitmq redis postgresql@17 toxiproxy
          for folder in rabbitmq/sbin erlang/bin postgresql@17/bin; do
            echo "$(brew --prefix)/opt/$folder" >>"$GITHUB_PATH"
          done

      - name: Run the core scenarios
        run: |
          ./harrier doctor
          ./harrier run --tag core --stack native --out harrier-out/macos

      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: harrier-macos
          path: harrier-out/macos
          overwrite: true

  install:
    name: Check and install on JDK 25
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - run: mvn -B install -DskipTests

  baseline:
    name: Attach this release's baseline
    if: github.event_name == 'release'
    needs: verify
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: harrier-reports
          path: reports

      - env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          tar -czf "$BASELINE" -C reports --exclude ./comparison --exclude '*.log' .
          gh release upload "$TAG" "$BASELINE" --clobber --repo "$GITHUB_REPOSITORY"
