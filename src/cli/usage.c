/* GOption is not used: it converts words to and from the locale's character set, which in the C
 * locale loses every name that is not ASCII, and it cannot suggest the option that was meant. */
#include "cli/usage.h"

#include "base/text.h"

static const MtOption json_option = { "json", NULL, N_ ("Print one JSON object"), MT_OPTION_ONCE };
static const MtOption dry_run_option = { "dry-run", NULL, N_ ("Leave the file as it is"),
                                         MT_OPTION_ONCE };

/* "--name", or for a single letter "-n". */
static char *
spell (const MtOption *option)
{
  return g_strconcat (option->name[1] ? "--" : "-", option->name, NULL);
}

static GPtrArray *
list_commands (void)
{
  static const MtCommand *const lists[] = {
    mt_file_commands,    mt_features_commands, mt_part_commands,      mt_contact_commands,
    mt_joint_commands,   mt_mate_commands,     mt_slot_commands,      mt_robot_commands,
    mt_check_commands,   mt_reach_commands,    mt_workspace_commands, mt_timeline_commands,
    mt_motion_commands,  mt_move_commands,     mt_simulate_commands,  mt_mass_commands,
    mt_convert_commands, mt_render_commands
  };
  GPtrArray *commands = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const MtCommand *command = lists[i]; command->name; command++)
      g_ptr_array_add (commands, (gpointer) command);

  return commands;
}

static GPtrArray *
list_options (const MtCommand *command)
{
  GPtrArray *options = g_ptr_array_new ();

  for (const MtOption *option = command->options; option && option->name; option++)
    g_ptr_array_add (options, (gpointer) option);

  if (command->robot == MT_ROBOT_CREATED || command->robot == MT_ROBOT_EDITED)
    g_ptr_array_add (options, (gpointer) &dry_run_option);
  g_ptr_array_add (options, (gpointer) &json_option);

  return options;
}

const MtCommand *
mt_usage_find_command (const char *name, GError **error)
{
  g_autoptr (GPtrArray) commands = list_commands ();
  g_autofree const char **names = g_new0 (const char *, commands->len + 1);

  for (guint i = 0; i < commands->len; i++) {
    const MtCommand *command = g_ptr_array_index (commands, i);

    if (g_str_equal (command->name, g_str_equal (name, "center") ? "centre" : name))
      return command;
    names[i] = command->name;
  }

  g_autofree char *hint = mt_text_suggest (name, names);

  mt_refuse (error, _ ("There is no command “%s”.%s"), name, hint);
  return NULL;
}

static const MtOption *
find_option (const MtCommand *command, const char *word, GError **error)
{
  g_autoptr (GPtrArray) options = list_options (command);
  g_auto (GStrv) names = g_new0 (char *, options->len + 1);

  for (guint i = 0; i < options->len; i++) {
    const MtOption *option = g_ptr_array_index (options, i);

    names[i] = spell (option);
    if (g_str_equal (names[i], word))
      return option;
  }

  g_autofree char *hint = mt_text_suggest (word, (const char *const *) names);

  mt_refuse (error, _ ("“%s” has no option “%s”.%s"), command->name, word, hint);
  return NULL;
}

/* Reads "--name", "--name VALUE" or "--name=VALUE", and leaves *@words on the last word used. */
static gboolean
parse_option (const MtCommand *command, char *const **words, MtCall *call, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (**words, "=", 2);
  const MtOption *option = find_option (command, halves[0], error);
  const char *value = halves[1];

  if (!option)
    return FALSE;
  if (!option->value && value)
    return mt_refuse (error, _ ("%s takes no value."), halves[0]);

  if (option->value && !value) {
    value = *++*words;
    if (!value || g_str_has_prefix (value, "--"))
      return mt_refuse (error, _ ("%s needs a value: %s."), halves[0], option->value);
  }

  if (!g_hash_table_contains (call->options, option->name))
    g_hash_table_insert (call->options, (gpointer) option->name,
                         g_ptr_array_new_with_free_func (g_free));
  else if (value && option->use != MT_OPTION_REPEATED)
    return mt_refuse (error, _ ("%s is given twice."), halves[0]);

  g_ptr_array_add (g_hash_table_lookup (call->options, option->name),
                   g_strdup (value ? value : ""));
  return TRUE;
}

static char *
synopsis (const MtCommand *command)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "mortise-cli %s %s", command->name, command->arguments);
  for (const MtOption *option = command->options; option && option->name; option++) {
    g_autofree char *word = spell (option);
    g_autofree char *use = g_strjoin (" ", word, option->value, NULL);

    g_string_append_printf (text, option->use == MT_OPTION_REQUIRED ? " %s" : " [%s]", use);
  }

  return g_string_free (text, FALSE);
}

static gboolean
check_complete (const MtCommand *command, const MtCall *call, GError **error)
{
  g_auto (GStrv) wanted = g_strsplit (command->arguments, " ", -1);
  g_autofree char *usage = synopsis (command);
  const gboolean open_ended = g_str_has_suffix (command->arguments, "...]");
  const guint most = g_strv_length (wanted);
  const guint least = most - g_str_has_suffix (command->arguments, "]");

  if (call->arguments->len < least)
    return mt_refuse (error, _ ("%s is missing. Usage: %s"), wanted[call->arguments->len], usage);
  if (call->arguments->len > most && !open_ended)
    return mt_refuse (error, _ ("“%s” is one argument too many. Usage: %s"),
                      (const char *) g_ptr_array_index (call->arguments, most), usage);

  for (const MtOption *option = command->options; option && option->name; option++) {
    g_autofree char *word = spell (option);

    if (option->use == MT_OPTION_REQUIRED && !g_hash_table_contains (call->options, option->name))
      return mt_refuse (error, _ ("%s is missing. Usage: %s"), word, usage);
  }

  return TRUE;
}

gboolean
mt_usage_parse (const MtCommand *command, char *const *words, MtCall *call, GError **error)
{
  gboolean options_ended = FALSE;

  for (; *words; words++) {
    if (options_ended || **words != '-')
      g_ptr_array_add (call->arguments, g_strdup (*words));
    else if (g_str_equal (*words, "--"))
      options_ended = TRUE;
    else if (!parse_option (command, &words, call, error))
      return FALSE;
  }

  return check_complete (command, call, error);
}

static void
explain_program (GString *text)
{
  g_autoptr (GPtrArray) commands = list_commands ();

  g_string_append_printf (text, "%s mortise-cli COMMAND [ARGUMENT...]\n\n", _ ("Usage:"));
  for (guint i = 0; i < commands->len; i++) {
    const MtCommand *command = g_ptr_array_index (commands, i);

    g_string_append_printf (text, "  %-10s %s\n", command->name, _ (command->summary));
  }

  g_string_append_printf (
    text, "\n%s\n%s\n%s\n",
    _ ("Lengths are in millimetres and angles in degrees, in the world frame, with z up."),
    _ ("The exit code is 0 when done, 1 when the answer is no, and 2 for bad usage or input."),
    _ ("“mortise-cli COMMAND --help” explains a command."));
}

void
mt_usage_explain (const MtCommand *command, GString *text)
{
  if (!command) {
    explain_program (text);
    return;
  }

  g_autoptr (GPtrArray) options = list_options (command);
  g_autofree char *usage = synopsis (command);

  g_string_append_printf (text, "%s %s\n\n%s\n\n", _ ("Usage:"), usage, _ (command->summary));
  for (guint i = 0; i < options->len; i++) {
    const MtOption *option = g_ptr_array_index (options, i);
    g_autofree char *word = spell (option);

    g_string_append_printf (text, "  %-13s %s\n", word, _ (option->help));
  }

  g_string_append_printf (text, "\n%s\n  mortise-cli %s %s\n", _ ("Example:"), command->name,
                          command->example);
}
