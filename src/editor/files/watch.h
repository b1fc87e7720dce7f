/* Watches the mesh files of a document. When some have changed on disk and then been left alone for
 * a moment, it emits "stale" (GStrv) with their paths. */
#pragma once

#include "document/document.h"

#define MT_TYPE_WATCH (mt_watch_get_type ())
G_DECLARE_FINAL_TYPE (MtWatch, mt_watch, MT, WATCH, GObject)

/* It borrows @document. */
MtWatch *mt_watch_new (MtDocument *document);
