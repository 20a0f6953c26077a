#include "platform/sysfs-linux.h"

char *gcz_sysfs_text(char *path)
{
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_free(path);
    return text != NULL ? g_strstrip(text) : NULL;
}

char *gcz_sysfs_find(char *path, const char *pattern)
{
    g_autofree char *text = gcz_sysfs_text(path);
    if (text == NULL)
        return NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

gboolean gcz_sysfs_matches(char *path, const char *pattern)
{
    g_autofree char *found = gcz_sysfs_find(path, pattern);
    return found != NULL;
}

guint64 gcz_sysfs_number(char *text, guint64 otherwise)
{
    guint64 number = otherwise;
    gboolean is_hexadecimal = text != NULL && g_str_has_prefix(text, "0x");
    if (text != NULL)
        g_ascii_string_to_unsigned(is_hexadecimal ? text + 2 : text, is_hexadecimal ? 16 : 10, 0,
                                   G_MAXUINT64, &number, NULL);
    g_free(text);
    return number;
}

gboolean gcz_sysfs_exists(char *path)
{
    g_autofree char *owned = path;
    return g_file_test(owned, G_FILE_TEST_EXISTS);
}

static int by_name(gconstpointer left, gconstpointer right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *gcz_sysfs_list(char *path)
{
    g_autofree char *folder = path;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, by_name);
    return paths;
}

gboolean gcz_sysfs_starts(const char *folder, const char *name, const char *prefix)
{
    g_autofree char *text = gcz_sysfs_text(g_build_filename(folder, name, NULL));
    return text != NULL && g_str_has_prefix(text, prefix);
}
