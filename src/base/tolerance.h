/* Every tolerance, in millimetres unless it says otherwise. */
#pragma once

/* The user's threshold in a new assembly: a smaller gap is "near". */
#define MT_DEFAULT_THRESHOLD 0.5

/* Surfaces touch when neither their gap nor their overlap exceeds this. */
#define MT_TOUCH_TOLERANCE 1e-3

/* A quick gap is at most this much more than the true one. */
#define MT_GAP_TOLERANCE 8e-4

/* libccd's verdict is trusted only this far from the threshold; closer calls go to the triangles.
 */
#define MT_POLYTOPE_SLACK 5e-4

/* Rounding noise in a length, an angle in radians or a unit vector. */
#define MT_EPSILON 1e-9

/* Noise in a value that went through a saved file, which keeps nine decimals. */
#define MT_SAVED_EPSILON 1e-6

/* Hull triangles are coplanar within this share of the mesh's size: single-precision noise. */
#define MT_COPLANAR_SHARE 5e-7

/* A value in a table that is this far past a limit, in degrees or millimetres, is that limit
 * rounded. */
#define MT_LIMIT_ROUNDING 1e-3
