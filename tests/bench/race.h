/* What the benchmarks against FCL share. */
#pragma once

#include "bench/fcl-peer.h"
#include "collision/body.h"

/* Of this thread, in microseconds. */
double race_clock (void);

/* Calls @work (@data, i) for each i under @count, in several rounds. Returns the microseconds for
 * each in the quickest. */
double race_time (void (*work) (gpointer data, guint index), gpointer data, guint count);

FclModel *race_model_new (const MtMesh *mesh);

/* Prints a row, and returns whether the answers agreed. */
void race_print_heading (void);
gboolean race_print (const char *work, double ours, double theirs, double target,
                     guint disagreements);

/* The two halves of the benchmark. Each returns whether all answers agreed. */
gboolean race_pair (const MtMesh *a, const MtMesh *b);
gboolean race_pin (void);
gboolean race_robot (const char *program, const char *path);

/* A bracket of about that many triangles, with the long thin ones that CAD programs make. */
MtMesh *race_bracket (guint triangles, guint seed);

void race_growth (void);
