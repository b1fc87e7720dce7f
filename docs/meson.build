pages = files(
  '../README.md',
  '../CHANGELOG.md',
  'architecture.md',
  'collision.md',
  'command-line.md',
  'editor.md',
  'exporting.md',
  'features.md',
  'file-format.md',
  'installing.md',
  'lessons.md',
  'library.md',
  'mechanisms.md',
  'motion.md',
  'parts.md',
  'performance.md',
  'pieces.md',
  'probing.md',
  'reach-lesson.md',
  'robots.md',
  'simulation.md',
  'solid.md',
  'tutorial.md',
  'workspace.md',
)

if run_command(python, '-c', 'import markdown_it', check: false).returncode() != 0
  warning('Python has no markdown_it, so Help will have no manual to open.')
  subdir_done()
endif

manual = custom_target('manual',
  input: pages,
  output: 'mortise',
  command: [python, files('../build-aux/make-manual'), '@OUTPUT@', '@INPUT@'],
  depend_files: 'manual.css',
  install: true,
  install_dir: get_option('datadir') / 'doc',
)
programs += manual
