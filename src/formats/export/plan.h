/* A robot as simulators want it: rigid frames, shapes with nothing left to scale or mirror, and a
 * mass on all that moves. The writers of URDF and MJCF both start from this. */
#pragma once

#include "formats/xml/attributes.h"
#include "kinematics/rig.h"

typedef struct {
  const MtShape *shape;
  MtShapeKind kind;  /* A primitive that is scaled out of its form becomes a mesh. */
  MtTransform frame; /* Rigid, in the part's. */
  MtVec3 size;       /* Of a primitive. */
  MtMesh *mesh;      /* Of any other, in that frame; NULL if it is missing. */
  MtColour colour;   /* If its alpha is not zero, it replaces those of the mesh. */
  gboolean collides;
} MtPlanShape;

/* What keeps a part's own mass from being simulated, and so what it gets instead. */
typedef enum {
  MT_LACKS_NOTHING,
  MT_LACKS_WEIGHT,  /* Its link has no mass: that of its shapes at the default density. */
  MT_LACKS_MATTER,  /* Nor any shape: a token mass. */
  MT_LACKS_INERTIA, /* That of a small ball. */
  MT_LACKS_SENSE,   /* Its inertia is impossible: the nearest possible one. */
} MtLack;

typedef struct {
  const MtPart *part;
  char *name;        /* The part's, unless a simulator keeps that for itself. */
  char *joint_name;  /* The same, or NULL for a root. */
  gboolean is_world; /* It is named "world", and stands firm at the origin. */

  /* Of a URDF's planar or floating joint: the part that begins its chain, if this one ends it; and
   * whether this is a frame within. Otherwise the part itself, and FALSE. */
  const MtPart *first;
  gboolean is_within_joint;

  MtMass mass; /* In the part's frame. */
  MtLack lack;
  gboolean is_as_given; /* The mass is left as it was given, whatever it lacks. */

  GArray *shapes; /* MtPlanShape. */
} MtPlanBody;

typedef enum {
  MT_PLAN_SHAPES = 1 << 0,
  MT_PLAN_SIMULATION = 1 << 1, /* Our own, with obstacles, and with looks that are solid. */
  MT_PLAN_URDF = 1 << 2,       /* Names and masses suit Gazebo too, but what a URDF gave stays. */
} MtPlanFlags;

typedef struct {
  const MtScene *scene;
  MtPlanFlags flags;
  MtRig *rig;
  MtPlanBody *bodies; /* Parents first. */
  guint n_bodies;
  MtPlanBody **by_id; /* NULL for what is left out. */
} MtPlan;

/* Borrows @scene. Shapes are left out unless they are asked for. */
MtPlan *mt_plan_new (const MtScene *scene, MtPlanFlags flags);
void mt_plan_free (MtPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPlan, mt_plan_free)

/* A sentence on what the body's mass lacks and what is done about it, or NULL. */
char *mt_plan_describe_lack (const MtPlanBody *body);

/* What to call the shape's files. */
char *mt_plan_name_files (const MtPlanBody *body, const MtPlanShape *shape);

/* Metres or radians to one of the joint's own units. */
double mt_plan_unit_of (const MtJoint *joint);

/* Attributes, with 15 significant digits however small the values. Lengths become metres. */
void mt_plan_set_numbers (xmlNode *element, const char *name, int count, const double *values);
void mt_plan_set_number (xmlNode *element, const char *name, double value);
void mt_plan_set_limit (xmlNode *element, const char *name, double value);
void mt_plan_set_vec3 (xmlNode *element, const char *name, MtVec3 value);
void mt_plan_set_lengths (xmlNode *element, const char *name, MtVec3 value);
void mt_plan_set_colour (xmlNode *element, const char *name, MtColour colour);
