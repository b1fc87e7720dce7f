# Built here so that every build checks the example.
sweep_example = executable('sweep', '../../docs/examples/sweep.c', dependencies: libmortise)
