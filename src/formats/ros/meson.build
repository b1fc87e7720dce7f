core_sources += files(
  'controllers.c',
  'gazebo.c',
  'macro.c',
  'moveit.c',
  'package.c',
  'rviz.c',
  'srdf.c',
  'text.c',
)

core_sources += gnome.compile_resources('ros-templates', 'templates.gresource.xml',
  source_dir: 'templates',
  c_name: 'mt_ros',
)
