/* Joins the holes of a polygon to its outline by cuts, which are run along both ways. */
#pragma once

#include "math/vec3.h"

/* @points (MtVec3) are those of the outline and then of each hole, in either direction and all
 * finite. @ends (guint) say where each of these loops ends. Returns the outline of each piece that
 * the holes leave, as a GArray of places in @points (guint); or NULL once *@steps has been counted
 * down below zero. */
GPtrArray *mt_holes_join (const GArray *points, const GArray *ends, gint64 *steps);
