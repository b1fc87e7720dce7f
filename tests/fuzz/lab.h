/* What must hold for anything that comes over a lab's connection. */
#pragma once

#include <glib.h>

/* Takes the bytes as a message from a host, and as one from a guest who may edit. */
void mt_fuzz_message (GBytes *bytes);

/* Takes them as what a packed mesh holds once it is unpacked. */
void mt_fuzz_packed_mesh (GBytes *bytes);
