# shellcheck shell=bash disable=SC2154
section 'Walking' 'The people of all these papers walk by one model. This is the evidence for it, and what it does in evacuations.'

# The two validations simulate and draw in one command, so --redraw leaves their figures as they are.
part criteria "Weidmann's curve; RiMEA's 16 tests" \
    'Corridors, single file, doors, counterflow, turns and the tests of RiMEA, each against its limits.' \
    once criteria crowdrun validate --criteria "$CONFIGS/walk/criteria.csv" ${DATA:+--data "$DATA"} -o criteria

recordings() {
    [[ -n $DATA && -f $DATA/recordings/recordings.csv ]] ||
        skip 'recordings do not come with Throng; make paper DATA=DIR reads DIR/recordings/recordings.csv'
    once recordings crowdrun validate "$DATA/recordings/recordings.csv" -o recordings
}
part recordings 'Recorded crowds' 'Simulated speed, density and flow beside those of real crowds.' recordings

part routing "RiMEA's test 11" \
    '1,000 people leave a room with a near and a far door, by the shortest way or by the quickest, over 3 seeds.' \
    sweep walk/rimea-11/rimea-11.ini --set sweep.walk.routing=shortest,quickest --set sweep.seeds=1:3

run_again() {
    record "$part.h5" crowdrun run -j 1 logs/routing --run "$1" --set trace.fps=2
    draw "$part.h5"
}
part shortest "RiMEA's test 11" 'The first of those seeds by the shortest way: who took which door, and where it was congested.' \
    run_again 0
part quickest "RiMEA's test 11" 'The same seed by the quickest way.' run_again 1

city() {
    run walk/evacuation.ini
    statsreport measure logs/city.h5 --line 'LINESTRING (10 24, 10 32)' \
        --area 'POLYGON ((6 24, 14 24, 14 32, 6 32, 6 24))' --plot "$part/west-street.svg" >"$part/west-street.txt"
}
part city 'Evacuation; measures' '500 people leave the city, with the speed, density and flow in the street to its west gate.' city

station() {
    run walk/station/station.ini
    crowdcluster tracks logs/station.h5 --distance dtw -o "$part/routes.csv" --plot "$part/routes.svg" >"$part/routes.txt"
}
part station 'Journeys; routes' 'A station with queues and a platform that opens late, and its routes as clustered from the tracks.' station

tower() {
    record tower.h5 crowdrun run -j 1 "$CONFIGS/walk/tower/tower.ini"
    draw tower.h5 --level 5
}
part tower 'Levels and stairs' '2,000 people leave ten floors by two stairwells, with maps of level 5.' tower

part ageing 'Populations' 'How the time to leave the city depends on the share of older people, over 4 seeds.' \
    sweep walk/populations/ageing.ini --set sweep.seeds=1:4
