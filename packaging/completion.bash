# Bash completion for Throng's tools. Commands, options, choices and keys come from the tools
# themselves, so there is no list here to keep in step.

# Adds the lines of standard input that start with $1, each between $2 and $3.
_throng_offer() {
    local word
    while IFS= read -r word; do
        [[ -z $word || $word != "$1"* ]] || COMPREPLY+=("${2-}$word${3-}")
    done
}

# _throng_options COMMAND...: a line an option, as "-o --output=" or "--vr".
_throng_options() {
    "$@" --help 2>/dev/null | sed -nE 's/^  ((-.),|   ) (--[a-z0-9-]+=?).*/\2 \3/p'
}

# _throng_choices COMMAND... OPTION: a wrong choice makes a tool name the right ones, and --help
# stops it from doing any work if it takes the value.
_throng_choices() {
    "$@" '?' --help 2>&1 >/dev/null | sed -n 's/.* is not one of \([^;]*\).*/\1/p' | tr -s ', ' '\n'
}

# _throng_setting TOOL TYPED: a key, or after its = a file or one of its named values.
_throng_setting() {
    local keys range key=${2%%=*} value=${2#*=}
    keys=$("$1" keys --format csv 2>/dev/null | tail -n +2)
    if [[ $2 != *=* ]]; then
        compopt -o nospace 2>/dev/null
        _throng_offer "$2" '' = < <(cut -d, -f1 <<<"$keys")
        return
    fi
    range=$(awk -F, -v key="$key" '$1 == key' <<<"$keys" | cut -d, -f3-)
    if [[ $range == 'a file'* ]]; then
        compopt -o filenames 2>/dev/null
        _throng_offer '' "$key=" < <(compgen -f -- "$value")
    elif [[ $range =~ ^\"([a-z_]+(, [a-z_]+)+)\" ]]; then
        _throng_offer "$value" "$key=" <<<"${BASH_REMATCH[1]//, /$'\n'}"
    fi
}

# _throng_fitted_key TOOL TYPED: a numeric key after the last comma.
_throng_fitted_key() {
    local key=${2##*,}
    compopt -o nospace 2>/dev/null
    _throng_offer "$key" "${2%"$key"}" = < <(
        "$1" keys walk --format csv 2>/dev/null | awk -F, '$3 ~ /^.?-?[0-9].* to / { print $1 }')
}

# _throng_role TOOL TYPED: a layer's role after the last comma.
_throng_role() {
    local role=${2##*,}
    compopt -o nospace 2>/dev/null
    _throng_offer "$role" "${2%"$role"}" = < <(
        "$1" site --layers '?=?' --help 2>&1 | sed -n 's/.* is not one of \([^;]*\).*/\1/p' | tr -s ', ' '\n')
}

_throng_models() {
    "$1" keys '?' 2>&1 | sed -n 's/.*the models are //p' | tr -s ', ' '\n'
}

# _throng_files TOOL TYPED: the user's files, or else the shipped ones.
_throng_files() {
    local bin configs name=${2#configs/}
    compopt -o filenames 2>/dev/null
    _throng_offer '' < <(compgen -f -- "$2")
    [[ ${#COMPREPLY[@]} == 0 && $2 != [/.~]* ]] || return 0
    bin=$(dirname -- "$(realpath -- "$(type -P -- "$1")" 2>/dev/null)")
    for configs in "$bin/../share/throng/configs" "$bin/../../configs" "$bin/../../../configs"; do
        [[ -d $configs ]] || continue
        _throng_offer "$name" "${2%"$name"}" < <(
            find "$configs" \( -name '*.ini' -o -name '*.csv' \) -printf '%P\n')
        return 0
    done
}

# Fills `words` with those up to the cursor, joining again what bash splits at = and :.
_throng_words() {
    local i line=${COMP_LINE:0:COMP_POINT} word
    words=()
    for ((i = 0; i <= COMP_CWORD; i++)); do
        [[ $i != 0 && $line != [[:space:]]* ]] || words+=('')
        line=${line#"${line%%[![:space:]]*}"}
        word=${line:0:${#COMP_WORDS[i]}}
        ((i < COMP_CWORD)) || word=$line
        words[-1]+=$word
        line=${line:${#word}}
    done
}

_throng() {
    local words options option='' lead=''
    _throng_words
    local tool=${words[0]/#\~\//$HOME/} typed=${words[-1]}
    local command=("$tool")
    COMPREPLY=()

    local help
    help=$("$tool" --help 2>/dev/null)
    if [[ ${help%%$'\n'*} == *' COMMAND '* ]]; then
        if ((${#words[@]} == 2)); then
            _throng_offer "$typed" < <(sed -nE '/^Example/q; s/^  ([a-z-]+) .*/\1/p' <<<"$help")
            [[ $typed != -* ]] || _throng_offer "$typed" <<<$'--help\n--version'
            return 0
        fi
        command+=("${words[1]}")
    fi

    options=$(_throng_options "${command[@]}")
    if [[ $typed == --*=* ]]; then
        option=${typed%%=*} lead=${typed%%=*}= typed=${typed#*=}
    elif [[ ${words[-2]} == -* ]]; then
        option=$(awk -v given="${words[-2]}" \
            'sub(/=$/, "") && ($1 == given || $NF == given) { print $NF }' <<<"$options")
    fi

    if [[ -z $option && $typed == -* ]]; then
        _throng_offer "$typed" < <(awk '{ sub(/=$/, ""); print $NF }' <<<"$options")
    elif [[ $option == --fit ]]; then
        _throng_fitted_key "$tool" "$typed"
    elif [[ $option == --layers ]]; then
        _throng_role "$tool" "$typed"
    elif [[ $option == --set ]]; then
        _throng_setting "$tool" "$typed"
    elif [[ -z $option && ${command[1]-} =~ ^(keys|metrics)$ ]]; then
        _throng_offer "$typed" < <(_throng_models "$tool")
    else
        local choices=''
        [[ -z $option ]] || choices=$(_throng_choices "${command[@]}" "$option")
        if [[ -n $choices ]]; then
            _throng_offer "$typed" <<<"$choices"
        else
            _throng_files "$tool" "${typed#[\"\']}"
        fi
    fi

    # Bash replaces only the part of the word that it passes as $2.
    local kept=${words[-1]%"$2"}
    [[ $kept != *[=:] ]] || COMPREPLY=("${COMPREPLY[@]#"${kept#"$lead"}"}")
    return 0
}

complete -F _throng crowdrun crowdcluster affectopt statsreport crowdview
