ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'mt_ui',
)
