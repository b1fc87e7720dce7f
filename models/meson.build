samples = [
  'cad-arm',
  'conveyor',
  'paper',
  'piston',
  'planar-arm',
  'planetary',
  'service-robot',
  'slider-crank',
  'vendor-kit',
]

foreach sample : samples
  install_subdir(sample, install_dir: get_option('datadir') / 'mortise' / 'models')
endforeach
