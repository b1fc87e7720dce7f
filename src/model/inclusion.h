/* Where a robot within an assembly came from, and what its file said then. Its parts are like any
 * others; by this an update tells the user's edits from the vendor's. */
#pragma once

#include "model/scene.h"

/* What a file says of a link, in pieces that are each taken or kept whole. Their order is saved. */
typedef enum {
  MT_ASPECT_SHAPES,
  MT_ASPECT_MASS,
  MT_ASPECT_SENSORS,
  MT_ASPECT_ALLOWED,
  MT_ASPECT_ORIGIN, /* From here on they are about its joint. */
  MT_ASPECT_AXIS,
  MT_ASPECT_LIMITS,
  MT_ASPECT_COUPLING,
  MT_ASPECT_EFFORT,
  MT_ASPECT_SPEED,
  MT_ASPECT_RESISTANCE,
  MT_ASPECT_CONTROL,
  MT_N_ASPECTS,
} MtAspect;

typedef struct {
  char *name;    /* As it came, with the prefix. */
  char *joint;   /* The same, or NULL. */
  MtPartId part; /* It may have been deleted since. */
  double sums[MT_N_ASPECTS];
} MtIncludedLink;

#define MT_NO_MIRROR (-1)

/* Immutable once it is in a scene. */
typedef struct {
  char *name; /* Unique. Its parts came in the group of this name. */
  char *path; /* Absolute. */
  char *prefix;
  int mirror;           /* An MtAxis of its root, or MT_NO_MIRROR. */
  GPtrArray *arguments; /* Both hold strings, and are NULL-terminated. */
  GPtrArray *package_paths;
  GArray *links; /* MtIncludedLink. */
} MtInclusion;

/* The attribute that marks the other tools' elements that came with it, by its name. */
#define MT_INCLUSION_MARK "mortise-include"

MtInclusion *mt_inclusion_new (const char *name, const char *path, const char *prefix);

/* With no links yet. */
MtInclusion *mt_inclusion_new_like (const MtInclusion *like, const char *path);
void mt_inclusion_unref (MtInclusion *inclusion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtInclusion, mt_inclusion_unref)

/* It stays where it is until the next is added. */
MtIncludedLink *mt_inclusion_add_link (MtInclusion *inclusion, const char *name, const char *joint,
                                       MtPartId part);

/* Whether any of its parts is still there. One that has none left counts for nothing. */
gboolean mt_inclusion_is_present (const MtInclusion *inclusion, const MtScene *scene);

/* Those MtInclusion that are present. They are borrowed from the scene. */
GPtrArray *mt_scene_list_inclusions (const MtScene *scene);

/* The one that the part came with, or NULL. */
const MtInclusion *mt_scene_find_inclusion (const MtScene *scene, MtPartId id);

/* In place of any of its name. */
void mt_draft_put_inclusion (MtScene *draft, MtInclusion *inclusion);
