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
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - name: Lint, test, and judge every scenario's checks
        run: .ci/run
      - name: Show the verdicts
        if: ${{ !cancelled() && hashFiles('reports/*/summary.md') != '' }}
        run: for summary in reports/*/summary.md; do cat "$summary"; echo; done >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports/
