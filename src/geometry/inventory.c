#include "geometry/inventory.h"

#include "geometry/bodies.h"
#include "geometry/product-tree.h"

static void
clear_record (gpointer data)
{
  const MtBodyRecord *record = data;

  g_free (record->name);
  g_free (record->place);
}

GArray *
mt_inventory_new (void)
{
  GArray *inventory = g_array_new (FALSE, FALSE, sizeof (MtBodyRecord));

  g_array_set_clear_func (inventory, clear_record);
  return inventory;
}

void
mt_inventory_add (GArray *inventory, const char *name, const char *place, MtSignature signature)
{
  const MtBodyRecord record = { g_strdup (name), g_strdup (place), signature };

  g_array_append_val (inventory, record);
}

static gpointer
list_bodies (const MtMesh *mesh)
{
  const GArray *bodies = mt_mesh_get_bodies (mesh);
  g_autoptr (GArray) places = mt_mesh_place_bodies (mesh);
  GArray *inventory = mt_inventory_new ();

  for (guint i = 0; i < bodies->len; i++) {
    const MtMeshBody *body = &g_array_index (bodies, MtMeshBody, i);

    mt_inventory_add (inventory, body->name, g_array_index (places, MtBodyPlace, i).place,
                      mt_mesh_get_signature (body->mesh));
  }

  return inventory;
}

GArray *
mt_mesh_take_inventory (const MtMesh *mesh, gboolean of_bodies)
{
  if (of_bodies)
    return g_array_ref ((GArray *) mt_mesh_derive (mesh, MT_MESH_SLOT_INVENTORY, list_bodies,
                                                   (GDestroyNotify) g_array_unref));

  GArray *inventory = mt_inventory_new ();

  mt_inventory_add (inventory, NULL, "", mt_mesh_get_signature (mesh));
  return inventory;
}

guint
mt_inventory_find (const GArray *inventory, const char *name)
{
  for (guint i = 0; i < inventory->len; i++)
    if (g_strcmp0 (mt_inventory_at (inventory, i)->name, name) == 0)
      return i;

  return MT_NO_BODY;
}

gboolean
mt_inventory_is_same (const GArray *a, const GArray *b)
{
  gboolean same = a->len == b->len;

  for (guint i = 0; same && a != b && i < a->len; i++) {
    const MtBodyRecord *first = mt_inventory_at (a, i);
    const MtBodyRecord *second = mt_inventory_at (b, i);

    same = g_strcmp0 (first->name, second->name) == 0 &&
           g_str_equal (first->place, second->place) &&
           mt_signature_is_same (first->signature, second->signature);
  }

  return same;
}
