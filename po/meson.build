i18n.gettext('mortise', preset: 'glib', args: ['--add-location=file', '--no-wrap'])
