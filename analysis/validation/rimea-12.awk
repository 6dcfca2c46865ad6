# A jam is a mean density of over 2 people a square metre, where Weidmann's flow is past its peak.
{
    scene = "RiMEA 12 with " width(cell("world.geometry")) " m"
    if (cell("measure.area") == "before-exit.wkt") {
        add(scene, "density at exit (1/m2)", cell("density"))
        next
    }
    add(scene, "density at entry (1/m2)", cell("density"))
    add(scene, "flow (1/s)", cell("status") == "finished" ? cell("flow") : "undefined")
    add_overlaps("RiMEA 12")
}

END {
    scene = "RiMEA 12 with 1 m"
    row(scene, "density at entry (1/m2)", "over 2 in every run",
        lowest[scene, "density at entry (1/m2)"] > 2)
    every_run_between(scene, "density at exit (1/m2)", 0, 2)
    narrower = 0
    for (i = 1; i <= scene_count; i++) {
        if (scenes[i] == "RiMEA 12")
            continue
        row(scenes[i], "flow (1/s)", sprintf("over %.3f on average", narrower),
            mean(scenes[i], "flow (1/s)") > narrower)
        narrower = mean(scenes[i], "flow (1/s)")
    }
    judge_overlaps("RiMEA 12")
}
