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

/* `owners` has each ending with the one path that it belongs to, or with NULL if it has several. */
static void claim_endings(GHashTable *owners, const char *path)
{
    for (guint depth = 1;; depth++) {
        const char *end = ending(path, depth);
        gboolean shared = g_hash_table_contains(owners, end) &&
                          g_strcmp0(g_hash_table_lookup(owners, end), path) != 0;
        g_hash_table_insert(owners, (gpointer)end, shared ? NULL : (gpointer)path);
        if (end == path)
            return;
    }
}

static const char *own_ending(GHashTable *owners, const char *path)
{
    const char *end = ending(path, 1);
    for (guint depth = 2; end != path && g_hash_table_lookup(owners, end) == NULL; depth++)
        end = ending(path, depth);
    return end;
}

GStrv gcz_shortest_names(char *const *paths)
{
    g_autoptr(GPtrArray) tidied = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; paths[i] != NULL; i++) {
        g_ptr_array_add(tidied, tidy(paths[i]));
        claim_endings(owners, tidied->pdata[i]);
    }
    GStrv names = g_new0(char *, tidied->len + 1);
    for (guint i = 0; i < tidied->len; i++)
        names[i] = g_strdup(own_ending(owners, tidied->pdata[i]));
    return names;
}
