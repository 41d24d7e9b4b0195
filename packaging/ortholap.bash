# shellcheck shell=bash
# Completion for ortholap and its tools. It reads each program's own --help, so it knows every option.

_ortholap() {
  local program=$1 current=$2 previous=$3 help words shape subcommands
  help=$("$program" --help 2>/dev/null) || return
  subcommands=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\{1,\}\).*/\1/p' <<<"$help")
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    subcommands=
  fi
  shape=$(awk -v option="$previous" '$1 == option && substr($0, length(option) + 4, 1) != " " { print $2 }' <<<"$help")

  if [[ $shape == *'|'* ]]; then
    words=${shape//|/ }
  elif [[ -n $shape && $shape != COURSE ]]; then
    return
  elif [[ $current == -* ]]; then
    words=$(sed -n 's/^  \(-h,\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
  elif [[ -n $subcommands ]]; then
    words=$subcommands
  elif grep -q '^  COURSE' <<<"$help"; then
    words=$("${program%ortholap*}ortholap-course" list --json 2>/dev/null | sed -n 's/.*"id": "\([a-z0-9_-]*\)".*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}

complete -o default -F _ortholap ortholap ortholap-course ortholap-lap ortholap-prefetch
