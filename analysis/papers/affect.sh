# shellcheck shell=bash
# Mazumdar and Mousas: scenes for three targets, from the placeholder table, and walks through them.
for condition in low:0.3 medium:0.5 high:0.7; do
    name=${condition%:*}
    affectopt behaviours --target "${condition#*:}" --method exact,anneal,paper --seeds 1:40 \
        -o "logs/scenes-$name"
    crowdrun run "$CONFIGS/street/$name.ini" -o "logs/street-$name.h5"
    draw "scenes-$name" "street-$name.h5"
done
crowdrun sweep "$CONFIGS/street/study.ini" -o logs/study
draw study
