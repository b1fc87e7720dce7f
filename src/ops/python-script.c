#include "ops/python-script.h"

#include "base/number.h"
#include "ops/call.h"
#include "ops/parse.h"

/* A byte that is not UTF-8, as in an odd file name, is spelt as Python's os.fsdecode () does. */
static void
append_string (GString *code, const char *text)
{
  g_string_append_c (code, '"');

  while (*text) {
    const gunichar letter = g_utf8_get_char_validated (text, -1);
    const gboolean is_valid = g_unichar_validate (letter);

    if (!is_valid)
      g_string_append_printf (code, "\\udc%02x", (guchar) *text);
    else if (letter == '"' || letter == '\\')
      g_string_append_printf (code, "\\%c", *text);
    else if (g_unichar_isprint (letter))
      g_string_append_unichar (code, letter);
    else
      g_string_append_printf (code, "\\U%08x", letter);

    text = is_valid ? g_utf8_next_char (text) : text + 1;
  }

  g_string_append_c (code, '"');
}

/* Numbers are written anew, since Python does not read all that may be typed, such as 007. */
static void
append_value (GString *code, const MtParameter *parameter, const char *text)
{
  double numbers[MT_MOST_NUMBERS];
  const guint count =
    mt_parameter_is_numeric (parameter) ? mt_parameter_read_numbers (text, numbers) : 0;

  if (parameter->type == MT_PARAMETER_SWITCH)
    g_string_append (code, "True");
  else if (count == 0)
    append_string (code, text);

  for (guint i = 0; i < count; i++) {
    MtNumberText number = mt_number_significant (numbers[i], 15);

    if (g_ascii_strtod (number.text, NULL) != numbers[i])
      g_ascii_dtostr (number.text, sizeof number.text, numbers[i]);
    g_string_append_printf (code, "%s%s%s",
                            i > 0       ? ", "
                            : count > 1 ? "("
                                        : "",
                            number.text, count > 1 && i + 1 == count ? ")" : "");
  }
}

static void
append_parameter (GString *code, const MtCall *call, const MtParameter *parameter)
{
  const gboolean is_option = !(parameter->flags & MT_POSITIONAL);
  const gboolean is_list = is_option && parameter->flags & MT_REPEATED;
  g_autofree char *keyword = mt_parameter_get_keyword (parameter);

  if (is_option)
    g_string_append_printf (code, "%s=%s", keyword, is_list ? "[" : "");

  for (guint i = 0; i < mt_call_count (call, parameter->name); i++) {
    g_string_append (code, i > 0 ? ", " : "");
    append_value (code, parameter, mt_call_text_at (call, parameter->name, i));
  }

  g_string_append (code, is_list ? "]" : "");
}

static void
append_commands (GString *code, const MtScript *script, const char *indent)
{
  for (guint i = 0; i < script->len; i++) {
    g_autoptr (MtCall) call = mt_call_parse (script->pdata[i], FALSE, NULL);
    const char *comma = "";

    g_string_append_printf (code, "%srobot.%s(", indent, call->operation->name);

    for (const MtParameter *parameter = call->operation->parameters; parameter->name; parameter++) {
      if (mt_call_has (call, parameter->name)) {
        g_string_append (code, comma);
        append_parameter (code, call, parameter);
        comma = ", ";
      }
    }

    g_string_append (code, ")\n");
  }
}

char *
mt_python_script_write (MtDocument *document, GError **error)
{
  g_autoptr (MtScript) before = mt_script_new ();
  g_autoptr (MtScript) since = mt_script_new ();
  const char *origin;

  if (!mt_document_recount (document, &origin, before, since)) {
    mt_refuse (error, _ ("Save first: the script needs a saved file to start from."));
    return NULL;
  }

  GString *code = g_string_new ("import mortise\n\nrobot = mortise.");

  g_string_append (code, origin ? "open(" : "new(");
  if (origin)
    append_string (code, origin);
  g_string_append (code, ")\n");

  if (before->len > 0)
    g_string_append_printf (code, "# %s\n", _ ("These steps have been saved in that file:"));
  append_commands (code, before, "# ");
  append_commands (code, since, "");

  return g_string_free (g_string_append (code, "robot.save(\"replayed.xml\")\n"), FALSE);
}
