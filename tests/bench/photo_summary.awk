# Sums up the rows of photo_match.awk as a table, with a row for each posture, one for all,
# and one for those who were found and not flagged.
$2 == "nobody" { nobody++; next }
{ add($2); add("all") }
$3 != "missed" && !$7 { add("unflagged") }

function add(group, n, column) {
    in_view[group]++
    if ($3 == "missed") return
    n = ++found[group]
    right[group] += $2 == $3
    near[group] += $4 <= 0.3
    flagged[group] += $7
    for (column = 4; column <= 6; column++) insert(group SUBSEP column, n, $column)
}

function insert(list, n, value) {
    for (; n > 1 && sorted[list, n - 1] > value; n--) sorted[list, n] = sorted[list, n - 1]
    sorted[list, n] = value
}

# By the nearest rank.
function quantile(group, column, share) {
    return sorted[group, column, int(share * found[group] + 0.999)]
}

END {
    print "posture,in_view,found,right_posture,within_0.3m,flagged,place_median,place_90,heading_median," \
        "heading_90,height_median,height_90,nobody"
    split("stand sit lie lean all unflagged", groups, " ")
    for (i = 1; i <= 6; i++) {
        g = groups[i]
        if (!in_view[g]) continue
        printf "%s,%d,%d,%d,%d,%d,%.2f,%.2f,%.0f,%.0f,%.2f,%.2f,%s\n", g, in_view[g], found[g], right[g], near[g],
            flagged[g], quantile(g, 4, 0.5), quantile(g, 4, 0.9), quantile(g, 5, 0.5), quantile(g, 5, 0.9),
            quantile(g, 6, 0.5), quantile(g, 6, 0.9), g == "all" ? nobody + 0 : ""
    }
}
