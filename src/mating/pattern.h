/* Bolt patterns: the placings of a part in which two or more of its holes lie mouth to mouth with
 * holes of another. Thread-safe. */
#pragma once

#include "model/scene.h"

/* An MtFit for each placing of @moved on free holes of @still. Its slots have no length, stand at
 * the pattern's middle, and lie on each other when the holes line up. Those that bury one part in
 * the other are left out, unless all do. First come those with the hole nearest to @near, unless
 * that is NULL; then those with the most holes; then the least turn. */
GArray *mt_pattern_find (const MtScene *scene, MtPartId moved, MtPartId still, const MtVec3 *near);
