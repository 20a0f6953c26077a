# shellcheck shell=bash
_gcudaz() {
  if [[ $2 == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "--sample --device --verbose --version --help" -- "$2")
  fi
}
complete -o default -F _gcudaz gcudaz
