/* The diffuse colours and textures in the material libraries of an OBJ file. */
#pragma once

#include "geometry/image.h"
#include "math/vec3.h"

typedef struct MtObjMaterials MtObjMaterials;

MtObjMaterials *mt_obj_materials_new (void);
void mt_obj_materials_free (MtObjMaterials *materials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtObjMaterials, mt_obj_materials_free)

/* Reads what an "mtllib" statement of the file @referrer names. What cannot be read is left out.
 * Returns the name of the last material so far, or NULL. It lasts as long as @materials. */
const char *mt_obj_materials_load (MtObjMaterials *materials, const char *referrer,
                                   const char *names);

/* Red, green and blue from 0 to 1, or NULL. */
const MtVec3 *mt_obj_materials_find (const MtObjMaterials *materials, const char *name);

/* Or NULL. */
const MtImage *mt_obj_materials_find_image (const MtObjMaterials *materials, const char *name);
