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
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      - name: Keep the programs that Harrier fetches
        uses: actions/cache@v4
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
        run: mvn -B verify -Pchaos ${FOLDER:+"-Dbaseline=$FOLDER"}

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
        uses: actions/upload-artifact@v4
        with:
          name: harrier-reports
          path: ${{ env.REPORTS }}

  install:
    name: Check and install on JDK 25
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-java@v4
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
      - uses: actions/download-artifact@v4
        with:
          name: harrier-reports
          path: reports

      - env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          tar -czf "$BASELINE" -C reports --exclude ./comparison --exclude '*.log' .
          gh release upload "$TAG" "$BASELINE" --clobber --repo "$GITHUB_REPOSITORY"
