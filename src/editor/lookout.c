#include "editor/lookout.h"

#include "analysis/vigil.h"
#include "editor/job.h"

/* A search for contacts, with its answer. */
typedef struct {
  MtScene *scene;
  GArray *moved;
  MtLookoutScope scope;
  MtVigil *vigil;
  GArray *contacts;
} Search;

struct MtLookout {
  void (*answered) (gpointer owner);
  gpointer owner;
  MtJob *job;
  MtVigil *vigil;
  MtScene *asked;
  Search *found;
};

static void
search_free (gpointer data)
{
  Search *search = data;

  mt_scene_unref (search->scene);
  g_array_unref (search->moved);
  mt_vigil_unref (search->vigil);
  g_clear_pointer (&search->contacts, g_array_unref);
  g_free (search);
}

static void
search_run (gpointer data, GCancellable *cancellable)
{
  Search *search = data;

  if (search->scope.whole_robot)
    search->contacts =
      mt_vigil_look (search->vigil, search->scene, search->moved, search->scope.flags, cancellable);
  else
    search->contacts = mt_contacts_find (search->scene, search->moved, NULL, cancellable);
}

static void
set_found (gpointer data, gpointer search)
{
  MtLookout *lookout = data;

  g_clear_pointer (&lookout->found, search_free);
  lookout->found = search;
  lookout->answered (lookout->owner);
}

MtLookout *
mt_lookout_new (void (*answered) (gpointer owner), gpointer owner)
{
  MtLookout *lookout = g_new (MtLookout, 1);

  *lookout = (MtLookout){ .answered = answered,
                          .owner = owner,
                          .job = mt_job_new (lookout, search_run, set_found, search_free),
                          .vigil = mt_vigil_new () };
  return lookout;
}

void
mt_lookout_free (MtLookout *lookout)
{
  mt_job_free (lookout->job);
  mt_vigil_unref (lookout->vigil);
  g_clear_pointer (&lookout->asked, mt_scene_unref);
  g_clear_pointer (&lookout->found, search_free);
  g_free (lookout);
}

void
mt_lookout_ask (MtLookout *lookout, const MtScene *scene, const GArray *moved, MtLookoutScope scope)
{
  mt_scene_advance (&lookout->asked, mt_scene_ref (scene));

  if (moved->len == 0 && !scope.whole_robot) {
    mt_job_cancel (lookout->job);
    set_found (lookout, NULL);
    return;
  }

  Search *search = g_new (Search, 1);

  *search = (Search){ mt_scene_ref (scene), g_array_copy ((GArray *) moved), scope,
                      mt_vigil_ref (lookout->vigil), NULL };
  mt_job_request (lookout->job, search);
}

const MtScene *
mt_lookout_get_asked (const MtLookout *lookout)
{
  return lookout->asked;
}

const GArray *
mt_lookout_get_contacts (const MtLookout *lookout, const MtScene **scene)
{
  *scene = lookout->found ? lookout->found->scene : NULL;
  return lookout->found ? lookout->found->contacts : NULL;
}
