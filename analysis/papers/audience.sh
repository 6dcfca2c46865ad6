# shellcheck shell=bash disable=SC2154
section 'Audience' 'The AtmosMaker paper. All values of the attitudes are assumed.'

part lesson 'The model of Fig. 3' \
    "A lesson that loses its class and wins it back: each member's behaviours, and the shares asked for and achieved." \
    run audience/classroom.ini

pictures() {
    still lesson.h5 interested --time 30 --camera eye:speaker
    still lesson.h5 bored --time 300 --camera eye:speaker
}
part pictures 'Fig. 2' 'The class as the speaker sees it, at the start of the lesson and half way through.' pictures

part questions 'Not in the paper' 'A class with behaviours of our own, which raises its hands at two cues.' \
    run audience/questions.ini

part sizes 'Fig. 5' "The model's work for 10 to 100,000 members, counted in timer events and not in frames a second." \
    sweep audience/sizes.ini --set sweep.seeds=1

rehearsal() {
    rehearse audience/protocol.ini 12
    analyse_rehearsal audience_valence,audience_arousal,anxiety
}
part rehearsal 'The evaluation of Fig. 7' \
    'Synthetic. Twelve scripted speakers rate three audiences, with an ANOVA of condition and order.' rehearsal
