# We have no measured flows round a turn, so these are shown and not judged.
{
    wide = width(cell("world.geometry"))
    scene = cell("world.geometry") ~ /^door/ ? "door " wide " m and a turn" : "bend " wide " m"
    add(scene, "flow (1/m/s)", cell("flow") / wide)
    add(scene, "overlaps (%)", 100 * cell("overlaps"))
}

END {
    for (i = 1; i <= scene_count; i++) {
        show(scenes[i], "flow (1/m/s)", "none", "not judged")
        show(scenes[i], "overlaps (%)", "none", "not judged")
    }
}
