gui_tests = [
  'main_job',
  'handling',
  'seeing',
  'colliding',
  'mating',
  'reaching',
  'solids',
  'safety',
  'keeping',
  'importing',
  'exporting',
  'everyone',
]

foreach topic : gui_tests
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: [cli, editor],
    # GTK and Mesa keep memory to the end.
    env: test_environment + {
      'ASAN_OPTIONS': 'detect_leaks=0',
      'G_DEBUG': '',
      'MORTISE': editor.full_path(),
    },
    priority: 1,
    protocol: 'tap',
    suite: 'gui',
    timeout: 900,
  )
endforeach

run_target('pictures', command: [python, '-B', files('make_pictures.py'), editor])
