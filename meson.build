project('mortise', 'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.mortise.Mortise'
cc = meson.get_compiler('c')
cpp = meson.get_compiler('cpp')
gnome = import('gnome')
i18n = import('i18n')
is_sanitized = get_option('b_sanitize') != 'none'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DG_LOG_DOMAIN="mortise"',
  '-DGETTEXT_PACKAGE="mortise"',
  '-DMT_APP_ID="@0@"'.format(app_id),
  '-DMT_VERSION="@0@"'.format(meson.project_version()),
  '-DMT_DATADIR="@0@"'.format(get_option('prefix') / get_option('datadir')),
  '-DMT_LIBEXECDIR="@0@"'.format(get_option('prefix') / get_option('libexecdir')),
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    # Translated formats are not literals, and callbacks need not use all that they are given.
    '-Wno-format-nonliteral',
    '-Wno-unused-parameter',
    # Vectors are passed only to functions that are inlined.
    '-Wno-psabi',
  ),
  language: 'c',
)

# Where the libraries come from: /usr, or an environment of conda's.
library_prefix = dependency('glib-2.0').get_variable('prefix')
python = find_program(library_prefix / 'bin' / 'python3', 'python3')

# All that the editor and the command line need in order to run from the build folder.
programs = []

subdir('schemas')
if get_option('editor')
  subdir('ui')
endif
subdir('src')
subdir('data')
subdir('po')
subdir('models')
subdir('docs')

alias_target('programs', programs)

run_command('build-aux/link-data', meson.project_source_root(), meson.project_build_root(),
  check: true,
)

if get_option('tests')
  subdir('tests')
endif
