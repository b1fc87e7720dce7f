/* What the tests' OpenXR runtime needs in a program of C: an X server, and a puppet. */
#pragma once

#include "puppet.h"

/* The server ends with the program. */
void mt_theatre_start_server (void);

/* For the next session. It stands, and looks down. */
volatile MtPuppet *mt_theatre_make_puppet (MtPuppetState state);
