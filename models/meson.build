samples = [
  'cad-arm',
  'conveyor',
  'paper',
  'planar-arm',
  'planetary',
  'service-robot',
  'slider-crank',
]

foreach sample : samples
  install_subdir(sample, install_dir: get_option('datadir') / 'mortise' / 'models')
endforeach
