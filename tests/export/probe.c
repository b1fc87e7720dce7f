/* Shows the tests what MuJoCo makes of a file. It shares no code with Mortise.
 *
 *   probe FILE [set JOINT VALUE | aim ACTUATOR VALUE | key NAME | run SECONDS | show]...
 *
 * "show" prints rows with tabs between their fields, and then an empty line. */
#include <glib.h>
#include <mujoco/mujoco.h>
#include <stdio.h>

static const char *
name_of (const mjModel *model, int type, int id)
{
  const char *name = mj_id2name (model, type, id);

  return name ? name : "";
}

static int
find (const mjModel *model, int type, const char *name)
{
  const int id = mj_name2id (model, type, name);

  g_assert_cmpint (id, >=, 0);
  return id;
}

static void
print_row (const mjtNum *table, int row, int width)
{
  for (int i = 0; i < width; i++)
    printf ("\t%.17g", table[row * width + i]);
}

static void
show_contacts (const mjModel *model, const mjData *data)
{
  for (const mjContact *contact = data->contact; contact < data->contact + data->ncon; contact++)
    printf ("contact\t%s\t%s\t%.17g\n",
            name_of (model, mjOBJ_BODY, model->geom_bodyid[contact->geom1]),
            name_of (model, mjOBJ_BODY, model->geom_bodyid[contact->geom2]), contact->friction[0]);
}

static void
show_vertices (const mjModel *model, const mjData *data, int geom)
{
  const int mesh = model->geom_dataid[geom];

  for (int i = 0; i < MIN (model->mesh_vertnum[mesh], 100); i++) {
    const float *stored = model->mesh_vert + 3 * (gsize) (model->mesh_vertadr[mesh] + i);
    mjtNum point[3];

    mju_mulMatVec (point, data->geom_xmat + 9 * (gsize) geom,
                   (const mjtNum[]){ stored[0], stored[1], stored[2] }, 3, 3);
    mju_addTo3 (point, data->geom_xpos + 3 * (gsize) geom);
    printf ("vertex\t%s", name_of (model, mjOBJ_BODY, model->geom_bodyid[geom]));
    print_row (point, 0, 3);
    printf ("\n");
  }
}

static void
show (const mjModel *model, mjData *data)
{
  mj_kinematics (model, data);
  show_contacts (model, data);

  for (int i = 0; i < model->nbody; i++) {
    printf ("body\t%s", name_of (model, mjOBJ_BODY, i));
    print_row (data->xpos, i, 3);
    print_row (data->xquat, i, 4);
    print_row (model->body_mass, i, 1);
    print_row (data->xipos, i, 3);
    print_row (model->body_inertia, i, 3);
    print_row (data->ximat, i, 9);
    printf ("\n");
  }

  for (int i = 0; i < model->njnt; i++)
    printf ("joint\t%s\t%.17g\t%.17g\t%.17g\n", name_of (model, mjOBJ_JOINT, i),
            data->qpos[model->jnt_qposadr[i]], model->dof_damping[model->jnt_dofadr[i]],
            model->dof_frictionloss[model->jnt_dofadr[i]]);
  for (int i = 0; i < model->ngeom; i++)
    if (model->geom_type[i] == mjGEOM_MESH && model->geom_contype[i] == 0)
      show_vertices (model, data, i);
  printf ("\n");
}

/* A warning means that the simulation blew up, or lost contacts. */
static void
run (const mjModel *model, mjData *data, double seconds)
{
  for (long i = lround (seconds / model->opt.timestep); i > 0; i--)
    mj_step (model, data);

  for (int i = 0; i < mjNWARNING; i++)
    g_assert_cmpint (data->warning[i].number, ==, 0);
}

/* Returns how many words it took. */
static int
obey (const mjModel *model, mjData *data, char **words)
{
  if (g_str_equal (words[0], "show")) {
    show (model, data);
    return 1;
  }

  if (g_str_equal (words[0], "key")) {
    mj_resetDataKeyframe (model, data, find (model, mjOBJ_KEY, words[1]));
    return 2;
  }

  if (g_str_equal (words[0], "run")) {
    run (model, data, g_ascii_strtod (words[1], NULL));
    return 2;
  }

  if (g_str_equal (words[0], "aim"))
    data->ctrl[find (model, mjOBJ_ACTUATOR, words[1])] = g_ascii_strtod (words[2], NULL);
  else
    data->qpos[model->jnt_qposadr[find (model, mjOBJ_JOINT, words[1])]] =
      g_ascii_strtod (words[2], NULL);
  return 3;
}

int
main (int argc, char **argv)
{
  char complaint[1000];
  mjModel *model = mj_loadXML (argv[1], NULL, complaint, sizeof complaint);

  if (!model) {
    g_printerr ("%s\n", complaint);
    return 1;
  }

  mjData *data = mj_makeData (model);

  for (int i = 2; i < argc;)
    i += obey (model, data, argv + i);

  mj_deleteData (data);
  mj_deleteModel (model);
  mj_freeLastXML ();
  return 0;
}
