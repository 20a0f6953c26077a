<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.gcudaz.GCudaZ" path="/org/gcudaz/GCudaZ/">
    <key name="window-size" type="(ii)">
      <default>(0, 0)</default>
      <summary>Width and height of the window; zeros for the default</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="page" type="s">
      <default>'core'</default>
      <summary>The tab to open: core, memory, performance, sensors or health</summary>
    </key>
    <key name="gpu" type="s">
      <default>''</default>
      <summary>UUID of the GPU to show; the first if it is not there</summary>
    </key>
    <key name="interval" type="d">
      <range min="0.5" max="60"/>
      <default>1.0</default>
      <summary>Seconds between live figures and between sensor readings</summary>
    </key>
    <key name="binary-units" type="b">
      <default>false</default>
      <summary>Show transfer rates in GiB/s rather than GB/s</summary>
    </key>
  </schema>
</schemalist>
