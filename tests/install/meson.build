install_tests = ['manuals', 'providing', 'scripts']
install_depends = [cli, cli_man_page]
install_environment = test_environment + {
  'MORTISE_MAN_PAGE': cli_man_page.full_path(),
  'MORTISE_WERROR': get_option('werror').to_string(),
}

if get_option('editor')
  install_tests += ['desktop_files', 'installed']
  install_depends += [editor, true_bounds, desktop_file, metainfo_file]
  install_environment += preloading + {
    'MORTISE_DESKTOP_FILE': desktop_file.full_path(),
    'MORTISE_EDITOR': editor.full_path(),
    'MORTISE_METAINFO': metainfo_file.full_path(),
  }
endif

foreach topic : install_tests
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: install_depends,
    env: install_environment,
    # Its builds use every core, and would starve the tests that wait for a window.
    is_parallel: topic != 'installed',
    protocol: 'tap',
    suite: 'install',
    timeout: 900,
  )
endforeach
