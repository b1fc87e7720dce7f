# Python cannot load a library that is built for the sanitizers.
if is_sanitized
  subdir_done()
endif

python_environment = test_environment + {
  'MORTISE_COMPLETION': completion.full_path(),
  'MORTISE_LIBRARY': library.full_path(),
  'MORTISE_MAN_PAGE': cli_man_page.full_path(),
  'PYTHONPATH': meson.project_build_root() / 'src' / 'python',
}
python_tests = ['batches', 'labs', 'parity', 'robot']
python_depends = [programs, completion, cli_man_page]

if get_option('editor')
  python_tests += 'replay'
  python_depends += true_bounds
  python_environment += preloading + {'G_DEBUG': '', 'MORTISE': editor.full_path()}
endif

foreach topic : python_tests
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: python_depends,
    env: python_environment,
    protocol: 'tap',
    suite: 'python',
    timeout: 600,
  )
endforeach
