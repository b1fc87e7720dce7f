translations = i18n.gettext('mortise', preset: 'glib', args: ['--add-location=file', '--no-wrap'])
programs += translations[0]
