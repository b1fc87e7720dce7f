/* The table of exporters. From its row, each is offered by `convert`, by `readiness` and in the
 * editor. */
#pragma once

#include "base/progress.h"
#include "export/export-check.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

/* What a writer starts from. */
typedef struct {
  const MtExportModel *robot;
  const char *path; /* As the user gave it. */
  const char *name; /* The robot's own, or else that of the file. */
  guint pieces;     /* The most convex ones to a link, or 0 for the default. */
  MtOutput *output; /* For the other files. */
  const MtProgress *progress;

  char *main_file; /* Relative to the output's folder. The writer of a folder sets it. */
  GError *error;   /* A writer that fails for another cause than being cancelled sets it. */
} MtExportJob;

typedef struct {
  const char *name; /* For --to. */

  /* Untranslated. */
  const char *title;
  const char *purpose;
  const char *dialog_title;

  /* The ending that the editor proposes, or NULL if a folder is written; and those that choose this
   * format, between spaces. */
  const char *proposed;
  const char *extensions;

  /* Returns the main file, or NULL. */
  GBytes *(*write) (MtExportJob *job);

  /* Adds the MtFinding about what the format cannot hold, or holds only with a change. */
  void (*check) (GArray *findings, const MtExportModel *robot);

  /* Refuses to replace others' work. Without one, only an assembly is spared. */
  gboolean (*check_target) (const char *path, const MtOutput *output, GError **error);

  /* Compares the file with the robot; see read-back.h. Without one, it is tried in MuJoCo. */
  gboolean (*read_back) (MtExportCheck *check, const MtExportModel *robot, const char *path,
                         GError **error);

  MtExportModelFlags flags; /* With MT_EXPORT_MODEL_SHAPES it holds masses and joints. */
  gboolean has_pieces;      /* Meshes collide as convex pieces. */
  gboolean has_world;       /* The floor and the obstacles go in a file of their own. */
  gboolean has_groups;      /* It holds the planning groups. */
} MtExporter;

/* It ends with an empty row. */
extern const MtExporter mt_exporters[];

static inline gboolean
mt_exporter_is_physical (const MtExporter *exporter)
{
  return (exporter->flags & MT_EXPORT_MODEL_SHAPES) != 0;
}

/* Whether the name of @path says that it is of this format. */
gboolean mt_exporter_claims (const MtExporter *exporter, const char *path);

/* NULL if the name does not tell. */
const MtExporter *mt_exporter_guess (const char *path);

/* NULL if there is none of that name. */
const MtExporter *mt_exporter_find (const char *name);
