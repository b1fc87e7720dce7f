/* Where the parts of a scene face each other, and which circles lie there. */
#pragma once

#include "articulation/piece.h"
#include "base/progress.h"

/* A spot at which two surfaces face each other. */
typedef struct {
  MtVec3 point;
  MtVec3 normal; /* From the first piece to the second. */
  float gap;     /* Negative where they overlap a little, and -INFINITY deep inside the other. */
  float area;    /* Of the patch that it stands for. */
} MtSpot;

/* All that lies between two pieces. */
typedef struct {
  guint pieces[2];  /* The lower index first. */
  double size;      /* That of the smaller, to which gaps are compared. */
  GArray *spots;    /* MtSpot */
  gboolean touches; /* They come close enough to hold each other. */

  /* The circles of each that are close to the other, as indices (guint). */
  GArray *circles[2];
} MtInterface;

typedef struct {
  MtScene *scene;
  GArray *pieces;        /* MtPiece */
  GPtrArray *interfaces; /* MtInterface */
} MtSurvey;

/* Of the parts that have a shape, but for obstacles. NULL if it is cancelled. Thread-safe. */
MtSurvey *mt_survey_new (const MtScene *scene, const MtProgress *progress);
MtSurvey *mt_survey_ref (MtSurvey *self);
void mt_survey_unref (MtSurvey *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSurvey, mt_survey_unref)

static inline const MtPiece *
mt_survey_get_piece (const MtSurvey *survey, guint index)
{
  return &g_array_index (survey->pieces, MtPiece, index);
}
