/* Finds the files of a JT assembly's parts. Writers name them as they saw them, often on Windows.
 */
#pragma once

#include "formats/jt/scene-graph.h"

/* Leaves a file only to the nodes that stand for another, as a path from the folder of @path. */
void mt_jt_find_partitions (MtJtGraph *graph, const char *path);
