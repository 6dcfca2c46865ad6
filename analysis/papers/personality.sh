# shellcheck shell=bash
# Pascoli and others: one run of the city, basic against personality, the choice of linkage, and which
# settings matter most.
crowdrun run "$CONFIGS/personality/city.ini" -o logs/city.h5
crowdrun sweep "$CONFIGS/personality/study.ini" -o logs/study
crowdrun sweep "$CONFIGS/personality/morris.ini" -o logs/sensitivity
statsreport sensitivity logs/sensitivity
crowdcluster compare --uniform 100 --seeds 1:200 -o logs/linkages
crowdcluster formations --uniform 100 --seeds 1:200 -o logs/formations
draw city.h5 study sensitivity linkages formations
