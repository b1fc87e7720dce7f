foreach topic : ['lessons', 'samples', 'tutorial']
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: 'models',
    timeout: 300,
  )
endforeach
