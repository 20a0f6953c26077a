core_sources += files(
  'axis.c',
  'chart.c',
  'map.c',
  'svg.c',
)
