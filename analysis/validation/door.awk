{
    is_thick = cell("world.geometry") ~ /^thick/
    scene = "door " width(cell("world.geometry")) " m in a " (is_thick ? "thick" : "thin") " wall"
    point[scene] = is_thick " " width(cell("world.geometry"))
    add(scene, "flow (1/m/s)", cell("status") == "finished" ? cell("specific_flow") : "undefined")
    add_overlaps("doors")
}

END {
    for (i = 1; i <= scene_count; i++) {
        scene = scenes[i]
        if (!(scene in point))
            continue
        every_run_between(scene, "flow (1/m/s)", 1.4, 2.1)
        print point[scene], mean(scene, "flow (1/m/s)"), lowest[scene, "flow (1/m/s)"],
            highest[scene, "flow (1/m/s)"] > "door.dat"
    }
    judge_overlaps("doors")
}
