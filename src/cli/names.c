#include "cli/names.h"

#include "model/text.h"

/* The last `depth` parts of `path`, or all of them. */
static const char *ending(const char *path, guint depth)
{
    const char *at = path + strlen(path);
    while (at > path && (at[-1] != '/' || --depth > 0))
        at--;
    return at;
}

/* Without ".", doubled slashes or the leading one, and with "~" for the home folder. */
static char *tidy(const char *path)
{
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    gboolean at_home = g_str_has_prefix(path, home);
    g_auto(GStrv) parts = g_strsplit(path + (at_home ? strlen(home) : 0), "/", -1);
    GString *tidied = g_string_new(at_home ? "~" : "");
    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0' && !g_str_equal(*part, "."))
            gcz_text_append_item(tidied, "/", *part);
    }
    return g_string_free(tidied, FALSE);
}

GStrv gcz_shortest_names(char *const *paths)
{
    guint count = g_strv_length((char **)paths);
    g_auto(GStrv) whole = g_new0(char *, count + 1);
    /* Each ending of each path, with its one owner, or with NULL if it has several. */
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        whole[i] = tidy(paths[i]);
        const char *end = NULL;
        for (guint depth = 1; end != whole[i]; depth++) {
            end = ending(whole[i], depth);
            gboolean shared = g_hash_table_contains(owners, end) &&
                              g_strcmp0(g_hash_table_lookup(owners, end), whole[i]) != 0;
            g_hash_table_insert(owners, (gpointer)end, shared ? NULL : whole[i]);
        }
    }
    GStrv names = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        const char *end = ending(whole[i], 1);
        for (guint depth = 2; end != whole[i] && g_hash_table_lookup(owners, end) == NULL; depth++)
            end = ending(whole[i], depth);
        names[i] = g_strdup(end);
    }
    return names;
}
