// The characters that the viewer's font has, to which a protocol's texts must keep.
#ifndef THRONG_EXPERIMENT_STUDY_PANEL_LETTERS_H
#define THRONG_EXPERIMENT_STUDY_PANEL_LETTERS_H

typedef struct {
    int first, last;
} LetterRange;

// ASCII, Latin, Greek and Cyrillic. None takes more than two bytes of UTF-8.
static const LetterRange PANEL_LETTERS[] = {
    {0x20, 0x7e}, {0xa0, 0x17f}, {0x386, 0x3ce}, {0x400, 0x45f}};

#endif
