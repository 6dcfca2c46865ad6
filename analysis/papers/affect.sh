# shellcheck shell=bash disable=SC2154
section 'Affect synthesis' \
    "Mazumdar and Mousas (2021). The affects of the behaviours are our placeholders, and not the paper's ratings."

rating() {
    rehearse street/rating.ini 3
    affectopt annotate logs/rating/ratings.csv -o "$part/synthetic-behaviours.csv" >"$part/annotation.txt"
}
part rating 'Figs. 2 and 3' \
    'Synthetic. Three scripted participants rate the 34 behaviours, and their answers become a behaviour table.' rating

for condition in low:0.3 medium:0.5 high:0.7; do
    name=${condition%:*} target=${condition#*:}
    part "scenes-$name" 'The optimisation; Fig. 3' \
        "Scenes for the target $target, by the paper's annealing, by ours and by exact search, over 40 seeds." \
        results affectopt behaviours --target "$target" --method exact,anneal,paper --seeds 1:40
    part "street-$name" 'Fig. 5' "The street for that target from above, and the affect along one walk through it." \
        run "street/$name.ini"
done

pictures() {
    for name in low medium high; do
        still "street-$name.h5" "$name" --camera eye:observer --time 20
    done
}
part pictures 'Fig. 4' 'What the observer sees at the same moment of each street.' pictures

part study 'The conditions of Fig. 8' 'What a simulated observer meets at the three targets, paired over 40 seeds.' \
    sweep street/study.ini

rehearsal() {
    rehearse street/protocol.ini 12
    analyse_rehearsal negative_affect
}
part rehearsal 'Fig. 8' \
    'Synthetic. Twelve scripted participants rate the three streets, with an ANOVA of condition and order.' rehearsal
