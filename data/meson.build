datadir = get_option('datadir')

cli_man_page = custom_target('man-page',
  input: [operations_table, 'mortise-cli.1.in'],
  output: 'mortise-cli.1',
  command: [make_from_table, 'man', '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

completion = custom_target('completion',
  input: [operations_table, 'completion.bash.in'],
  output: 'mortise-cli',
  command: [make_from_table, 'bash', '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: datadir / 'bash-completion' / 'completions',
)

if not get_option('editor')
  subdir_done()
endif

install_man('mortise.1')
install_data(app_id + '.svg', install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime' / 'packages')

# The editor reads its own compiled copy, under any prefix. The source is for the gsettings tool.
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')
programs += custom_target('settings',
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: ['glib-compile-schemas', '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
  install: true,
  install_dir: datadir / 'mortise' / 'settings',
)

desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop.in',
    configuration: {'mortise': '"@0@"'.format(get_option('prefix') / get_option('bindir') / 'mortise')},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
    required: false,
  ).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
