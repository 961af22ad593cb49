# Copy this to .github/workflows/memory-lens.yml, and fill in MEMLENS_SOURCE.
name: Memory Lens

on:
  pull_request:
  # Code scanning compares a pull request with the default branch.
  push:
    branches: [main]

env:
  # git+https://HOST/OWNER/REPOSITORY.git#COMMIT, or the path of a tarball from `npm pack` in your repository.
  MEMLENS_SOURCE: ""

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # These two are for code scanning.
      actions: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          # The checks for stale paths and scripts read the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install memlens
        id: install
        run: npm install --global "${MEMLENS_SOURCE:?Fill in MEMLENS_SOURCE}"
      - name: Check the instructions
        run: memlens check --in-repo --format github
      - name: Check that every agent has the rules
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: memlens rules sync --check

      # Leave the last two steps out if the repository has no code scanning.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: memlens check --in-repo --format sarif > "$RUNNER_TEMP/memlens.sarif" || [ $? = 1 ]
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        with:
          sarif_file: ${{ runner.temp }}/memlens.sarif
          category: memory-lens
