/* A headset and its wearer's hands. Places are in the room: millimetres, with z up from the floor.
 * It serves one thread. */
#pragma once

#include "model/avatar.h"
#include "render/camera.h"

#define MT_N_HAND_BONES 24

typedef struct {
  MtVec3 ends[2];
} MtBone;

typedef struct {
  MtAvatar wearer;

  /* Whether each button has just gone down. */
  gboolean undoes;
  gboolean resizes;
} MtHeadsetReading;

typedef struct MtHeadset MtHeadset;

/* It has an OpenGL context, which is current in the thread for as long as it lives. */
MtHeadset *mt_headset_open (GError **error);
void mt_headset_free (MtHeadset *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtHeadset, mt_headset_free)

/* Waits until a frame is due. FALSE when the session is over, and with no error if the wearer has
 * ended it. */
gboolean mt_headset_begin_frame (MtHeadset *self, MtHeadsetReading *reading, GError **error);

/* Of a bare hand in this frame; otherwise NULL. */
const MtBone *mt_headset_get_bones (const MtHeadset *self, MtSide side);

/* For a moment, by a @strength of up to 1. */
void mt_headset_vibrate (MtHeadset *self, MtSide side, double strength);

/* Draws into the framebuffer that is bound. @lens has all but a place. */
typedef void (*MtEyeFunc) (gpointer data, MtCamera lens, MtTransform eye);

/* Calls @draw for each eye, if it is not NULL and anything can be seen. */
gboolean mt_headset_end_frame (MtHeadset *self, MtEyeFunc draw, gpointer data, GError **error);
