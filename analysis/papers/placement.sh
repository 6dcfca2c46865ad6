# shellcheck shell=bash disable=SC2154
section 'Agent positioning' '"Virtual Agent Positioning Driven by Personal Characteristics", an anonymous manuscript.'

for room in cafe home office park ward; do
    rooms=$CONFIGS/placement/$room
    part "$room" 'Figs. 1, 4 and 5' \
        "The $room's people in a new room, by the paper's method, by our annealing and by activity, over 20 seeds." \
        results affectopt place --people "$rooms/people.csv" --from "$rooms/old.csv" --to "$rooms/new.csv" \
        --method activity,anneal,paper --seeds 1:20
done

home=$CONFIGS/placement/home
place_home() {
    once home.h5 affectopt place --people "$home/people.csv" --from "$home/old.csv" --to "$home/new.csv" \
        --trace logs/home.h5
}

pictures() {
    place_home
    still home.h5 home
}
part pictures 'Fig. 1' "The home's people in their new room." pictures

keypoints() {
    affectopt people "$CONFIGS/photo/synthetic-keypoints.json" --size 1600x1200 \
        --marks "$CONFIGS/photo/synthetic-marks.csv" -o "$part/people.csv" --plot "$part/people.svg" >"$part/people.txt"
}
part keypoints 'Fig. 2a' 'Synthetic. The places, headings and postures of three stick figures, from their keypoints.' keypoints

photograph() {
    place_home
    still home.h5 rendered
    affectopt people "$part/rendered.png" -o "$part/people.csv" --plot "$part/people.png" >"$part/people.txt"
}
part photograph 'Fig. 2a' 'Synthetic. The people that the pose models find in a rendered picture of the home.' photograph

scan() {
    place_home
    record home.glb crowdrun export logs/home.h5 --to gltf
    affectopt room logs/home.glb -o "$part/room.csv" --plot "$part/room.svg" >"$part/room.txt"
    affectopt place --people "$home/people.csv" --from "$home/old.csv" --to "$part/room.csv" \
        --plot "$part/placed.svg" >"$part/placed.txt"
}
part scan 'Figs. 2 and 4' \
    'Synthetic. The floor and the furniture that are found in a 3D model of the new home, and the people placed among them.' scan
