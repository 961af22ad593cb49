/**
 * Each script puts the words up to the cursor in MEMLENS_COMPLETE, one a line, so that no shell runs them. The answer
 * is `files`, `folders` or `words`, and then a word a line, with its description after a tab.
 */
export const SCRIPTS = {
  bash: `_memlens() {
  local typed=\${COMP_WORDS[COMP_CWORD]#=} words answer kind word
  printf -v words '%s\\n' "\${COMP_WORDS[@]:0:COMP_CWORD+1}"
  answer=$(MEMLENS_COMPLETE=\${words%?} command memlens completion bash 2>/dev/null)
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\\t' read -r word _; do
      if [[ $word == "$typed"* ]]; then COMPREPLY+=("$word"); fi
    done
  } <<<"$answer"
  # The bash of macOS has no compopt, and offers any file instead.
  case $kind in
    folders) compopt +o default -o dirnames 2>/dev/null ;;
    words) compopt +o default 2>/dev/null ;;
  esac
  return 0
}
complete -o default -F _memlens memlens`,

  zsh: `#compdef memlens
_memlens() {
  local -a answer choices
  local line
  answer=("\${(@f)$(MEMLENS_COMPLETE="\${(pj:\\n:)words[1,CURRENT]}" command memlens completion zsh 2>/dev/null)}")
  compset -P '--[^=]##='
  case $answer[1] in
    files) _files ;;
    folders) _files -/ ;;
    *)
      for line in $answer[2,-1]; do choices+=("\${line/$'\\t'/:}"); done
      _describe memlens choices ;;
  esac
}
if [[ $funcstack[1] == _memlens ]]; then _memlens "$@"; else compdef _memlens memlens; fi`,

  fish: `function __memlens_complete
  set -l typed (commandline -ct)
  set -l flag (string match -r -- '^--[^=]+=' "$typed")
  set -l value (string replace -r -- '^--[^=]+=' '' "$typed" | string unescape)
  set -lx MEMLENS_COMPLETE (string join -- \\n (commandline -opc) | string collect)\\n"$typed"
  set -l answer (command memlens completion fish 2>/dev/null)
  switch "$answer[1]"
    case files
      set answer (__fish_complete_path "$value")
    case folders
      set answer (__fish_complete_directories "$value")
    case '*'
      set answer $answer[2..]
  end
  string join -- \\n "$flag"$answer
end
complete -c memlens -e
complete -c memlens -f -a '(__memlens_complete)'`,

  powershell: `Register-ArgumentCompleter -Native -CommandName memlens -ScriptBlock {
  param($typed, $command, $cursor)
  $before = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  $env:MEMLENS_COMPLETE = ($before + $typed) -join "\`n"
  try { $kind, $choices = memlens completion powershell 2>$null } finally { $env:MEMLENS_COMPLETE = $null }
  $flag = [regex]::Match($typed, '^--[^=]+=').Value
  # With no result, PowerShell offers paths.
  foreach ($choice in $choices) {
    $word, $description = "$flag$choice" -split "\`t"
    if ($word.StartsWith($typed)) {
      [System.Management.Automation.CompletionResult]::new($word, $word, 'ParameterValue', "$description ")
    }
  }
}`,
};
