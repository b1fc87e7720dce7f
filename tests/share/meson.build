lab_support = declare_dependency(
  link_with: static_library('lab-support', 'labs.c', 'relay.c', dependencies: [test_support, ops]),
  dependencies: [test_support, ops],
)

foreach topic : ['crowd', 'editing', 'messages']
  test(topic, executable(f'test-share-@topic@', f'test-@topic@.c', dependencies: lab_support),
    env: test_environment,
    protocol: 'tap',
    suite: 'share',
    timeout: 400,
  )
endforeach

foreach topic : ['exercises', 'guards', 'serving']
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: 'share',
    timeout: 400,
  )
endforeach
