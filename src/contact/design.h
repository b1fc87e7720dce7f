/* Tells the contacts that a CAD file came with from those that the user has caused. */
#pragma once

#include "contact/contacts.h"

/* Marks those of @contacts (MtPartContact, worst first) as designed whose parts are bodies of one
 * file, and are no worse off than that file has them. These go to the end. It also measures the
 * depths of the first @n_depths overlaps. If cancelled, it is left half done. Thread-safe. */
void mt_contacts_judge (GArray *contacts, const MtScene *scene, guint n_depths,
                        GCancellable *cancellable);
