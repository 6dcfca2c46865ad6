# shellcheck shell=bash
# AtmosMaker: the lesson, and the work against the audience's size.
crowdrun run "$CONFIGS/audience/classroom.ini" -o logs/lesson.h5
crowdrun sweep "$CONFIGS/audience/sizes.ini" -o logs/sizes
draw lesson.h5 sizes
