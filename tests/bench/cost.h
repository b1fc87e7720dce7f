/* What a run of another program costs. */
#pragma once

typedef struct {
  double seconds; /* Of the processor, in the program and the kernel. */
  double mebibytes;
} Cost;

/* Runs the command, which must succeed, and notes its cost in @least if it has never been quicker.
 */
void cost_run (const char *const *words, Cost *least);
