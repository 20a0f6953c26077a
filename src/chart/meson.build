core_sources += files(
  'axis.c',
  'chart.c',
  'svg.c',
)
