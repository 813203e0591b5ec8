# shellcheck shell=bash
# The names of options and checks come from the program itself.
_cutidy() {
  local program=$1 word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
  # Bash makes three words of --format=json.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $option in
    --format) choices="text json sarif github gitlab" ;;
    --color) choices="auto always never" ;;
    --fix-mode) choices="check report" ;;
    --checks | --explain) choices=$("$program" --list-checks 2>/dev/null | cut -d ' ' -f 1) ;;
    *) [[ $word != -* ]] || choices=$("$program" --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p') ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cutidy cutidy
