foreach sample : ['conveyor', 'paper', 'planar-arm', 'planetary', 'service-robot', 'slider-crank']
  install_subdir(sample, install_dir: get_option('datadir') / 'mortise' / 'models')
endforeach
