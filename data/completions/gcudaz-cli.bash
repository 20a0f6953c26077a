# shellcheck shell=bash
_gcudaz_cli() {
  local current=$2 previous=$3 words
  case $previous in
    -f | --format) words="text html json csv markdown prometheus summary" ;;
    -d | --device) words="0 all" ;;
    --duration) words="quick standard thorough" ;;
    --only) words="compute tensor bandwidth copy latency sensor" ;;
    *)
      if [[ $current == -* ]]; then
        words="--device --format --output --only --curves --interval --count --heavy --duration
          --force --strict --expect --sample --pick --fail-below --timeout --verbose --version --help"
      elif ((COMP_CWORD == 1)); then
        words="bench list info watch check doctor show compare models"
      elif [[ ${COMP_WORDS[1]} =~ ^(show|compare)$ && $current == mod* ]] && ! compgen -G "$current*" >/dev/null; then
        words="model:"
        compopt -o nospace 2>/dev/null
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _gcudaz_cli gcudaz-cli
