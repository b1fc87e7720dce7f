/* A named rigid frame with any number of shapes. Immutable once it is in a scene. */
#pragma once

#include "geometry/mass.h"
#include "model/joint.h"
#include "model/sensor.h"

#define MT_DEFAULT_FRICTION 1.0
#define MT_MAX_RANK 1000000U

typedef enum {
  MT_ROLE_FLOATING,
  MT_ROLE_FIXED,
  MT_ROLE_ENVIRONMENT,
} MtRole;

extern const char *const mt_role_names[];

typedef enum {
  MT_MASS_BY_DENSITY, /* All follows from the part's solid. */
  MT_MASS_TYPED,      /* The mass stays as it is; centre and inertia follow from the solid. */
  MT_MASS_GIVEN,      /* Mass, centre and inertia came with a file, and stay as they are. */
} MtMassSource;

typedef struct {
  MtMassSource source;
  double density; /* In kg/m³; 0 for the default. */
  MtMass given;   /* In the part's frame. If typed, only its mass. */
} MtMassSpec;

/* One of the parts that a link was merged from. Its shapes are the link's that bear its number. */
typedef struct {
  char *name; /* GRefStrings. The group may be NULL. */
  char *group;
  MtMassSpec mass;      /* In the link's frame. */
  gboolean is_fastener; /* Its shapes are only seen for that reason. */
} MtMember;

typedef struct {
  MtPartId id;
  char *name;
  char *group;   /* See groups.h. A GRefString, or NULL. */
  MtRole role;   /* Of a root. */
  MtJoint joint; /* All zero in a root. */

  /* A root's place in the world, or the joint's origin in the parent's frame, in both forms. */
  MtPlacement placement;
  MtTransform origin;

  GArray *shapes;  /* MtShape. */
  GArray *members; /* MtMember. It is shared and never changed; NULL unless the part is merged. */
  MtVec3 scale;
  MtColour colour; /* Replaces the colours of its files, unless its alpha is zero. */
  MtMassSpec mass;
  gboolean has_friction;
  double friction;
  MtVec3 force; /* In a simulation: newtons in the world's axes, on its centre of mass. */

  /* See slot.h. The array of MtSlot is shared and never changed, and may be NULL. */
  GArray *slots;
  gboolean has_rank;
  guint rank;

  /* See path.h. The array of MtPlacement is shared and never changed, and may be NULL. */
  GArray *path;
  int path_order; /* One with a lower number goes in earlier. */

  GArray *sensors; /* MtSensor. It is shared and never changed, and may be NULL. */

  char *planning_group; /* See kinematics/planning-groups.h. A GRefString, or NULL. */

  char *foreign; /* See foreign.h. */
  char *mjcf;    /* See kept-mjcf.h. */

  /* See construct.h. The array of MtShape is shared and never changed; NULL if all are plain. */
  GArray *built;
  char *failure; /* Why the feature at that index cannot be built: a GRefString, or NULL. */
  guint failed_feature;

  /* The shapes and the scale, baked. Either may be NULL, and they are often the same mesh. */
  MtMesh *looks;
  MtMesh *solid;
  MtMesh *matter; /* What is weighed, if that is not the first of the solid and the looks. */
  gboolean collides_by_looks; /* No part of its tree has a shape for collision. */
  const char *problem;        /* That of the main shape, from which it is borrowed. */
} MtPart;

MtPart *mt_part_new (MtPartId id, const char *name);
MtPart *mt_part_copy (const MtPart *part);
MtPart *mt_part_ref (const MtPart *part);
void mt_part_unref (MtPart *part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPart, mt_part_unref)

static inline gboolean
mt_part_is_root (const MtPart *part)
{
  return part->joint.parent == MT_NO_PART;
}

/* Whether it hangs on a joint that is not fixed. */
static inline gboolean
mt_part_moves (const MtPart *part)
{
  return part->joint.type != MT_JOINT_FIXED;
}

/* Whether that joint can be set, and follows neither a coupling nor a loop. */
static inline gboolean
mt_part_is_driven (const MtPart *part)
{
  return mt_part_moves (part) && !part->joint.leaders && !part->joint.passive;
}

/* Its shapes as they are seen, touched and weighed: each is plain, and on. */
static inline const GArray *
mt_part_get_built (const MtPart *part)
{
  return part->built ? part->built : part->shapes;
}

/* Its looks or, if it has none, its solid. May be NULL. */
static inline const MtMesh *
mt_part_get_shown_mesh (const MtPart *part)
{
  return part->looks ? part->looks : part->solid;
}

/* May be NULL. */
static inline const MtMesh *
mt_part_get_weighed_mesh (const MtPart *part)
{
  if (part->matter)
    return part->matter;
  return part->solid ? part->solid : part->looks;
}

/* Whether the shape is one of those that its solid is made of. */
static inline gboolean
mt_part_collides_by (const MtPart *part, const MtShape *shape)
{
  return part->collides_by_looks || mt_shape_serves (shape, MT_SHAPE_FOR_COLLISION);
}

/* Whether it is said to have no mass, as a URDF's link with no <inertial> is. */
static inline gboolean
mt_part_is_weightless (const MtPart *part)
{
  return part->mass.source == MT_MASS_TYPED && part->mass.given.mass == 0;
}

static inline guint
mt_part_count_members (const MtPart *part)
{
  return part->members ? part->members->len : 0;
}

/* By its number, from 1. */
static inline const MtMember *
mt_part_get_member (const MtPart *part, guint number)
{
  return &g_array_index (part->members, MtMember, number - 1);
}

/* The name of the member that the shape came with, or else the part's. */
static inline const char *
mt_part_name_shape (const MtPart *part, const MtShape *shape)
{
  return shape->member > 0 ? mt_part_get_member (part, shape->member)->name : part->name;
}

static inline guint
mt_part_count_sensors (const MtPart *part)
{
  return part->sensors ? part->sensors->len : 0;
}

static inline const MtSensor *
mt_part_get_sensor (const MtPart *part, guint index)
{
  return &g_array_index (part->sensors, MtSensor, index);
}

/* NULL if it has none of that name. */
const MtSensor *mt_part_find_sensor (const MtPart *part, const char *name);

/* Gives a draft's part a list of sensors of its own. */
GArray *mt_part_edit_sensors (MtPart *part);

/* Gives a draft's part a copy of @sensor, in place of any of its name. */
gboolean mt_part_put_sensor (MtPart *part, const MtSensor *sensor, GError **error);

/* Carries a draft's part's sensors along with a map of its coordinates, which may scale or mirror.
 */
void mt_part_move_sensors (MtPart *part, const MtTransform *map);

/* Gives a draft's part a list of members of its own. */
GArray *mt_part_edit_members (MtPart *part);

/* Appends a copy of @member to such a list, and returns its number. */
guint mt_members_add (GArray *members, const MtMember *member);

/* Removes a shape of a draft's part, and its member too if that has no other. */
void mt_part_remove_shape (MtPart *part, guint index);

/* Moves the masses that were given, a draft's part's and its members', within its frame. */
void mt_part_move_masses (MtPart *part, const MtTransform *motion);

/* The index of the shape that stands for the part: the first whose file is missing, or else 0. */
guint mt_part_main_shape (const MtPart *part);

/* Why one of its files could not be read, or NULL. */
const char *mt_part_get_problem (const MtPart *part);

/* "Feature 3 of “plate” (fillet)", translated; and a sentence that says that it cannot be built. */
char *mt_part_name_feature (const MtPart *part, guint index);
char *mt_part_blame_feature (const MtPart *part, guint index, const char *cause);

void mt_part_set_placement (MtPart *part, MtPlacement placement);

/* Keeps the typed angles if @origin has the rotation that they describe. */
void mt_part_set_origin (MtPart *part, MtTransform origin);

/* Forward kinematics, for one part: where it stands in its parent's frame with its joint at @value.
 */
static inline MtTransform
mt_part_get_local_frame (const MtPart *part, double value)
{
  return value != 0 ? mt_transform_compose (part->origin, mt_joint_motion (&part->joint, value))
                    : part->origin;
}
