#include "cad/converter/exchange.h"

#include <Interface_Check.hxx>
#include <StepData_StepReaderData.hxx>
#include <TCollection_HAsciiString.hxx>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace
{

constexpr size_t none = std::string_view::npos;

/* Where the string or the comment that starts at @at ends; or the next place, if neither does. A
 * doubled quote passes as two strings. */
size_t
step (std::string_view text, size_t at)
{
  const bool is_comment = text[at] == '/' && text.substr (at, 2) == "/*";

  if (text[at] != '\'' && !is_comment)
    return at + 1;

  const size_t end = is_comment ? text.find ("*/", at + 2) : text.find ('\'', at + 1);

  return end == none ? text.size () : end + (is_comment ? 2 : 1);
}

std::string_view
trim (std::string_view text)
{
  size_t start = none;
  size_t end = 0;

  for (size_t at = 0; at < text.size (); at = step (text, at))
    if (static_cast<unsigned char> (text[at]) > ' ' &&
        (text[at] != '/' || step (text, at) == at + 1)) {
      start = std::min (start, at);
      end = step (text, at);
    }

  return start == none ? text.substr (0, 0) : text.substr (start, end - start);
}

void
add_statement (Entities &entities, std::string_view statement)
{
  const size_t equals = statement.find ('=');
  const uint64_t number = equals == none ? 0 : to_reference (trim (statement.substr (0, equals)));

  if (number == 0)
    return;

  const std::string_view body = trim (statement.substr (equals + 1));
  const size_t open = std::min (body.find ('('), body.size ());

  entities.try_emplace (number, Entity{ trim (body.substr (0, open)), body.substr (open), body });
}

} // namespace

Entities
index_entities (std::string_view text)
{
  Entities entities;
  size_t start = 0;

  for (size_t at = 0; at < text.size (); at = step (text, at))
    if (text[at] == ';') {
      add_statement (entities, trim (text.substr (start, at - start)));
      start = at + 1;
    }

  return entities;
}

Items
split_list (std::string_view list)
{
  Items items;
  size_t start = 1;
  size_t depth = 0;

  if (list.empty () || list[0] != '(')
    return items;

  for (size_t at = 0; at < list.size (); at = step (list, at)) {
    if (list[at] == '(')
      depth++;

    if (depth == 1 && (list[at] == ',' || list[at] == ')')) {
      const std::string_view item = trim (list.substr (start, at - start));

      if (!item.empty ())
        items.push_back (item);
      start = at + 1;
    }

    if (list[at] == ')' && --depth == 0)
      break;
  }

  return items;
}

uint64_t
to_reference (std::string_view item)
{
  uint32_t number = 0;

  if (!item.empty () && item[0] == '#')
    std::from_chars (item.data () + 1, item.data () + item.size (), number);
  return number;
}

double
to_number (std::string_view item)
{
  double number = NAN;

  if (item.empty ())
    return NAN;

  const char *end = item.data () + item.size ();

  return std::from_chars (item.data () + (item[0] == '+' ? 1 : 0), end, number).ptr == end ? number
                                                                                           : NAN;
}

/* OpenCASCADE decodes the escapes as it reads a parameter. */
std::string
to_text (std::string_view item)
{
  const std::string quoted (item);
  const Handle (StepData_StepReaderData) data = new StepData_StepReaderData (0, 1, 1);
  Handle (Interface_Check) check = new Interface_Check;
  Handle (TCollection_HAsciiString) text;

  if (quoted.size () < 3 || quoted.front () != '\'' || quoted.back () != '\'')
    return "";

  data->SetRecord (1, "#1", "NAME", 1);
  data->AddStepParam (1, quoted.c_str (), Interface_ParamText);
  data->InitParams (1);
  return data->ReadString (1, 1, "name", check, text) ? text->ToCString () : "";
}
