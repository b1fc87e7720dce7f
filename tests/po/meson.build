test('translations', python,
  args: pytest_arguments + files('test_translations.py'),
  env: test_environment,
  protocol: 'tap',
  suite: 'po',
  timeout: 120,
)
