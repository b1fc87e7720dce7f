/* The sizes that make a feature. */
#pragma once

#include "model/shape.h"

/* The error does not name it. */
gboolean mt_shape_check_feature (const MtShape *shape, GError **error);
