/* For benchmarks. */
#pragma once

#include <time.h>

/* The thread's processor time in microseconds, which other programs do not add to. */
static inline double
mt_test_read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e6 * (double) now.tv_sec + 1e-3 * (double) now.tv_nsec;
}
