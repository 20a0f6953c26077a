ui_resources = gnome.compile_resources('gcz-ui-resources', 'ui.gresource.xml', c_name: 'gcz_ui')
