# What the recipes share: reading runs.csv by column name, and making rows of the table.

FNR == 1 {
    for (i = 1; i <= NF; i++)
        column[$i] = i
    next
}

function cell(name) { return $(column[name]) }

# The width in a file name such as plan-1.8.wkt.
function width(name) {
    gsub(/^.*-|\.[a-z]*$/, "", name)
    return name
}

function weidmann(density) { return 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4))) }

function add(scene, quantity, value,    key) {
    if (!(scene in is_known))
        scenes[++scene_count] = scene
    is_known[scene] = 1
    key = scene SUBSEP quantity
    undefined[key] += value == "undefined"
    if (count[key]++ == 0 || value + 0 < lowest[key])
        lowest[key] = value + 0
    if (count[key] == 1 || value + 0 > highest[key])
        highest[key] = value + 0
    sum[key] += value
}

function mean(scene, quantity) { return sum[scene, quantity] / count[scene, quantity] }

function show(scene, quantity, reference, result,    key) {
    key = scene SUBSEP quantity
    printf "%s,%s,%.3f,%.3f,%.3f,%s,%s\n", scene, quantity, mean(scene, quantity), lowest[key],
        highest[key], reference, result
}

function row(scene, quantity, reference, holds) {
    show(scene, quantity, reference, holds && !undefined[scene, quantity] ? "holds" : "MISSES")
}

function every_run_between(scene, quantity, low, high) {
    row(scene, quantity, low == high ? low " in every run" : low " to " high " in every run",
        lowest[scene, quantity] >= low && highest[scene, quantity] <= high)
}

function mean_near(scene, quantity, reference, tolerance,    gap) {
    gap = mean(scene, quantity) - reference
    row(scene, quantity, sprintf("%.3f +- %.3f on average", reference, tolerance),
        gap >= -tolerance && gap <= tolerance)
}

function add_overlaps(scene) { add(scene, "overlaps (%)", 100 * cell("overlaps")) }

function judge_overlaps(scene) { every_run_between(scene, "overlaps (%)", 0, 0.5) }
