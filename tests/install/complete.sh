#!/usr/bin/env bash
# complete.sh COMPLETION_FILE LINE: prints what Tab offers at the end of the line, a word a line.
set -uo pipefail
# shellcheck source=/dev/null
source "$1"
COMP_LINE=$2 COMP_POINT=${#2}

# As bash does it: = is a word of its own, and the word to replace starts after it.
read -ra COMP_WORDS <<<"${COMP_LINE//=/ = }"
[[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))

read -ra registered < <(complete -p "${COMP_WORDS[0]}")
"${registered[2]}" "${COMP_WORDS[0]}" "${COMP_LINE##*[ =]}" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort
