# Copies a man page, replacing the line @KEYS@ with the settings.
# Usage: awk -f keys.awk OUTPUT_OF_KEYS_AS_MARKDOWN PAGE
function roff(text) {
    gsub(/\\/, "", text)
    gsub(/-/, "\\-", text)
    return text
}

NR == FNR {
    if (FNR <= 2)
        next
    split(substr($0, 3, length($0) - 4), cell, / \| /)
    split(roff(cell[1]), name, ".")
    if (name[1] != section)
        keys = keys ".SS [" name[1] "]\n"
    section = name[1]
    keys = keys ".TP\n.B " name[2] (3 in name ? "." name[3] : "") (cell[2] == "" ? "" : " = " roff(cell[2])) "\n"
    keys = keys toupper(substr(cell[6], 1, 1)) roff(substr(cell[6], 2)) ".\n"
    keys = keys "Takes " roff(cell[3]) (cell[4] == "" ? "" : " " cell[4]) ".\n"
    if (cell[5] != "ours")
        keys = keys "The default is from " cell[5] ".\n"
    next
}

$0 == "@KEYS@" { printf "%s", keys; next }
{ print }
