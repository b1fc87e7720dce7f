#include "editor/state/contact-monitor.h"

#include "contact/collision-cache.h"
#include "contact/design.h"
#include "editor/jobs/job.h"

/* The status bar tells of one contact. A list tells of more, but must keep up with a slider. */
#define LISTED_DEPTHS 12

/* A search for contacts, with its answer. */
typedef struct {
  MtScene *scene;
  GArray *moved;
  MtContactScope scope;
  MtCollisionCache *cache;
  GArray *contacts;
} Search;

struct MtContactMonitor {
  void (*answered) (gpointer owner);
  gpointer owner;
  MtJob *job;
  MtCollisionCache *cache;
  MtScene *asked;
  Search *found;
};

static void
search_free (gpointer data)
{
  Search *search = data;

  mt_scene_unref (search->scene);
  g_array_unref (search->moved);
  mt_collision_cache_unref (search->cache);
  g_clear_pointer (&search->contacts, g_array_unref);
  g_free (search);
}

static void
search_run (gpointer data, GCancellable *cancellable)
{
  Search *search = data;

  if (search->scope.whole_robot)
    search->contacts = mt_collision_cache_find (search->cache, search->scene, search->moved,
                                                search->scope.flags, cancellable);
  else
    search->contacts =
      mt_contacts_find (search->scene, (MtPairFilter){ .moved = search->moved }, cancellable);

  mt_contacts_judge (search->contacts, search->scene, search->scope.whole_robot ? LISTED_DEPTHS : 1,
                     cancellable);
}

static void
set_found (gpointer data, gpointer search)
{
  MtContactMonitor *monitor = data;

  g_clear_pointer (&monitor->found, search_free);
  monitor->found = search;
  monitor->answered (monitor->owner);
}

MtContactMonitor *
mt_contact_monitor_new (void (*answered) (gpointer owner), gpointer owner)
{
  MtContactMonitor *monitor = g_new (MtContactMonitor, 1);

  *monitor = (MtContactMonitor){ .answered = answered,
                                 .owner = owner,
                                 .job = mt_job_new (monitor, search_run, set_found, search_free),
                                 .cache = mt_collision_cache_new () };
  return monitor;
}

void
mt_contact_monitor_free (MtContactMonitor *monitor)
{
  mt_job_free (monitor->job);
  mt_collision_cache_unref (monitor->cache);
  g_clear_pointer (&monitor->asked, mt_scene_unref);
  g_clear_pointer (&monitor->found, search_free);
  g_free (monitor);
}

void
mt_contact_monitor_ask (MtContactMonitor *monitor, const MtScene *scene, const GArray *moved,
                        MtContactScope scope)
{
  mt_scene_advance (&monitor->asked, mt_scene_ref (scene));

  if (moved->len == 0 && !scope.whole_robot) {
    mt_job_cancel (monitor->job);
    set_found (monitor, NULL);
    return;
  }

  Search *search = g_new (Search, 1);

  *search = (Search){ mt_scene_ref (scene), g_array_copy ((GArray *) moved), scope,
                      mt_collision_cache_ref (monitor->cache), NULL };
  mt_job_request (monitor->job, search);
}

const MtScene *
mt_contact_monitor_get_asked (const MtContactMonitor *monitor)
{
  return monitor->asked;
}

const GArray *
mt_contact_monitor_get_contacts (const MtContactMonitor *monitor, const MtScene **scene)
{
  *scene = monitor->found ? monitor->found->scene : NULL;
  return monitor->found ? monitor->found->contacts : NULL;
}
