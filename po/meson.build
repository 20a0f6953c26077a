i18n.gettext('gcudaz', preset: 'glib', args: ['--add-location=file', '--add-comments=Translators'])
