schema_resources = gnome.compile_resources('schema-resources', 'schema.gresource.xml',
  c_name: 'mt_schema',
)
schema_include = include_directories('.')

install_data('assembly-1.xsd', install_dir: get_option('datadir') / 'mortise' / 'schemas')
