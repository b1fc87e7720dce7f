/* For a build without OpenXR: no headset opens, so none is used. */
#include "base/error.h"
#include "immersive/headset.h"

MtHeadset *
mt_headset_open (GError **error)
{
  mt_refuse (error, _ ("This Mortise was built without OpenXR, so it cannot use a headset."));
  return NULL;
}

void
mt_headset_free (MtHeadset *self)
{
  g_assert_not_reached ();
}

gboolean
mt_headset_begin_frame (MtHeadset *self, MtHeadsetReading *reading, GError **error)
{
  g_assert_not_reached ();
}

const MtBone *
mt_headset_get_bones (const MtHeadset *self, MtSide side)
{
  g_assert_not_reached ();
}

void
mt_headset_vibrate (MtHeadset *self, MtSide side, double strength)
{
  g_assert_not_reached ();
}

gboolean
mt_headset_end_frame (MtHeadset *self, MtEyeFunc draw, gpointer data, GError **error)
{
  g_assert_not_reached ();
}
