# Writes docs/metrics.md.
# Usage: crowdrun metrics --format markdown | awk -f metrics.awk
BEGIN {
    print "# Metrics\n"
    print "A metric is one number that sums up a run. `crowdrun run` prints the metrics, a trace stores them, and a sweep's"
    print "`runs.csv` has a column for each. One that has no value, such as the mean size of groups when none formed, is"
    print "`undefined`. An agent-step is one agent on the floor for one step, and a share runs from 0 to 1.\n"
    print "Every run also has a `status` (`finished`, `timeout` or `stalled`, and in a sweep `failed`) and a `state_hash`."
    print "Two runs with the same hash had the same result, whatever was traced or measured.\n"
    print "Where a metric ends in `NAME`, a run has one for each exit, area, line or the like that its inputs name, as in"
    print "`exit_north`. A sweep has a column for every such name at any of its points, which is `undefined` at the others."
    print "These metrics do not change `state_hash`, and runs of `run.edition` 1 do not have them.\n"
    print "`crowdrun metrics MODEL` lists the same. This page is made from the models' descriptors by `make metrics-page`."
}

NR > 2 {
    split(substr($0, 3, length($0) - 4), cell, / \| /)
    gsub(/\\/, "", cell[1])
    if (cell[2] != group) {
        group = cell[2]
        title = group == "every run" ? "Every run" : group ~ /^(measure|a visitor|crowd\.)/ ? "With " group : "Model: " group
        printf "\n## %s\n\n| Metric | Label in figures | Unit | Meaning |\n|---|---|---|---|\n", title
    }
    printf "| `%s` | %s | %s | %s |\n", cell[1], cell[3], cell[4], cell[5]
}
