engine_resources = gnome.compile_resources('gcz-resources',
  configure_file(input: 'engine.gresource.xml.in', output: 'engine.gresource.xml',
    configuration: {'KERNELS': kernel_files}),
  source_dir: meson.project_build_root(),
  dependencies: fatbins,
  c_name: 'gcz',
)

datadir = get_option('datadir')
install_man('gcudaz-cli.1')
install_data('gcudaz-report.schema.json', install_dir: datadir / 'gcudaz')
install_data('slurm/check-nodes', 'slurm/drain-if-faulty', install_dir: datadir / 'gcudaz/slurm')
install_data('completions/gcudaz-cli.bash', rename: 'gcudaz-cli', install_dir: datadir / 'bash-completion/completions')
install_data('completions/_gcudaz-cli', install_dir: datadir / 'zsh/vendor-completions')
install_data('completions/gcudaz-cli.fish', install_dir: datadir / 'fish/vendor_completions.d')

if gtk.found()
  install_man('gcudaz.1')
  install_data('completions/gcudaz.bash', rename: 'gcudaz', install_dir: datadir / 'bash-completion/completions')
  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
  i18n.merge_file(input: app_id + '.desktop.in', output: app_id + '.desktop', type: 'desktop',
    po_dir: '../po', install: true, install_dir: datadir / 'applications')
  i18n.merge_file(input: app_id + '.metainfo.xml.in', output: app_id + '.metainfo.xml',
    po_dir: '../po', install: true, install_dir: datadir / 'metainfo')
  gnome.post_install(glib_compile_schemas: true, gtk_update_icon_cache: true)

  # For running from the build folder.
  gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
endif
