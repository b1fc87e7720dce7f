/* Streams the rows of a CSV file, in UTF-8, UTF-16 or any code page that keeps ASCII, and writes
 * cells. */
#pragma once

#include <glib.h>

typedef struct MtCsv MtCsv;

/* @path may also be a pipe. */
MtCsv *mt_csv_open (const char *path, GError **error);
void mt_csv_free (MtCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCsv, mt_csv_free)

/* Sets *@row to the next row without its line end, or to NULL after the last. The text may be
 * changed, and lasts until the next call. */
gboolean mt_csv_read_row (MtCsv *csv, char **row, GError **error);

/* The number of that row, from 1, as a spreadsheet shows it. */
guint mt_csv_get_row_number (const MtCsv *csv);

/* Cuts the first cell off *@rest, without its quotes and the space around it. *@rest becomes NULL
 * after the last cell. */
char *mt_csv_take_cell (char **rest, char delimiter);

/* Each appends a cell, after a comma unless it starts a line. Text that a spreadsheet would take
 * for a formula gets an apostrophe before it. */
void mt_csv_append_text (GString *table, const char *text);
void mt_csv_append_number (GString *table, double value);
