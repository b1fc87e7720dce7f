#include "formats/xml/schema.h"

#include "base/number.h"
#include "schema-resources.h"

#include <libxml/xmlschemas.h>

typedef struct {
  const char *path;
  MtWarnings *problems;
  MtSchemaVerdict verdict;
} Report;

static gboolean
is_about_a_value (int code)
{
  return code == XML_SCHEMAV_CVC_IDC ||
         (code >= XML_SCHEMAV_CVC_DATATYPE_VALID_1_2_1 &&
          code <= XML_SCHEMAV_CVC_DATATYPE_VALID_1_2_3) ||
         (code >= XML_SCHEMAV_CVC_FACET_VALID && code <= XML_SCHEMAV_CVC_ENUMERATION_VALID);
}

static void
add_problem (void *data, MtXmlError *error)
{
  Report *report = data;
  g_autofree char *cause = g_strchomp (g_strdup (error->message));

  /* libxml2 follows a bad value in a key with a remark on its own workings. */
  if (error->level < XML_ERR_ERROR || strstr (cause, "No precomputed value"))
    return;

  mt_warn_at (report->problems, report->path, (guint) error->line, "%s", cause);
  report->verdict = MAX (report->verdict, is_about_a_value (error->code) ? MT_SCHEMA_BAD_VALUES
                                                                         : MT_SCHEMA_BAD_STRUCTURE);
}

/* Once it is parsed, any number of threads may validate against it. */
static gpointer
load_schema (gpointer unused)
{
  g_autoptr (GBytes) bytes = g_resource_lookup_data (
    mt_schema_get_resource (), "/org/mortise/Mortise/assembly-1.xsd", 0, NULL);
  xmlSchemaParserCtxt *parser =
    xmlSchemaNewMemParserCtxt (g_bytes_get_data (bytes, NULL), (int) g_bytes_get_size (bytes));
  xmlSchema *schema = xmlSchemaParse (parser);

  xmlSchemaFreeParserCtxt (parser);
  g_assert (schema);
  return schema;
}

/* A file of another kind or of a later version would only give a flood of schema errors. */
static MtSchemaVerdict
check_root (const xmlNode *root, const char *path, MtWarnings *problems)
{
  const char *text = mt_xml_get (root, "version");
  double version;

  if (!mt_xml_is (root, "assembly")) {
    mt_warn_at (problems, path, mt_xml_line (root),
                _ ("This is not a Mortise assembly: it starts with <%s>, not <assembly>."),
                (const char *) root->name);
    return MT_SCHEMA_BAD_STRUCTURE;
  }

  if (text && mt_number_parse (text, &version) && version > MT_FORMAT_VERSION) {
    mt_warn_at (
      problems, path, mt_xml_line (root),
      _ (
        "The file has format version %s, which is newer than this Mortise reads (%d). Update Mortise."),
      text, MT_FORMAT_VERSION);
    return MT_SCHEMA_TOO_NEW;
  }

  return MT_SCHEMA_VALID;
}

MtSchemaVerdict
mt_schema_check (xmlDoc *document, const char *path, MtWarnings *problems)
{
  Report report = { path, problems, check_root (xmlDocGetRootElement (document), path, problems) };

  if (report.verdict != MT_SCHEMA_VALID)
    return report.verdict;

  static GOnce once = G_ONCE_INIT;
  xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt (g_once (&once, load_schema, NULL));

  xmlSchemaSetValidStructuredErrors (validator, add_problem, &report);

  const int result = xmlSchemaValidateDoc (validator, document);

  xmlSchemaFreeValidCtxt (validator);

  if (result != 0 && report.verdict == MT_SCHEMA_VALID) {
    mt_warn_at (problems, path, 0, _ ("The file does not follow the schema."));
    return MT_SCHEMA_BAD_STRUCTURE;
  }

  return report.verdict;
}
