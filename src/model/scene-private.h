/* Shared by the files of the model that keep something in a scene. */
#pragma once

#include "model/goal.h"
#include "model/scene.h"
#include "model/timeline.h"

/* A part, and its share of the pose. */
typedef struct {
  MtPart *part;
  double value;
  double settled; /* The value in the scene that this was forked from. */
  MtTransform frame;
  gboolean edited; /* In a draft: the part is not shared with any other scene. */
  gboolean moved;  /* Its frame may differ from that in the scene that this was forked from. */
} MtSceneEntry;

struct MtScene {
  GArray *entries; /* MtSceneEntry, in rising order of ids. */
  MtPartId last_id;
  GPtrArray *poses; /* The named ones. It is shared, and so is replaced rather than changed. */
  MtSettings settings;
  GArray *allowed; /* Shared in the same way. */
  GArray *loops;   /* The same. */
  MtTimeline *timeline;
  GArray *comments;     /* Shared, or NULL. */
  GHashTable *textures; /* The same. */
  GArray *dimensions;   /* The same. */
  char *name;           /* GRefStrings, or NULL. */
  char *foreign;
  char *mjcf;
  GPtrArray *inclusions; /* Shared, or NULL. */
  MtExerciseGoal *goal;  /* The same. */
  GPtrArray *attempts;   /* The same. */
  gpointer controls;     /* What control.c has worked out, once it is asked. */
  MtRevision *revision;  /* Or NULL. */
  gint64 copied;         /* Towards MT_MAX_COPIED_TRIANGLES: the last count, and all baked since. */
};

/* NULL if there is no such part. */
MtSceneEntry *mt_scene_get_entry (const MtScene *scene, MtPartId id);

static inline MtSceneEntry *
mt_scene_entry_at (const MtScene *scene, guint index)
{
  return &g_array_index (scene->entries, MtSceneEntry, index);
}
