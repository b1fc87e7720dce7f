if not get_option('cad')
  subdir_done()
endif

cad_samples = custom_target('cad-samples',
  output: 'samples',
  command: [python, '-B', files('samples.py'), '@OUTPUT@'],
  build_by_default: true,
  depend_files: files('iges.py', 'step.py'),
)

foreach topic : ['conversion', 'running']
  test(topic,
    executable(f'test-cad-@topic@', f'test-@topic@.c', 'reading.c',
      c_args: '-DMT_CAD_SAMPLES="@0@"'.format(cad_samples.full_path()),
      dependencies: test_support,
    ),
    depends: [cad_converter, cad_samples],
    env: test_environment,
    protocol: 'tap',
    suite: 'cad',
    timeout: 120,
  )
endforeach

foreach topic : ['adapter', 'dimensions', 'failures', 'fits', 'library', 'solids', 'tessellated', 'uses']
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: [cli, cad_converter],
    env: test_environment,
    protocol: 'tap',
    suite: 'cad',
    timeout: 300,
  )
endforeach
