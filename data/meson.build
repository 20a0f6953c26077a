engine_resources = gnome.compile_resources('gcz-resources',
  configure_file(input: 'engine.gresource.xml.in', output: 'engine.gresource.xml',
    configuration: {'KERNELS': kernel_files}),
  source_dir: meson.project_build_root(),
  dependencies: fatbins,
  c_name: 'gcz',
)

if gtk.found()
  # For running from the build folder.
  gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
endif
