# The icon, the manifest and the version that each program carries.
icon_pictures = []
foreach size : ['16', '24', '32', '48', '64', '256']
  icon_pictures += custom_target('icon-' + size, input: '../../data/icons' / app_id + '.svg',
    output: 'icon-@0@.png'.format(size),
    command: [find_program('rsvg-convert'), '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'])
endforeach
icon = custom_target('icon', input: icon_pictures, output: 'gcudaz.ico',
  command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'])

foreach name : ['gcudaz', 'gcudaz-cli']
  script = configure_file(input: 'program.rc.in', output: name + '.rc', configuration: {
    'NAME': name,
    'VERSION': meson.project_version(),
    'NUMBERS': ','.join(meson.project_version().split('.') + ['0']),
  })
  program_resources += {name: import('windows').compile_resources(script, depends: icon,
    depend_files: 'program.manifest', include_directories: include_directories('.'))}
endforeach
