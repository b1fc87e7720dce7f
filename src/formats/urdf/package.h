/* Finds the files that a URDF names, without ROS. */
#pragma once

#include "formats/open-options.h"

/* Sets *@path to the absolute path of @reference, which is written in the URDF at @referrer. Fails
 * if it is a URL, or in a package that is not found; *@path is then where it would belong. */
gboolean mt_urdf_locate (const char *referrer, const char *reference, MtOpenOptions options,
                         char **path, GError **error);

/* The package's folder, or NULL. */
char *mt_urdf_find_package (const char *referrer, const char *name, MtOpenOptions options);

gboolean mt_urdf_is_in_package (const char *reference);

/* What the folder's package.xml calls it, or "". */
char *mt_urdf_read_package_name (const char *folder);
