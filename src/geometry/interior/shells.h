/* The closed surfaces that a mesh falls into; see geometry/interior.h. */
#pragma once

#include "geometry/mass.h"
#include "geometry/mesh.h"

typedef enum {
  MT_SHELL_CLOSED,
  MT_SHELL_REPAIRED, /* A solid that lacked some faces, or that other shells shut. */
  MT_SHELL_VESSEL,   /* Open on purpose, so it has no inside. Its caps only serve to weigh it. */
  MT_SHELL_SHEET,    /* Even caps would enclose nothing, and it has none. */
} MtShellKind;

typedef struct {
  guint32 at[3]; /* Of the interior's points. */
} MtShellFace;

#define MT_NO_SHELL G_MAXUINT

/* But for a sheet, a closed surface whose faces point away from what it encloses. */
typedef struct {
  MtShellKind kind;
  guint first, count; /* Of the interior's faces. */
  guint n_caps;       /* So many of them, the last, are not the mesh's. */
  guint run;          /* That of its first face in the mesh. */
  guint cavity_of;    /* The shell that it is a cavity in, or MT_NO_SHELL. */
  gboolean tangled;   /* It may well pass through itself. */
  double sense;       /* From 1 if the mesh has it all facing out, to -1 if all facing in. */
  MtBox box;
  MtMass body; /* Of what it encloses. The mass is the volume. */
} MtShell;

typedef struct {
  GArray *points;     /* MtVec3. */
  GArray *faces;      /* MtShellFace. */
  GArray *shells;     /* MtShell, the largest first. They may overlap. */
  guint8 *enclosing;  /* For each run of the mesh, whether it has faces in more than sheets. */
  double crack_width; /* How far the faces were moved, at most, to close cracks. */
  int facing;         /* 1 if the mesh bounds its solids as it is, -1 if inside out, and else 0. */
} MtInterior;

static inline MtShell *
mt_interior_shell (const MtInterior *interior, guint index)
{
  return &g_array_index (interior->shells, MtShell, index);
}

static inline MtTriangle
mt_interior_triangle (const MtInterior *interior, guint face)
{
  const MtVec3 *points = (const MtVec3 *) interior->points->data;
  const guint32 *at = g_array_index (interior->faces, MtShellFace, face).at;

  return (MtTriangle){ { points[at[0]], points[at[1]], points[at[2]] } };
}

static inline gboolean
mt_shell_is_solid (const MtShell *shell)
{
  return shell->kind <= MT_SHELL_REPAIRED;
}

/* The body that @runs, the mesh's or NULL, declare it to be part of. */
static inline guint
mt_shell_get_body (const MtShell *shell, const GArray *runs)
{
  return runs && runs->len > 0 ? g_array_index (runs, MtMeshRun, shell->run).body : 0;
}
