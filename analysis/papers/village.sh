# shellcheck shell=bash disable=SC2154
section 'Village' 'Antunes, Cláudio, Carmo and Correia (2017). The village and its hill are invented, and are not Mértola.'

part hour 'Figs. 4, 8 and 9' \
    "An hour of 50 citizens on the hill: where they go, their states, two citizens' moods, and the timeline of one." \
    run village/mertola.ini --set crowd.agents=50 --set trace.fps=1

pictures() {
    still hour.h5 village --time 1800
    still hour.h5 citizen --time 1800 --camera follow:7
}
part pictures 'Figs. 1 and 5' 'The village from the air, and one of its citizens.' pictures

part study 'The learning of the chain in Fig. 4' 'The village with and without learning, paired over 6 seeds.' \
    sweep village/study.ini --set sweep.seeds=1:6
