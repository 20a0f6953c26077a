subdir('fake')
