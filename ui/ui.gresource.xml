<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gcudaz/GCudaZ">
    <file>window.ui</file>
    <file>compare.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.gcudaz.GCudaZ.svg">../data/icons/org.gcudaz.GCudaZ.svg</file>
  </gresource>
</gresources>
