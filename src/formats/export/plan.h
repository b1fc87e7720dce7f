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
  MtMesh *mesh;      /* Of any other, in that frame. */
  MtColour colour;   /* If its alpha is not zero, it replaces those of the mesh. */
} MtPlanShape;

typedef struct {
  const MtPart *part;
  char *name;         /* The part's, unless that is "world" and may not be. */
  gboolean is_world;  /* It is so named, and stands firm at the origin. */
  MtMass mass;        /* In the part's frame. */
  gboolean is_padded; /* It moves but lacked a mass or an inertia, and was given next to none. */
  GArray *shapes;     /* MtPlanShape. */
} MtPlanBody;

typedef struct {
  const MtScene *scene;
  MtRig *rig;
  MtPlanBody *bodies; /* Parents first. */
  guint n_bodies;
  MtPlanBody **by_id; /* NULL for what is left out. */
} MtPlan;

typedef enum {
  MT_PLAN_SHAPES = 1 << 0,
  MT_PLAN_OBSTACLES = 1 << 1,
} MtPlanFlags;

/* Borrows @scene. Shapes and obstacles are left out unless they are asked for. */
MtPlan *mt_plan_new (const MtScene *scene, MtPlanFlags flags);
void mt_plan_free (MtPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPlan, mt_plan_free)

/* What to call the shape's files. */
char *mt_plan_name_files (const MtPlanBody *body, const MtPlanShape *shape);

/* Metres or radians to one of the joint's own units. */
double mt_plan_unit_of (const MtJoint *joint);

/* Attributes, with 15 significant digits however small the values. Lengths become metres. */
void mt_plan_set_numbers (xmlNode *element, const char *name, int count, const double *values);
void mt_plan_set_number (xmlNode *element, const char *name, double value);
void mt_plan_set_vec3 (xmlNode *element, const char *name, MtVec3 value);
void mt_plan_set_lengths (xmlNode *element, const char *name, MtVec3 value);
void mt_plan_set_colour (xmlNode *element, const char *name, MtColour colour);
