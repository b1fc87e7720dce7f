#include "share/presence.h"

#include "base/limits.h"
#include "share/limits.h"
#include "share/message.h"

#define LONGEST_NAME 120

static void
clear_held (gpointer held)
{
  g_free (((MtHeldPart *) held)->name);
}

MtPresence
mt_presence_new (void)
{
  const MtPresence presence = { .selection = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                                .held = g_array_new (FALSE, FALSE, sizeof (MtHeldPart)) };

  g_array_set_clear_func (presence.held, clear_held);
  return presence;
}

void
mt_presence_clear (MtPresence *presence)
{
  g_clear_pointer (&presence->selection, g_ptr_array_unref);
  g_clear_pointer (&presence->held, g_array_unref);
}

/* So that the longest lists still fit into a small message. */
static gboolean
has_room (guint count, const char *name)
{
  return count < MT_MAX_SHOWN_PARTS && strlen (name) <= LONGEST_NAME;
}

void
mt_presence_select (MtPresence *presence, const char *name)
{
  if (has_room (2 * presence->selection->len, name))
    g_ptr_array_add (presence->selection, g_strdup (name));
}

void
mt_presence_hold (MtPresence *presence, const char *name, MtTransform frame)
{
  if (has_room (presence->held->len, name))
    g_array_append_vals (presence->held, &(MtHeldPart){ g_strdup (name), frame }, 1);
}

static GVariant *
pack_frame (MtTransform frame)
{
  const MtVec3 angles = mt_transform_to_angles (&frame);

  return g_variant_new (MT_FRAME_TYPE, frame.origin.x, frame.origin.y, frame.origin.z, angles.x,
                        angles.y, angles.z);
}

/* NULL if there is nobody. */
static GVariant *
pack_avatar (const MtAvatar *avatar)
{
  GVariantBuilder hands;

  if (avatar->scale == 0)
    return NULL;

  g_variant_builder_init (&hands, G_VARIANT_TYPE_ARRAY);
  for (int side = 0; side < MT_N_SIDES; side++)
    g_variant_builder_add (&hands, "(bb@*)", avatar->hands[side].is_tracked,
                           avatar->hands[side].is_closed, pack_frame (avatar->hands[side].frame));

  return g_variant_new ("(d@*@*)", avatar->scale, pack_frame (avatar->head),
                        g_variant_builder_end (&hands));
}

GVariant *
mt_presence_pack (const MtPresence *presence)
{
  const MtViewpoint view = presence->viewpoint;
  const MtVec3 at = presence->pointer;
  GVariantBuilder held;

  g_variant_builder_init (&held, G_VARIANT_TYPE ("a(s" MT_FRAME_TYPE ")"));
  for (guint i = 0; i < presence->held->len; i++) {
    const MtHeldPart *part = &g_array_index (presence->held, MtHeldPart, i);

    g_variant_builder_add (&held, "(s@*)", part->name, pack_frame (part->frame));
  }

  return g_variant_new ("(m(ddd)^asm((ddd)dddb)@*m@" MT_AVATAR_TYPE ")", presence->has_pointer,
                        at.x, at.y, at.z, presence->selection->pdata, view.distance > 0,
                        view.target.x, view.target.y, view.target.z, view.distance, view.yaw,
                        view.pitch, view.orthographic, g_variant_builder_end (&held),
                        pack_avatar (&presence->avatar));
}

static gboolean
is_sound (MtVec3 v)
{
  return mt_vec3_is_within (v, MT_MAX_MAGNITUDE);
}

/* Takes @packed. */
static gboolean
unpack_frame (GVariant *packed, MtTransform *frame)
{
  g_autoptr (GVariant) taken = packed;
  MtVec3 angles;
  MtVec3 at;

  g_variant_get (taken, MT_FRAME_TYPE, &at.x, &at.y, &at.z, &angles.x, &angles.y, &angles.z);
  if (!is_sound (at) || !is_sound (angles))
    return FALSE;

  *frame = mt_transform_from_angles (at, angles);
  return TRUE;
}

static MtAvatar
unpack_avatar (GVariant *packed)
{
  g_autoptr (GVariantIter) hands = NULL;
  MtAvatar avatar = { 0 };
  GVariant *frame;

  g_variant_get (packed, "(d@*a*)", &avatar.scale, &frame, &hands);
  if (!unpack_frame (frame, &avatar.head) ||
      !(avatar.scale >= MT_MIN_SCALE && avatar.scale <= MT_MAX_MAGNITUDE))
    return (MtAvatar){ 0 };

  for (MtAvatarHand *hand = avatar.hands;
       hand < avatar.hands + MT_N_SIDES &&
       g_variant_iter_next (hands, "(bb@*)", &hand->is_tracked, &hand->is_closed, &frame);
       hand++)
    hand->is_tracked &= unpack_frame (frame, &hand->frame);

  return avatar;
}

MtPresence
mt_presence_unpack (GVariant *packed)
{
  MtPresence presence = mt_presence_new ();
  MtViewpoint *view = &presence.viewpoint;
  g_autoptr (GVariantIter) selection = NULL;
  g_autoptr (GVariantIter) held = NULL;
  g_autoptr (GVariant) avatar = NULL;
  const char *name;
  GVariant *place;
  MtTransform frame;
  MtVec3 at;

  g_variant_get (packed, "(m(ddd)asm((ddd)dddb)a*m@*)", &presence.has_pointer, &at.x, &at.y, &at.z,
                 &selection, NULL, &view->target.x, &view->target.y, &view->target.z,
                 &view->distance, &view->yaw, &view->pitch, &view->orthographic, &held, &avatar);
  presence.has_pointer = presence.has_pointer && is_sound (at);
  presence.pointer = presence.has_pointer ? at : MT_VEC3_ZERO;
  if (!is_sound (view->target) || !is_sound (mt_vec3 (view->distance, view->yaw, view->pitch)) ||
      view->distance < MT_MIN_SCALE || fabs (view->pitch) > G_PI_2)
    *view = (MtViewpoint){ 0 };

  while (g_variant_iter_next (selection, "&s", &name))
    mt_presence_select (&presence, name);

  while (g_variant_iter_next (held, "(&s@*)", &name, &place))
    if (unpack_frame (place, &frame))
      mt_presence_hold (&presence, name, frame);

  if (avatar)
    presence.avatar = unpack_avatar (avatar);
  return presence;
}

MtPerson *
mt_person_new (MtPerson person)
{
  return g_atomic_rc_box_dup (sizeof person, &person);
}

MtPerson *
mt_person_ref (const MtPerson *person)
{
  return g_atomic_rc_box_acquire ((MtPerson *) person);
}

static void
clear_person (gpointer data)
{
  MtPerson *person = data;

  g_free (person->name);
  mt_presence_clear (&person->presence);
}

void
mt_person_unref (MtPerson *person)
{
  g_atomic_rc_box_release_full (person, clear_person);
}

/* From GNOME's palette, without the blue of one's own selection and the red of a collision. White
 * letters can be read on each. */
MtColour
mt_person_colour (guint index)
{
  static const MtColour colours[] = {
    { 38, 162, 105, 255 }, { 230, 97, 0, 255 },   { 145, 65, 172, 255 }, { 33, 144, 164, 255 },
    { 213, 97, 153, 255 }, { 152, 106, 68, 255 }, { 94, 92, 100, 255 },  { 26, 95, 180, 255 },
  };

  return colours[index % G_N_ELEMENTS (colours)];
}
