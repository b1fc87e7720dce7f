#include "contact/design.h"

#include "base/tolerance.h"
#include "collision/depth.h"

/* An overlap that has grown by less than this share is the one that the file has. It leaves room
 * for the facets of a shaft that is turned in its bore. */
#define SAME_DEPTH 0.25

/* The first shape of @part that is a body of the file at @path, or with NULL of any; or NULL. */
static const MtShape *
find_body (const MtPart *part, const char *path)
{
  for (guint i = 0; i < part->shapes->len; i++) {
    const MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->body && (!path || g_str_equal (shape->path, path)))
      return shape;
  }

  return NULL;
}

static gboolean
are_scaled_alike (const MtPart *a, const MtShape *in_a, const MtPart *b, const MtShape *in_b)
{
  return in_a->unit == in_b->unit && in_a->up == in_b->up &&
         mt_vec3_equal (in_a->scale, in_b->scale) && mt_vec3_equal (a->scale, b->scale);
}

/* Where the frame of the shape's file is in that of its part. */
static MtTransform
get_file_frame (const MtPart *part, const MtShape *shape)
{
  MtTransform frame = mt_placement_to_frame (shape->placement);

  frame.origin = mt_shape_get_transform (shape, part->scale).origin;
  return frame;
}

/* Where their file has @a, as seen from @b. FALSE unless they are different bodies of one. */
static gboolean
find_designed_frame (const MtPart *a, const MtPart *b, MtTransform *frame)
{
  const MtShape *in_a = find_body (a, NULL);
  const MtShape *in_b = in_a ? find_body (b, in_a->path) : NULL;

  if (!in_b || g_str_equal (in_a->body, in_b->body) || !are_scaled_alike (a, in_a, b, in_b))
    return FALSE;

  *frame =
    mt_transform_compose (get_file_frame (b, in_b), mt_transform_invert (get_file_frame (a, in_a)));
  return TRUE;
}

static void
measure_depth (const MtScene *scene, MtPartContact *pair)
{
  const MtPartPair parts = mt_part_pair (pair->moving, pair->other);

  if (pair->contact.state == MT_CONTACT_COLLIDING && pair->contact.depth == 0)
    pair->contact.depth =
      mt_contacts_measure_depth (scene, parts, mt_scene_get_frame (scene, parts.first),
                                 mt_scene_get_frame (scene, parts.second));
}

static gboolean
is_designed (const MtScene *scene, MtPartContact *pair)
{
  const MtPart *moving = mt_scene_get_part (scene, pair->moving);
  const MtPart *other = mt_scene_get_part (scene, pair->other);
  MtBody designed = { .mesh = moving->solid };

  if (!other || pair->contact.state == MT_CONTACT_CLEAR ||
      !find_designed_frame (moving, other, &designed.frame))
    return FALSE;

  const MtBody host = { other->solid, MT_TRANSFORM_IDENTITY };
  const MtTransform present =
    mt_transform_compose (mt_transform_invert (mt_scene_get_frame (scene, other->id)),
                          mt_scene_get_frame (scene, moving->id));
  MtVec3 where;

  if (mt_transform_is_near (&present, &designed.frame, MT_SAVED_EPSILON))
    return TRUE;
  if (pair->contact.state != MT_CONTACT_COLLIDING)
    return mt_contact_test (&designed, &host, mt_scene_get_settings (scene).threshold).within;
  if (!mt_contact_collides (&designed, &host, &where))
    return FALSE;

  measure_depth (scene, pair);
  return pair->contact.depth <= (1 + SAME_DEPTH) * mt_depth_measure (&designed, &host);
}

static int
compare_designed_last (gconstpointer a, gconstpointer b)
{
  return ((const MtPartContact *) a)->is_designed - ((const MtPartContact *) b)->is_designed;
}

void
mt_contacts_judge (GArray *contacts, const MtScene *scene, guint n_depths,
                   GCancellable *cancellable)
{
  MtPartContact *pairs = (MtPartContact *) contacts->data;

  for (guint i = 0; i < contacts->len && !g_cancellable_is_cancelled (cancellable); i++)
    pairs[i].is_designed = is_designed (scene, &pairs[i]);

  /* The sort is stable. */
  g_array_sort (contacts, compare_designed_last);

  for (guint i = 0; i < MIN (contacts->len, n_depths) && !g_cancellable_is_cancelled (cancellable);
       i++)
    measure_depth (scene, &pairs[i]);
}
