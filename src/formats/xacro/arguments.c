#include "formats/xacro/arguments.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/urdf/package.h"

/* Far more than a form can show. */
#define MOST_LISTED 1000
#define MOST_NAMED 40

/* ROS writes NAME:=VALUE. */
static char *
get_name (const char *argument)
{
  const gsize length = strcspn (argument, "=");

  return g_strndup (argument, length - (length > 0 && argument[length - 1] == ':'));
}

gboolean
mt_arguments_start (MtExpansion *expansion)
{
  for (const char *const *argument = expansion->options.arguments; argument && *argument;
       argument++) {
    g_autofree char *name = get_name (*argument);
    const char *equals = strchr (*argument, '=');

    if (!equals || !*name || !g_utf8_validate (*argument, -1, NULL))
      return mt_refuse (&expansion->error, _ ("The argument “%s” is not NAME=VALUE."), *argument);
    g_hash_table_insert (expansion->arguments, (gpointer) mt_expansion_keep_text (expansion, name),
                         (gpointer) (equals + 1));
  }

  return TRUE;
}

gboolean
mt_argument_declare (MtExpansion *expansion, const char *name, const char *usual)
{
  const MtOpenNeeds *needs = expansion->options.needs;

  if (!g_hash_table_contains (expansion->declared, name)) {
    g_hash_table_add (expansion->declared, (gpointer) mt_expansion_keep_text (expansion, name));
    if (needs && needs->arguments->len < MOST_LISTED)
      g_ptr_array_add (needs->arguments, g_strconcat (name, "=", usual, NULL));
  }

  return usual && !g_hash_table_contains (expansion->arguments, name);
}

void
mt_arguments_finish (const MtExpansion *expansion)
{
  g_autofree gpointer *known = g_hash_table_get_keys_as_array (expansion->declared, NULL);

  for (const char *const *argument = expansion->options.arguments; argument && *argument;
       argument++) {
    g_autofree char *name = get_name (*argument);
    g_autofree char *hint = mt_text_suggest (name, (const char *const *) known);

    if (!g_hash_table_contains (expansion->declared, name))
      mt_warn_at (expansion->warnings, expansion->root_path, 0,
                  _ ("The file has no argument “%s”.%s"), name, hint);
  }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
mt_arguments_explain (MtExpansion *expansion)
{
  guint count;
  g_autofree char **names = (char **) g_hash_table_get_keys_as_array (expansion->declared, &count);

  if (count == 0 || (expansion->options.arguments && *expansion->options.arguments))
    return;

  qsort ((gpointer) names, count, sizeof *names, compare_names);
  names[MIN (count, MOST_NAMED)] = NULL;

  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *line =
    g_strdup_printf (_ ("It may need a value for one of its arguments: %s"), list);
  g_autofree char *cause = expansion->error->message;

  expansion->error->message = g_strconcat (cause, "\n", line, count > MOST_NAMED ? " …" : "", NULL);
}

static const char *
find_package (MtExpansion *expansion, const char *name)
{
  if (!g_hash_table_contains (expansion->packages, name) && mt_expansion_spend (expansion, 1e6)) {
    g_autofree char *found = mt_urdf_find_package (expansion->root_path, name, expansion->options);
    g_autofree char *reference = g_strconcat ("package://", name, NULL);

    g_hash_table_insert (expansion->packages, (gpointer) mt_expansion_keep_text (expansion, name),
                         (gpointer) mt_expansion_keep_text (expansion, found ? found : reference));
  }

  return g_hash_table_lookup (expansion->packages, name);
}

static const char *
get_argument (MtExpansion *expansion, const char *name)
{
  const char *value = g_hash_table_lookup (expansion->arguments, name);

  mt_argument_declare (expansion, name, NULL);
  return value
           ? value
           : mt_expansion_fail (expansion,
                                _ ("The argument “%s” needs a value. Give it as --arg %s=VALUE."),
                                name, name);
}

/* As text that XML can hold. Frees @text. */
static const char *
keep_valid (MtExpansion *expansion, char *text)
{
  g_autofree char *taken = text;
  g_autofree char *valid = g_utf8_make_valid (taken, -1);

  return mt_expansion_keep_text (expansion, valid);
}

/* A download could write a secret from the environment into an export, so a variable is an
 * argument like any other. */
static const char *
get_variable (MtExpansion *expansion, const char *name, const char *usual)
{
  const gboolean is_new = !g_hash_table_contains (expansion->declared, name);

  if (!mt_argument_declare (expansion, name, usual))
    return get_argument (expansion, name);

  if (is_new && g_getenv (name))
    mt_warn_at (expansion->warnings, expansion->root_path, 0,
                _ ("The file is not shown the environment. To set %s, give it as an argument."),
                name);
  return mt_expansion_keep_text (expansion, usual);
}

const char *
mt_argument_substitute (MtExpansion *expansion, const char *command, const char *name,
                        const char *rest)
{
  if (g_str_equal (command, "arg"))
    return get_argument (expansion, name);
  if (g_str_equal (command, "find") || g_str_equal (command, "find-pkg-share"))
    return find_package (expansion, name);
  if (g_str_equal (command, "dirname") || g_str_equal (command, "cwd"))
    return keep_valid (expansion, *command == 'c' ? g_get_current_dir ()
                                                  : mt_path_resolve (expansion->path, "."));
  if (!g_str_equal (command, "env") && !g_str_equal (command, "optenv"))
    return mt_expansion_fail (expansion, _ ("There is no substitution “$(%s)”."), command);

  return get_variable (expansion, name, *command == 'o' || *rest ? rest : NULL);
}
