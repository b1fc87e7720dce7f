/* The data of the export model. */
#pragma once

#include "geometry/mass.h"
#include "kinematics/kinematic-tree.h"

typedef struct {
  const MtShape *shape;
  MtShapeKind kind;  /* A primitive that is scaled out of its form becomes a mesh. */
  MtTransform frame; /* Rigid, in the part's. */
  MtVec3 size;       /* Of a primitive. */
  MtMesh *mesh;      /* Of any other, in that frame; NULL if it is missing. */
  MtColour colour;   /* If its alpha is not zero, it replaces those of the mesh. */
  gboolean is_seen;
  gboolean collides;
} MtExportShape;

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

  /* Of a planar or floating joint: the part that begins its chain, if this one ends it; and
   * whether this is a frame within. Otherwise the part itself, and FALSE. */
  const MtPart *first;
  gboolean is_within_joint;
  gboolean is_in_stack; /* It is a frame between two joints that MJCF has on one body. */

  MtControl control; /* Never MT_CONTROL_AUTO. */

  MtMass mass; /* In the part's frame. */
  MtLack lack;
  gboolean is_as_given; /* The mass is left as it was given, whatever it lacks. */

  GArray *shapes; /* MtExportShape. */
} MtExportBody;

typedef enum {
  MT_EXPORT_MODEL_SHAPES = 1 << 0,
  MT_EXPORT_MODEL_SIMULATION = 1 << 1, /* Our own, with obstacles, and with looks that are solid. */
  MT_EXPORT_MODEL_URDF = 1 << 2, /* Names and masses suit Gazebo too, but what a URDF gave stays. */
  MT_EXPORT_MODEL_SDF = 1 << 3,  /* Names suit Gazebo, and the world has no shapes. */
  MT_EXPORT_MODEL_USD = 1 << 4,
  MT_EXPORT_MODEL_OBSTACLES = 1 << 5, /* Those, and not the robot. */
} MtExportModelFlags;

typedef struct {
  const MtScene *scene;
  MtExportModelFlags flags;
  MtKinematicTree *tree;
  MtExportBody *bodies; /* Parents first. */
  guint n_bodies;
  MtExportBody **by_id; /* NULL for what is left out. */
} MtExportModel;
