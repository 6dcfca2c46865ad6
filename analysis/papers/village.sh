# shellcheck shell=bash
# Antunes and others: an hour of 50 citizens, as in the paper, and the village with and without learning.
crowdrun run "$CONFIGS/village/mertola.ini" --set crowd.agents=50 --set trace.fps=1 -o logs/hour.h5
crowdrun sweep "$CONFIGS/village/study.ini" -o logs/study
draw hour.h5 study
