/* The edits of what parts are made of. These work as the edits of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* The part's mass follows from its shapes from now on, and so do those of its members. */
MtScene *mt_edit_set_density (const MtScene *scene, MtPartId id, double density, GError **error);

/* The parts @ids (MtPartId) get @mass in all, each by its volume. An inertia that was given keeps
 * its centre, and grows with the mass. */
MtScene *mt_edit_set_mass (const MtScene *scene, const GArray *ids, double mass, GError **error);

/* Drops a centre and an inertia that were given for those of the shapes. A mass stays. */
MtScene *mt_edit_spread_mass (const MtScene *scene, MtPartId id, GError **error);

/* Changes the principal moments of each impossible inertia the least that makes it possible.
 * MT_NO_PART stands for all parts. */
MtScene *mt_edit_repair_inertia (const MtScene *scene, MtPartId id, GError **error);

/* Only a root has a role. */
MtScene *mt_edit_set_role (const MtScene *scene, MtPartId id, MtRole role, GError **error);

/* In the part's frame. They stay as they are from now on, and so does the mass. */
MtScene *mt_edit_set_inertia (const MtScene *scene, MtPartId id, MtMass mass, GError **error);
