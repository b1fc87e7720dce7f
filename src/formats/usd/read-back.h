/* Reads the links, joints and masses of a layer that writer.h has made, to check them. It is no
 * reader of USD at large: it takes one statement to a line, and composes nothing. */
#pragma once

#include "model/scene.h"

/* The parts have no shapes, and the names that are shown for their prims. */
MtScene *mt_usd_read_back (const char *path, GError **error);
