# Bash completion for gpubrief. Where it offers nothing, bash offers file names.
# shellcheck shell=bash

_gpubrief() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words='' typed=''
  # Bash splits --option=value into three words.
  if [[ $word == = ]]; then
    word=''
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    words='build inspect explain init catalog --help --version'
  elif [[ $before == --template ]]; then
    words='quarterly purchase-request benchmark'
  elif [[ $before == --only ]]; then
    words='pdf xlsx json charts'
    typed=${word%"${word##*,}"}
  elif [[ $word == -* ]]; then
    case $command in
      build) words='--output --set --date --previous --template --only --strict --quiet' ;;
      explain) words='--set --date' ;;
      init) words='--previous --template --quotes' ;;
      inspect | catalog) words='--json' ;;
    esac
    words+=' --help --version'
  elif [[ $command == catalog ]]; then
    words='accelerators models regions references'
  fi
  mapfile -t COMPREPLY < <(compgen -P "$typed" -W "$words" -- "${word#"$typed"}")
}

complete -o bashdefault -o default -F _gpubrief gpubrief
