# shellcheck shell=bash
# Agent positioning: each shipped pair of rooms, by the paper's method and by our two.
for room in cafe home office park ward; do
    rooms=$CONFIGS/placement/$room
    affectopt place --people "$rooms/people.csv" --from "$rooms/old.csv" --to "$rooms/new.csv" \
        --method activity,anneal,paper --seeds 1:40 -o "logs/$room"
    draw "$room"
done
