pages = files(
  '../README.md',
  '../CHANGELOG.md',
  'guide/cad.md',
  'guide/collision-shapes.md',
  'guide/collisions.md',
  'guide/dh-tables.md',
  'guide/editor.md',
  'guide/exporting.md',
  'guide/figures.md',
  'guide/importing.md',
  'guide/installing.md',
  'guide/lessons.md',
  'guide/mechanisms.md',
  'guide/motion.md',
  'guide/planning.md',
  'guide/reach-lesson.md',
  'guide/simulation.md',
  'guide/solid-parts.md',
  'guide/torques.md',
  'guide/tutorial.md',
  'guide/vendors.md',
  'guide/workspace.md',
  'internals/architecture.md',
  'internals/collision-kernel.md',
  'internals/extending.md',
  'internals/finding-joints.md',
  'internals/methods.md',
  'internals/planning.md',
  'reference/command-line.md',
  'reference/commands.md',
  'reference/convex-decomposition.md',
  'reference/exports.md',
  'reference/features.md',
  'reference/file-format.md',
  'reference/glossary.md',
  'reference/library.md',
  'reference/mjcf.md',
  'reference/parts.md',
  'reference/performance.md',
  'reference/pose-tables.md',
  'reference/probing.md',
  'reference/python.md',
  'reference/ros.md',
  'reference/sdf.md',
  'reference/usd.md',
  'reference/xacro.md',
)

# The page is kept with the source, and a test holds it to the table.
run_target('reference',
  command: [make_from_table, 'reference', meson.current_source_dir() / 'reference/commands.md', operations_table],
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
