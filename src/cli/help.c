#include "cli/help.h"

#include "base/error.h"
#include "ops/table.h"

static void
explain_program (GString *text)
{
  g_string_append_printf (text, "%s mortise-cli COMMAND [ARGUMENT...]\n\n", _ ("Usage:"));
  for (const MtOperation *operation = mt_operations_get (); operation->name; operation++)
    g_string_append_printf (text, "  %-10s %s\n", operation->name, _ (operation->summary));

  g_string_append_printf (
    text, "\n%s\n%s\n%s\n",
    _ ("Lengths are in millimetres and angles in degrees, in the world frame, with z up."),
    _ ("The exit code is 0 when done, 1 when the answer is no, and 2 for bad usage or input."),
    _ ("“mortise-cli COMMAND --help” explains a command."));
}

static void
explain_options (const MtParameter *options, GString *text)
{
  for (const MtParameter *option = options; option->name; option++) {
    g_autofree char *word = mt_parameter_spell (option);

    if (option->help)
      g_string_append_printf (text, "  %-14s %s\n", word, _ (option->help));
  }
}

void
mt_help_explain (const MtOperation *operation, GString *text)
{
  if (!operation) {
    explain_program (text);
    return;
  }

  g_autofree char *usage = mt_operation_describe_usage (operation);

  g_string_append_printf (text, "%s %s\n\n%s\n\n", _ ("Usage:"), usage, _ (operation->summary));
  explain_options (operation->parameters, text);
  explain_options (mt_operation_get_typed_options (operation), text);
  g_string_append_printf (text, "\n%s\n  mortise-cli %s %s\n", _ ("Example:"), operation->name,
                          operation->example);
}
