/* What a teacher sees of the groups that work on an exercise. Each group has an assembly of its
 * own, beside the exercise's. */
#pragma once

#include "model/exercise.h"

/* "gears.groups/group-3.xml" for "gears.xml"; and with 0, that file itself. Absolute. */
char *mt_group_get_path (const char *path, guint group);

/* How many have an assembly. */
guint mt_groups_count (const char *path);

typedef struct {
  guint group;
  MtScene *scene;
  char *people; /* Those who have made attempts. */
  guint n_failed;
  guint n_made; /* As in MtScore. */
  guint n_joins;
  const MtAttempt *last;   /* May be NULL, */
  const MtAttempt *solved; /* as may the first submission that was right. */
} MtGroupRecord;

/* An array of MtGroupRecord. */
GArray *mt_records_new (void);

/* A scene that is no exercise is left out. */
void mt_records_add (GArray *records, guint group, const MtScene *scene);

#define MT_RECORD_COLUMNS 7

/* The translated cells of the table's row for @record or, with NULL, of its header. */
GStrv mt_record_list_cells (const MtGroupRecord *record);

/* The whole table, in columns. */
char *mt_records_to_text (const GArray *records);

/* A row for each attempt. */
GBytes *mt_records_to_csv (const GArray *records);

/* The local time of day. */
char *mt_attempt_describe_time (const MtAttempt *attempt);
