core_sources += files(
  'arch.c',
  'catalogue.c',
  'datasheet.c',
  'expected.c',
  'identity.c',
  'model-rows.c',
  'search.c',
)

core_sources += custom_target(
  input: ['make-table.py', '../../data/cards.txt'],
  output: 'cards-table.h',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)
