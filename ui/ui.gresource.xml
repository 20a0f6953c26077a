<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gcudaz/GCudaZ">
    <file>activity-bar.ui</file>
    <file>check-controls.ui</file>
    <file>compare.ui</file>
    <file>menus.ui</file>
    <file>notices.ui</file>
    <file>page-core.ui</file>
    <file>page-health.ui</file>
    <file>page-memory.ui</file>
    <file>page-performance.ui</file>
    <file>page-problem.ui</file>
    <file>page-search.ui</file>
    <file>page-sensors.ui</file>
    <file>verdict-bar.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.gcudaz.GCudaZ.svg">../data/icons/org.gcudaz.GCudaZ.svg</file>
  </gresource>
</gresources>
