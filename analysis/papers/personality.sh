# shellcheck shell=bash disable=SC2154
section 'Personality crowd' 'Pascoli, Buttussi, Schekotihin and Chittaro (2025).'

part city 'Figs. 1, 3 and 4; Table I' \
    'Ten minutes of the city: its waypoints, the formations as they were walked, the decay curve, and expressions against traits.' \
    run personality/city.ini

pictures() {
    still city.h5 groups --time 300 --camera at:50,32,9,50,-28 --colour group
    crowdview --pose-sheet "$part/poses.png"
}
part pictures 'Fig. 5' 'The square with its groups in colour, and all poses, including the eight expressions.' pictures

part linkages 'Fig. 2' 'How each linkage and metric clusters 100 random personalities, over 200 samples.' \
    results crowdcluster compare --uniform 100 --seeds 1:200

part formations 'Section III-B' 'How alike the members of a group are under each linkage, between a random choice and the best one.' \
    results crowdcluster formations --uniform 100 --seeds 1:200

groups() {
    crowdcluster tracks logs/city.h5 --distance together --frames 3000:3300 -o "$part/labels.csv" \
        --plot "$part/groups.svg" >"$part/groups.txt"
}
part groups 'Fig. 3' 'The walking groups of half a minute in the city, found again from the tracks alone.' groups

part study 'The conditions of section IV' 'What the basic and the personality crowd do, paired over 40 seeds.' \
    sweep personality/study.ini

rehearsal() {
    rehearse personality/protocol.ini 6
    analyse_rehearsal believability,being_there,company
}
part rehearsal 'Section IV-E; Table II' \
    'Synthetic. Six scripted participants take the user study, with an ANOVA of condition and order.' rehearsal

ablation() {
    record ablation crowdrun sweep "$CONFIGS/personality/ablation.ini" --set sweep.seeds=1:6
    statsreport factorial logs/ablation >"$part/overview.txt"
    statsreport factorial logs/ablation --measure time_in_groups,waypoint_coverage,mean_speed \
        --plot "$part/factorial.svg" >"$part/factorial.txt"
}
part ablation 'Not in the paper' \
    'Formations, exploration and expression, each on and off, over 6 seeds, with a factorial ANOVA.' ablation

part sensitivity 'Not in the paper' 'Which of nine settings matter most, by a Morris screening over assumed ranges.' \
    sweep personality/morris.ini

part alarm 'Not in the paper' \
    'The city with ten behaviours of our own, and an alarm after seven minutes that sends everyone to the gates.' \
    run personality/alarm.ini

visitor() {
    printf '%s\n' time,x,y 0,30,28 25,60,28 60,60,28 70,60,38 120,60,38 >logs/visitor.csv
    run personality/city.ini --set visitor.path=logs/visitor.csv --set run.duration=120
}
part visitor 'Section IV-E' 'A visitor on a made-up path walks to the square and stands there, and the crowd keeps clear.' visitor
