/* Makes an assembly of the links that OpenHRP's Joint and Segment nodes describe. */
#pragma once

#include "formats/part-reading.h"
#include "model/scene.h"

/* @file has links, and was read from @path. Every joint is at zero as the file has it. */
MtScene *mt_vrml_build_robot (const char *path, const MtPartFile *file, MtWarnings *warnings,
                              GError **error);
