#include "cli/serving.h"

#include "exercise/record.h"

#include <glib-unix.h>
#include <stdio.h>

typedef struct {
  MtHost *host;
  char *table; /* As it was last printed. */
} Serving;

static gboolean
show_table (gpointer data)
{
  Serving *self = data;
  g_autoptr (GArray) records = mt_host_list_records (self->host);
  g_autofree char *last = self->table;

  self->table = mt_records_to_text (records);
  if (records->len > 0 && g_strcmp0 (last, self->table) != 0) {
    (void) printf ("\n%s", self->table);
    (void) fflush (stdout);
  }

  return G_SOURCE_CONTINUE;
}

static gboolean
quit (gpointer loop)
{
  g_main_loop_quit (loop);
  return G_SOURCE_CONTINUE;
}

/* The invitation is flushed only once a signal ends the program in good order. */
void
mt_serving_run (MtHost *host, gboolean shows_table)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  Serving self = { .host = host };

  g_unix_signal_add (SIGINT, quit, loop);
  g_unix_signal_add (SIGTERM, quit, loop);
  if (shows_table)
    g_timeout_add (1000, show_table, &self);

  (void) fflush (stdout);
  g_main_loop_run (loop);
  g_free (self.table);
}
