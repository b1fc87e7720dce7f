/* One revision of an assembly, in one pose. A scene is immutable and reference-counted, shares
 * unchanged parts with the scene that it was made from, and may be read from any thread. */
#pragma once

#include "collision/body.h"
#include "model/part.h"
#include "model/revision.h"

typedef struct MtScene MtScene;

typedef struct {
  double threshold;
  gboolean has_floor;
  double floor; /* Its height. */
} MtSettings;

MtScene *mt_scene_new (void);
MtScene *mt_scene_ref (const MtScene *scene);
void mt_scene_unref (MtScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtScene, mt_scene_unref)

/* Replaces *@scene with @edited, which it takes. If that is NULL, as from an edit that failed, it
 * returns FALSE and leaves *@scene alone. */
gboolean mt_scene_advance (MtScene **scene, MtScene *edited);

MtSettings mt_scene_get_settings (const MtScene *scene);

/* The robot's own name, or NULL if it goes by that of its file. */
const char *mt_scene_get_name (const MtScene *scene);

/* See foreign.h. */
const char *mt_scene_get_foreign (const MtScene *scene);

/* The absolute path of each texture that foreign XML names, by that name; or NULL. */
GHashTable *mt_scene_get_textures (const MtScene *scene);

/* See dimensions.h. */
const GArray *mt_scene_get_dimensions (const MtScene *scene);

/* Those of the file that it was read from, or NULL. Only formats/xml/comments.h looks into them. */
const GArray *mt_scene_get_comments (const MtScene *scene);

/* That which was made while its file was opened, or NULL. Edits do not keep it. */
const MtRevision *mt_scene_get_revision (const MtScene *scene);

/* Parts are kept in the order in which they were added. */
guint mt_scene_count_parts (const MtScene *scene);
const MtPart *mt_scene_part_at (const MtScene *scene, guint index);

/* The highest that any part has had. */
MtPartId mt_scene_get_last_id (const MtScene *scene);

/* NULL if the scene has no such part. */
const MtPart *mt_scene_get_part (const MtScene *scene, MtPartId id);

/* The part of that name, or the part that hangs on the joint of that name.
 * The error suggests the nearest name. */
const MtPart *mt_scene_find_part (const MtScene *scene, const char *name, GError **error);
const MtPart *mt_scene_find_joint (const MtScene *scene, const char *name, GError **error);

/* Empty for a root. */
const char *mt_scene_name_parent (const MtScene *scene, const MtPart *part);

/* @wanted, or else the first free one of "@wanted 2", "@wanted 3" and so on. */
char *mt_scene_free_part_name (const MtScene *scene, const char *wanted);

/* The same for the joint of the part @holder, which may keep its own name. */
char *mt_scene_free_joint_name (const MtScene *scene, const char *wanted, MtPartId holder);

/* Refuses a scene with a feature that cannot be built, for whatever would be wrong without it. */
gboolean mt_scene_check_built (const MtScene *scene, GError **error);

/* The functions below take the id of a part that is in the scene. */

double mt_scene_get_value (const MtScene *scene, MtPartId id);

/* MT_NO_PART gives the world's own frame. */
MtTransform mt_scene_get_frame (const MtScene *scene, MtPartId id);

/* The part's place in the world; for a root, with its angles as typed. */
MtPlacement mt_scene_get_placement (const MtScene *scene, MtPartId id);

MtJointLine mt_scene_get_joint_line (const MtScene *scene, MtPartId id);

/* The part's solid where it stands. Refuses a part that has none, and says why. */
gboolean mt_scene_get_body (const MtScene *scene, MtPartId id, MtBody *body, GError **error);

/* Whether @id is @ancestor or hangs on it, however indirectly. */
gboolean mt_scene_is_carried_by (const MtScene *scene, MtPartId id, MtPartId ancestor);

/* Whether it hangs on nothing, and carries nothing. */
gboolean mt_scene_stands_alone (const MtScene *scene, MtPartId id);

MtPartId mt_scene_get_root (const MtScene *scene, MtPartId id);

/* Holds what is drawn of the part, or else its origin. MT_NO_PART gives the box of all parts. */
MtBox mt_scene_get_bounds (const MtScene *scene, MtPartId id);

typedef struct {
  const MtPart *part;
  guint depth; /* 0 for a root. */
} MtOutlineRow;

/* All parts as MtOutlineRow, each followed by what hangs on it. */
GArray *mt_scene_outline (const MtScene *scene);

/* Where mt_scene_part_at () finds it. */
guint mt_scene_index_of (const MtScene *scene, MtPartId id);
