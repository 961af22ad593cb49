# Add this to .pre-commit-config.yaml, and fill in repo and rev.
repos:
  - repo: URL_OR_PATH_OF_A_MEMORY_LENS_CLONE
    rev: COMMIT_OR_TAG
    hooks:
      - id: memlens-check
        # args: [--fail-on, error]
      - id: memlens-rules
