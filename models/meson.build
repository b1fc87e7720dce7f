foreach sample : ['paper', 'service-robot']
  install_subdir(sample, install_dir: get_option('datadir') / 'mortise' / 'models')
endforeach
