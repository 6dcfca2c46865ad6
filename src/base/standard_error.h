// Hides what other people's libraries print, for as long as they are at work.
#ifndef THRONG_BASE_STANDARD_ERROR_H
#define THRONG_BASE_STANDARD_ERROR_H

// Returns the real standard error, or -1 if it was left alone.
int standard_error_hide(void);

// It takes -1.
void standard_error_restore(int kept);

#endif
