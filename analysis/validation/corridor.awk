# Weidmann's speed is taken at the density that was measured, not at the one that was set.
{
    wide = width(cell("world.geometry"))
    scene = sprintf("corridor %s m at %.2f/m2", wide, cell("agents") / (110 * wide))
    width_of[scene] = wide
    add(scene, "speed (m/s)", cell("area_speed"))
    add(scene, "density", cell("density"))
    add_overlaps("corridors")
}

END {
    for (i = 1; i <= scene_count; i++) {
        scene = scenes[i]
        if (!(scene in width_of))
            continue
        mean_near(scene, "speed (m/s)", weidmann(mean(scene, "density")), 0.15)
        print width_of[scene], mean(scene, "density"), mean(scene, "speed (m/s)"),
            lowest[scene, "speed (m/s)"], highest[scene, "speed (m/s)"] > "corridor.dat"
    }
    judge_overlaps("corridors")
}
