/* The masses of parts and robots. */
#pragma once

#include "base/error.h"
#include "geometry/volume.h"
#include "model/scene.h"

#define MT_DEFAULT_DENSITY 1000.0

typedef struct {
  const char *word; /* On the command line. */
  const char *name; /* Untranslated. */
  double density;   /* In kg/m³. */
} MtMaterial;

/* Ends with an empty one. */
extern const MtMaterial mt_materials[];

/* Of the shapes that collide, or did before proxies; if it has none, of those that are drawn; in
 * the part's frame. Primitives count as exact, and what overlaps counts once. That of a merged part
 * is the sum of its members'. It is worked out once. Thread-safe. */
MtVolume mt_part_get_volume (const MtPart *part);

/* In the part's frame. */
MtMass mt_part_get_mass (const MtPart *part);
MtMass mt_part_get_mass_at_density (const MtPart *part, double density);

/* Of a merged part, leaving aside any mass that was typed or given for the whole. The number 0
 * stands for the shapes that came with no member. */
MtMass mt_part_get_member_mass (const MtPart *part, guint number);
MtMass mt_part_sum_members (const MtPart *part);

/* In kg/m³: as set, or what the mass comes to; 0 if there is no volume for that. */
double mt_part_get_density (const MtPart *part);

double mt_part_get_friction (const MtPart *part);

/* A sentence on how the part's mass was estimated, or NULL if it was not. */
char *mt_part_describe_estimate (const MtPart *part);

/* Whether the part belongs to the robot, rather than to its environment. */
gboolean mt_scene_is_in_robot (const MtScene *scene, MtPartId id);

/* In the world frame, in the scene's pose. MT_NO_PART gives the whole robot's. */
MtMass mt_scene_get_mass (const MtScene *scene, MtPartId id);

gboolean mt_scene_has_forces (const MtScene *scene);
