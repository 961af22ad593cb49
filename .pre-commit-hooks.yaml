- id: memlens-check
  name: Memory Lens
  description: Reports what keeps instructions from reaching Claude Code.
  language: node
  entry: memlens check --in-repo
  # Deleting or renaming any file can break an import.
  always_run: true
  pass_filenames: false

- id: memlens-rules
  name: Memory Lens rules
  description: Fails when an agent's files differ from the rule list.
  language: node
  entry: memlens rules sync --check
  always_run: true
  pass_filenames: false
