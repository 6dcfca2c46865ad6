# Pairs the people who were found with the true ones, by where their trunks are in the picture.
# Reads TRUTH.csv, KEYPOINTS.csv and FOUND.csv. Prints a row for each person who is in view and each
# finding that is nobody: picture,posture,found posture,place error,heading error,height error,flagged
BEGIN { set_camera(camera) }
FNR == 1 { file++; read_header(); next }
file == 1 {
    n++
    x[n] = $at["x"]; y[n] = $at["y"]; facing[n] = $at["heading"]
    posture[n] = $at["posture"]; tall[n] = $at["height"]
    along = posture[n] == "lie" ? tall[n] : 0
    upward = posture[n] == "lie" ? 0.1 : posture[n] == "sit" ? 0.2 : 0.67
    dx = along * cos(facing[n] * RADIAN)
    dy = along * sin(facing[n] * RADIAN)
    crown = posture[n] == "lie" ? 0.1 : posture[n] == "sit" ? 0.52 : 1
    in_view[n] = project(x[n], y[n], $at["z"]) &&
        project(x[n] + 0.47 * dx, y[n] + 0.47 * dy, $at["z"] + crown * tall[n])
    project(x[n] + 0.14 * dx, y[n] + 0.14 * dy, $at["z"] + upward * tall[n])
    trunk_u[n] = u; trunk_v[n] = v; trunk_depth[n] = depth
}
file == 2 && $at["joint"] ~ /shoulder|hip/ && $at["u"] ~ /[0-9]/ {
    sum_u[$at["id"]] += $at["u"]; sum_v[$at["id"]] += $at["v"]; points[$at["id"]]++
}
file == 3 {
    m++
    id[m] = $at["id"]; found_x[m] = $at["x"]; found_y[m] = $at["y"]; found_facing[m] = $at["heading"]
    found_posture[m] = $at["posture"]; found_tall[m] = $at["height"]; flagged[m] = $at["check"] != ""
}

function size(value) { return value < 0 ? -value : value }

# Metres across the line of sight.
function gap(i, j, count) {
    count = points[id[j]]
    if (trunk_depth[i] < 0.1 || !count) return 1e9
    return sqrt((sum_u[id[j]] / count - trunk_u[i]) ^ 2 + (sum_v[id[j]] / count - trunk_v[i]) ^ 2) * \
        trunk_depth[i] / focal
}

END {
    do {
        least = 0.5
        best = 0
        for (i = 1; i <= n; i++)
            for (j = 1; j <= m; j++)
                if (!pair[i] && !taken[j] && gap(i, j) < least) { least = gap(i, j); best = i; other = j }
        if (best) { pair[best] = other; taken[other] = 1 }
    } while (best)
    for (i = 1; i <= n; i++) {
        j = pair[i]
        turn = size(found_facing[j] - facing[i]) % 360
        if (in_view[i] && !j) print picture "," posture[i] ",missed"
        else if (in_view[i])
            printf "%s,%s,%s,%.3f,%.1f,%.3f,%d\n", picture, posture[i], found_posture[j],
                sqrt((found_x[j] - x[i]) ^ 2 + (found_y[j] - y[i]) ^ 2), (turn > 180 ? 360 - turn : turn),
                size(found_tall[j] - tall[i]), flagged[j]
    }
    for (j = 1; j <= m; j++)
        if (!taken[j]) print picture ",nobody," found_posture[j]
}
