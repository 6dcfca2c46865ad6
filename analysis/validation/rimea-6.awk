{
    add("RiMEA 6", "people round the corner", cell("arrived"))
    add("RiMEA 6", "people through a wall", cell("crossings"))
    add_overlaps("RiMEA 6")
}

END {
    every_run_between("RiMEA 6", "people round the corner", 20, 20)
    every_run_between("RiMEA 6", "people through a wall", 0, 0)
    judge_overlaps("RiMEA 6")
}
