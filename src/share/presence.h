/* What the others see of a person in a lab. */
#pragma once

#include "geometry/mesh.h"
#include "model/avatar.h"

/* A part that is being dragged, and where it is now. */
typedef struct {
  char *name;
  MtTransform frame;
} MtHeldPart;

/* As in MtCamera. */
typedef struct {
  MtVec3 target;
  double distance; /* 0 for someone who has no window. */
  double yaw;
  double pitch;
  gboolean orthographic;
} MtViewpoint;

typedef struct {
  gboolean has_pointer;
  MtVec3 pointer;
  MtViewpoint viewpoint;
  GPtrArray *selection; /* The names of parts. */
  GArray *held;         /* MtHeldPart. */
  MtAvatar avatar;
} MtPresence;

MtPresence mt_presence_new (void);
void mt_presence_clear (MtPresence *presence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPresence, mt_presence_clear)

/* Each leaves out what is past MT_MAX_SHOWN_PARTS. */
void mt_presence_select (MtPresence *presence, const char *name);
void mt_presence_hold (MtPresence *presence, const char *name, MtTransform frame);

/* A floating MT_PRESENCE_TYPE, and back. Numbers that no view can have are left out. */
GVariant *mt_presence_pack (const MtPresence *presence);
MtPresence mt_presence_unpack (GVariant *packed);

/* Immutable and reference-counted. */
typedef struct {
  guint number; /* Unique among those who are there. */
  char *name;
  guint colour; /* See mt_person_colour (). */
  gboolean only_watches;
  MtPresence presence;
} MtPerson;

/* Takes the name and the presence. */
MtPerson *mt_person_new (MtPerson person);
MtPerson *mt_person_ref (const MtPerson *person);
void mt_person_unref (MtPerson *person);

MtColour mt_person_colour (guint index);
