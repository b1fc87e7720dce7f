/* The joints of a scene in groups that make sense to a person: an arm, a neck, the wheels. */
#pragma once

#include "model/scene.h"

typedef struct {
  char *title;   /* "torso → hand", or for lone joints on one part that part's name. */
  GArray *parts; /* MtPartId: those that hang on the joints, from the root outward. */
} MtChain;

/* Every joint that can be set is in one MtChain. A chain ends where the tree branches. */
GPtrArray *mt_scene_list_chains (const MtScene *scene);

/* Whether all parts but obstacles hang together, and some joint moves. */
gboolean mt_scene_is_one_mechanism (const MtScene *scene);
