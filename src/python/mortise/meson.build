# The package finds the library by a link in its own folder. build-aux/link-data makes that in the
# build folder, and build-aux/wheel_backend.py puts the library itself there.
find_folder = '''
import os, site, sys
prefix, libdir, chosen = sys.argv[1:]
searched = [folder for folder in site.getsitepackages() + [site.getusersitepackages()]
            if folder.startswith(os.path.join(prefix, "lib"))]
folder = os.path.join(prefix, chosen or (searched + ["lib/python"])[0], "mortise")
print(os.path.relpath(folder, prefix))
print(os.path.relpath(os.path.join(prefix, libdir), os.path.join(folder, "lib")))
'''
folders = run_command(python, '-c', find_folder,
  get_option('prefix'), get_option('libdir'), get_option('python_dir'),
  check: true,
).stdout().split('\n')

python_package = [library]

foreach name : ['__init__.py', '_library.py', '_robot.py', '_words.py', 'py.typed']
  python_package += import('fs').copyfile(name, install: true, install_dir: folders[0])
endforeach

python_package += custom_target('operations',
  input: operations_table,
  output: '_operations.py',
  command: [make_from_table, 'python', '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: folders[0],
)

install_symlink('libmortise.so.1',
  pointing_to: folders[1] / 'libmortise.so.1',
  install_dir: folders[0] / 'lib',
)

programs += python_package
