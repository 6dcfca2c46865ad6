{ add("RiMEA 1", "time (s)", cell("evacuation_time")) }

END { every_run_between("RiMEA 1", "time (s)", 26, 34) }
