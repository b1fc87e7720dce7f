/* Writes the posed robot as VRML97, in metres with z up, as robot models have it. Thread-safe. */
#pragma once

#include "model/scene.h"

GBytes *mt_vrml_write (const MtScene *scene);
