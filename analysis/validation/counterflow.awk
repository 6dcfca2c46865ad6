# A jam is a run in which someone never arrives, or that makes under half of Weidmann's speed.
{
    start = cell("crowd.people") ~ /^mixed/ ? "mixed" : "blocks"
    scene = "counterflow " width(cell("world.geometry")) " m " start
    add(scene, "progress (m/s)", cell("status") == "finished" ? cell("progress") : "undefined")
    add_overlaps("counterflows")
}

END {
    least = weidmann(1.5) / 2
    for (i = 1; i <= scene_count; i++) {
        if (scenes[i] != "counterflows")
            row(scenes[i], "progress (m/s)", sprintf("over %.2f in every run", least),
                lowest[scenes[i], "progress (m/s)"] > least)
    }
    judge_overlaps("counterflows")
}
