# Takes what `statsreport measure` found in the recording, and then the runs.
NR == FNR {
    measured[$1] = $2
    next
}

{
    add("real corridor", "density (1/m2)", cell("density"))
    add("real corridor", "speed (m/s)", cell("area_speed"))
    add("real corridor", "flow (1/s)", cell("flow"))
    add_overlaps("real corridor")
}

END {
    mean_near("real corridor", "density (1/m2)", measured["density"], measured["density"] / 10)
    mean_near("real corridor", "speed (m/s)", measured["area_speed"], measured["area_speed"] / 10)
    mean_near("real corridor", "flow (1/s)", measured["flow"], measured["flow"] / 10)
    judge_overlaps("real corridor")
}
